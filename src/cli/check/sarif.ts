import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { RULES } from '../../check/rule-list.js';
import { isWithin } from '../../common/paths.js';
import { summaryOf } from '../../protocol/catalogue.js';
import type { Diagnostic } from '../../protocol/diagnostic.js';

declare const HOOKWRIGHT_VERSION: string;

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

/** A SARIF 2.1.0 log, as code scanning services take it. */
export function toSarif(diagnostics: readonly Diagnostic[]): object {
  const rules = RULES.map(({ name }) => ({ id: name, shortDescription: { text: summaryOf(name) } }));
  const results = diagnostics.map(({ rule, severity, message, fix, file = '', line, column }) => ({
    ruleId: rule,
    level: LEVELS[severity],
    message: { text: fix ? `${message} Fix: ${fix}` : message },
    locations: [
      {
        physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line, startColumn: column } },
      },
    ],
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'hookwright', version: HOOKWRIGHT_VERSION, rules } },
        columnKind: 'utf16CodeUnits',
        results,
      },
    ],
  };
}

function uriOf(file: string): string {
  if (isAbsolute(file) && !isWithin(file, process.cwd())) return pathToFileURL(file).href;
  return (isAbsolute(file) ? relative(process.cwd(), file) : file).split(sep).map(encodeURIComponent).join('/');
}
