import { bashismsIn } from '../../shell/bashisms.js';
import type { Rule } from '../rule.js';

export const bashOnly: Rule = {
  name: 'bash-only',
  *check({ entries }) {
    for (const { tree, text, language, file, locate } of entries.flatMap(({ program }) => program.sources)) {
      if (language !== 'sh' || tree.errors?.length || /\$\{?BASH(?:_VERSION)?\b/.test(text)) continue;
      const found = bashismsIn(tree, text);
      const [first] = found;
      if (!first) continue;
      const names = [...new Set(found.map(({ name }) => name))];
      yield {
        severity: 'warning',
        at: locate(first.pos),
        message: `This is run by sh, which on Debian and Ubuntu does not know ${names.join(', ')}. There it does the wrong thing, or exits 2, which counts as a block.`,
        fix:
          file === undefined
            ? 'Use POSIX syntax, or move the code to a script that starts with #!/usr/bin/env bash. "shell": "bash" does not change the shell.'
            : 'Use POSIX syntax, or start the script with #!/usr/bin/env bash and do not run it with sh.',
      };
    }
  },
};
