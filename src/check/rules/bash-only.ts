import { forEachChild, type Shell } from '../../select/shell-parser.js';
import type { Rule } from '../rule.js';

const NODES: Partial<Record<Shell.SyntaxNode['type'], string>> = {
  TestCommand: '[[ ]]',
  HereString: '<<<',
  ArrayValue: 'an array',
  ProcessSubstitution: 'process substitution',
  ArithmeticCommand: '(( ))',
  ArithmeticFor: 'for (( ))',
  AnsiCQuoted: "$'…'",
  BraceExpansion: 'brace expansion',
  ExtendedGlob: 'an extended glob',
  Select: 'select',
  Replace: '${name/from/to}',
  Slice: '${name:offset}',
  CaseModification: '${name,,}',
};
const BUILTINS = /^(?:source|declare|typeset|shopt|let|mapfile|readarray|pushd|popd|disown)$/;

export const bashOnly: Rule = {
  name: 'bash-only',
  summary: "Bash's syntax in code that sh runs",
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

function bashismsIn(node: Shell.SyntaxNode, text: string): { name: string; pos: number }[] {
  if (node.type === 'Script' && node.source !== undefined) return [];
  const name = NODES[node.type] ?? nameOf(node, text);
  const found = name ? [{ name, pos: node.pos }] : [];
  forEachChild(node, (child) => found.push(...bashismsIn(child, text)));
  return found;
}

function nameOf(node: Shell.SyntaxNode, text: string): string | false {
  switch (node.type) {
    case 'Function':
      return /^function\s/.test(text.slice(node.pos, node.pos + 9)) && 'the keyword function';
    case 'Redirect':
      return node.operator.startsWith('&') && node.operator;
    case 'Pipeline':
      return node.operators.includes('|&') && '|&';
    case 'Assignment':
      return node.append === true && '+=';
    case 'ParameterExpansion':
      return (node.index !== undefined || node.prefix === '!') && node.text;
    case 'Command':
      return commandName(node);
    default:
      return false;
  }
}

function commandName({ name, args }: Shell.Command): string | false {
  const word = name?.text ?? '';
  const has = (pattern: RegExp): boolean => args.some(({ text }) => pattern.test(text));
  if (word === '[' || word === 'test') return has(/^==$/) && '== in a test';
  if (word === 'set') return has(/^pipefail$/) && 'set -o pipefail';
  if (word === 'read') return has(/^-\w*[adnNstu]/) && 'that option of read';
  return BUILTINS.test(word) && word;
}
