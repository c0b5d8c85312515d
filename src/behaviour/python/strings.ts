import { UNKNOWN } from '../../shell/flow/program.js';
import { type Code, constant } from '../code/tree.js';
import { textOf } from './nodes.js';
import type { Node } from './parse.js';

const ESCAPES: Readonly<Record<string, string>> = {
  n: '\n',
  t: '\t',
  r: '\r',
  '\n': '',
  '\\': '\\',
  '"': '"',
  "'": "'",
};

function withoutEscapes(text: string): string {
  return text.replace(
    /\\(?:x([\da-f]{2})|u([\da-f]{4})|([0-7]{1,3})|[\s\S])/gi,
    (written, byte?: string, unit?: string, octal?: string) => {
      const digits = byte ?? unit ?? octal;
      return digits
        ? String.fromCharCode(Number.parseInt(digits, octal ? 8 : 16))
        : (ESCAPES[written.charAt(1)] ?? written);
    },
  );
}

/** A string or an f-string. A raw one is taken for a regular expression. */
export function stringOf(node: Node, expressionOf: (node?: Node) => Code): Code {
  const { pos, end, file } = node;
  const [opening = '', prefix = '', quote = ''] = /^(\w*)("""|'''|"|')/.exec(textOf(node)) ?? [];
  const isRaw = /r/i.test(prefix);
  const between = (from: number, to: number): string => {
    const written = file.text.slice(from, to);
    const text = node.name === 'FormatString' ? written.replace(/([{}])\1/g, '$1') : written;
    return isRaw ? text : withoutEscapes(text);
  };
  const parts: Code[] = [];
  let from = pos + opening.length;
  for (const replacement of node.children.filter(({ name }) => name === 'FormatReplacement')) {
    const value = expressionOf(replacement.children[1]);
    const isConverted = replacement.children.some(({ name }) => name === 'FormatConversion');
    parts.push(
      constant(between(from, replacement.pos), from),
      isConverted ? { type: 'other', parts: [value], pos } : value,
    );
    from = replacement.end;
  }
  const last = between(from, end - quote.length);
  const text =
    parts.map((part, index) => (index % 2 === 0 && part.type === 'constant' ? part.value : UNKNOWN)).join('') + last;
  if (text !== '') file.literals.push({ kind: isRaw ? 'regex' : 'text', text, pos });
  return parts.length === 0 ? constant(last, pos) : { type: 'template', parts: [...parts, constant(last, from)], pos };
}
