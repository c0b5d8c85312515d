import type { Program } from '../../shell/flow/program.js';
import { wordsIn } from '../../shell/flow/written-words.js';
import type { Literal } from '../facts.js';

export function shellLiterals({ sources }: Program): Literal[] {
  return sources.flatMap(({ tree, locate }) =>
    wordsIn(tree).map(({ kind, text, pos }) => ({ kind, text, at: locate(pos) })),
  );
}
