import { isAbsolute, relative } from 'node:path';
import type { Diagnostic } from '../../protocol/diagnostic.js';
import { escapeControls } from '../../protocol/text.js';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

/** GitHub Actions workflow commands, which show each finding on its line in a pull request. */
export function renderAnnotations(diagnostics: readonly Diagnostic[]): string[] {
  const root = process.env.GITHUB_WORKSPACE ?? process.cwd();
  return diagnostics.map(({ severity, rule, message, fix, file = '', line, column }) => {
    const path = encode(isAbsolute(file) ? relative(root, file) : file, /[%\n:,]/g);
    const text = encode(fix ? `${message}\nFix: ${fix}` : message, /[%\n]/g);
    return `::${COMMANDS[severity]} file=${path},line=${line},col=${column},title=${rule}::${text}`;
  });
}

function encode(text: string, reserved: RegExp): string {
  return escapeControls(text).replace(reserved, encodeURIComponent);
}
