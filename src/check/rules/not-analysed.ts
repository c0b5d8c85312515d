import type { Rule } from '../rule.js';
import { placeOf } from '../setup/places-in-file.js';

export const notAnalysed: Rule = {
  name: 'not-analysed',
  summary: 'A command whose code was not read',
  *check({ entries }) {
    for (const entry of entries) {
      const { handler } = entry.hook;
      const isPowerShell = handler.type === 'command' && handler.shell === 'powershell' && !handler.args;
      if (!isPowerShell && !entry.program.tooLarge) continue;
      yield {
        severity: 'info',
        at: placeOf(entry, 'command'),
        message: `${isPowerShell ? 'PowerShell is not read' : 'The shell code is too long or too deeply nested to follow'}, so only this hook's configuration was checked.`,
        fix: 'Try it with `hookwright run`.',
      };
    }
  },
};
