import { launchesIn } from '../behaviour/launches.js';
import type { Rule } from '../rule.js';

export const scriptCrlf: Rule = {
  name: 'script-crlf',
  replaces: ['bad-shebang'],
  *check(setup) {
    for (const { file, text = '', interpreter, entry } of launchesIn(setup)) {
      const breaksStart = interpreter === undefined && /^#![^\n]*\r\n/.test(text);
      const breaksShell =
        entry.program.sources.some((source) => source.file === file) && /^\s*[^#\s][^\n]*\r\n/m.test(text);
      if (!breaksStart && !breaksShell) continue;
      yield {
        severity: 'error',
        at: { file, line: text.slice(0, text.indexOf('\r\n')).split('\n').length, column: 1 },
        message: breaksStart
          ? 'The #! line ends in a carriage return, so the interpreter is not found and the script never runs.'
          : 'The shell takes the carriage return at the end of each line as part of its last word, so the script fails.',
        fix: 'Save it with LF line endings, and add "*.sh eol=lf" to .gitattributes.',
        repair: { file, from: 0, to: text.length, text: text.replace(/\r+\n/g, '\n') },
      };
    }
  },
};
