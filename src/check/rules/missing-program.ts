import { findProgram } from '../../process/find-program.js';
import { excerpt } from '../../protocol/text.js';
import { hasFallback } from '../behaviour/launches.js';
import type { Rule } from '../rule.js';
import { isKnown } from '../shell/program.js';

const BUILTINS = new Set(
  `. : [ alias bg break builtin cd command continue declare disown echo eval exec exit export false getopts hash jobs kill let
  local mapfile popd printf pushd pwd read readarray readonly return set shift shopt source test trap true type typeset ulimit
  umask unalias unset wait`.split(/\s+/),
);

export const missingProgram: Rule = {
  name: 'missing-program',
  summary: 'A program that is not on the PATH',
  *check({ entries, env }) {
    for (const { program } of entries) {
      if (program.opaque || program.assigned.has('PATH')) continue;
      const seen = new Set(BUILTINS);
      for (const step of program.steps) {
        const [word = ''] = step.words;
        const isTested = step.before.tested.some(({ path }) => path === word) || hasFallback(step);
        if (word === '' || !isKnown(word) || word.includes('/') || seen.has(word) || isTested) continue;
        seen.add(word);
        if (findProgram(word, env.PATH)) continue;
        // What is installed differs from machine to machine, but a script is never meant to be looked up there.
        const isScript = /\.(?:sh|py|[cm]?js)$/.test(word);
        yield {
          severity: isScript ? 'error' : 'info',
          at: step.source.locate((step.nodes[0] ?? step.node).pos),
          message: `${excerpt(word, 60)} is not on the PATH here, so that command fails.`,
          fix: isScript ? 'Give its path, starting with "$CLAUDE_PROJECT_DIR"/.' : 'Install it wherever the hook runs.',
        };
      }
    }
  },
};
