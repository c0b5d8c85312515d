import type { Program, SeenCommand, Source } from '../../shell/flow/program.js';

/** Node or Python code, which is searched for a few unmistakable forms and not parsed. */
export interface Foreign {
  command: SeenCommand;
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

export function isTooLongToSearch({ language, text }: Source): boolean {
  return (language === 'python' || language === 'node') && text.length > LONGEST;
}

export function foreignCode({ commands }: Program): Foreign[] {
  return commands.flatMap((command) => {
    const source = command.foreign;
    if ((source?.language !== 'python' && source?.language !== 'node') || isTooLongToSearch(source)) return [];
    const code = source.text.replace(COMMENTS[source.language], (comment) => comment.replace(/./g, ' '));
    return [{ command, source, code }];
  });
}
