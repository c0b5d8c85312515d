import type { Program, Source, Step } from '../shell/program.js';

/** Node or Python code, which is searched for a few unmistakable forms and not parsed. */
export interface Foreign {
  step: Step;
  source: Source;
  /** The text with its comment lines and docstrings blanked, at the same length. */
  code: string;
}

/** Anything longer is taken for a bundle, in which a form tells nothing about this hook. */
const LONGEST = 24 * 1024;
const COMMENTS = {
  python: /^[ \t]*(?:#.*|"""[\s\S]*?""")|(?<=\s)# .*/gm,
  node: /^[ \t]*(?:\/\/.*|\/\*[\s\S]*?\*\/)|(?<=\s)\/\/ .*/gm,
};

export function foreignCode({ steps }: Program): Foreign[] {
  return steps.flatMap((step) => {
    const source = step.foreign;
    if ((source?.language !== 'python' && source?.language !== 'node') || source.text.length > LONGEST) return [];
    const code = source.text.replace(COMMENTS[source.language], (comment) => comment.replace(/./g, ' '));
    return [{ step, source, code }];
  });
}
