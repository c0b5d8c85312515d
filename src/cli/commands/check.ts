import { type Command, Option } from 'commander';
import { check } from '../../check/check.js';
import { checkAndFix } from '../../check/fix.js';
import { RULES } from '../../check/rule-list.js';
import { summaryOf } from '../../protocol/catalogue.js';
import { renderAnnotations } from '../check/github.js';
import { toSarif } from '../check/sarif.js';
import { renderReport } from '../check/text.js';
import { addCommonFlags, type CommonFlags, collect, configOptionsOf } from '../flags.js';
import { print, printJson } from '../terminal.js';

interface CheckFlags extends CommonFlags {
  fix?: boolean;
  strict?: boolean;
  off?: string[];
  rules?: boolean;
  format?: 'text' | 'json' | 'github' | 'sarif';
}

export function define(command: Command): void {
  addCommonFlags(command)
    .argument('[files...]', 'settings files, skills, agents or plugin folders (default: all that the engine reads)')
    .option('--fix', 'make the safe corrections')
    .option('--strict', 'fail on warnings too')
    .option('--off <rule>', 'turn a rule off; repeatable, or a list with commas', collect)
    .option('--rules', 'list the rules')
    .addOption(
      new Option('--format <name>', 'how to print').choices(['text', 'json', 'github', 'sarif']).conflicts('json'),
    )
    .action((paths: string[], flags: CheckFlags) => (flags.rules ? listRules(flags) : run(paths, flags)));
}

function listRules({ json }: CheckFlags): void {
  if (json) printJson({ rules: RULES.map(({ name }) => ({ name, summary: summaryOf(name) })) });
  else print(RULES.map(({ name }) => `${name.padEnd(23)}${summaryOf(name)}`));
}

async function run(paths: string[], flags: CheckFlags): Promise<void> {
  const off = flags.off?.flatMap((names) => names.split(',')).map((name) => name.trim());
  const options = { ...configOptionsOf(flags), paths, off };
  const report = flags.fix ? await checkAndFix(options) : { ...(await check(options)), fixed: undefined };
  const diagnostics = report.problems.map(({ diagnostic }) => diagnostic);

  const format = flags.json ? 'json' : flags.format;
  if (format === 'json') printJson({ diagnostics, fixed: report.fixed });
  else if (format === 'sarif') printJson(toSarif(diagnostics));
  else if (format === 'github') print(renderAnnotations(diagnostics));
  else print(renderReport(report, report.fixed));
  if (diagnostics.some(({ severity }) => severity === 'error' || (flags.strict && severity === 'warning')))
    process.exitCode = 1;
}
