import { type Command, Option } from 'commander';
import { updateFile } from '../../install/update-file.js';
import { HookwrightError } from '../../protocol/diagnostic.js';
import { loadScenarios } from '../../testing/scenarios/load.js';
import { addExecutionFlags, collect, type ExecutionFlags, projectDirOf } from '../flags.js';
import { renderJunit } from '../testing/junit.js';
import { positiveNumber } from '../testing/numbers.js';
import { type ProbeFlags, testByProbing, USUAL_TIMEOUT } from '../testing/probe.js';
import { selectScenarios, testScenarios } from '../testing/scenarios.js';
import { withSetup } from '../testing/with-setup.js';

interface TestFlags extends ExecutionFlags, ProbeFlags {
  name?: string;
  junit?: string;
  probe?: boolean;
  strict?: boolean;
}

export function define(command: Command): void {
  addExecutionFlags(command)
    .argument('[files...]', 'scenario files or folders; default: *.hooks.yaml under .claude/, test/ and tests/')
    .addOption(new Option('--name <text>', 'only the scenarios with this in their name').conflicts('probe'))
    .option('--junit <file>', 'also write a JUnit report')
    .addOption(
      new Option(
        '--strict',
        'also fail when a hooks.ts is not wired, or its wiring or bundle is out of date',
      ).conflicts('probe'),
    )
    .option('--probe', 'play no scenarios: feed each command hook awkward events, and try whether each guard blocks')
    .option('--hook <text>', 'probe only the hooks with this id, command or place; repeatable', collect)
    .option(
      '--timeout <seconds>',
      `when a probed hook counts as hung (default: ${USUAL_TIMEOUT})`,
      positiveNumber(3600),
    )
    .option('--save <file>', 'add each block that the probe finds lost to a scenario file')
    .option('-y, --yes', 'probe without asking')
    .addHelpText(
      'after',
      '\nExits 1 when a scenario fails or is invalid, when none is found, or when a probe finds a fault.',
    )
    .action(test);
}

async function test(files: string[], flags: TestFlags): Promise<void> {
  if (flags.probe && files.length > 0)
    throw new HookwrightError('usage', '--probe takes no scenario files.', 'Narrow it with --hook.');
  if (!flags.probe && (flags.hook || flags.timeout))
    throw new HookwrightError('usage', '--hook and --timeout apply to --probe alone.', 'Choose scenarios with --name.');
  if (!flags.probe && flags.save !== undefined)
    throw new HookwrightError('usage', '--save applies to --probe alone.', '`hookwright run --save` saves one event.');
  const scenarios = flags.probe ? undefined : selectScenarios(loadScenarios(projectDirOf(flags), files), flags.name);
  await withSetup(flags, async (setup) => {
    const faults = flags.strict ? await (await import('../testing/strict.js')).findRolloutFaults(setup) : [];
    const cases = await (scenarios ? testScenarios(scenarios, setup, faults, flags.json) : testByProbing(setup, flags));
    if (flags.junit) await updateFile(flags.junit, () => renderJunit(cases));
    if (cases.some(({ failure }) => failure)) process.exitCode = 1;
  });
}
