// The parser has gaps, so that it fails is no proof of a mistake. These are mistakes in every version of Python 3.

export interface Mistake {
  problem: string;
  pos: number;
}

/** A statement's first line and those that continue it, with nothing inside its strings and brackets. */
interface Line {
  pos: number;
  indent: string;
  outline: string;
}

const TOKEN =
  /#.*|\\\n|"""(?:[^"\\]|\\[\s\S]|"(?!""))*"""|'''(?:[^'\\]|\\[\s\S]|'(?!''))*'''|"""|'''|"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'|&&|\|\||[=!]==|[\w \t\f]+|[\s\S]/g;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
const HEADER = /^(?:async )?(if|elif|else|for|while|def|class|try|except|finally|with)\b/;

/** `isSuspect` says that the parser has failed too, without which a nested f-string could be taken for a broken one. */
export function findMistake(text: string, isSuspect: boolean): Mistake | undefined {
  const lines = linesOf(text);
  if (!Array.isArray(lines)) return isSuspect ? lines : undefined;
  const indents = [0];
  let opensBlock = false;
  for (const { pos, indent, outline } of lines) {
    const width = indent.replace(/.*\f/, '').replaceAll('\t', ' '.repeat(8)).length;
    const isDeeper = width > (indents.at(-1) ?? 0);
    if (isDeeper !== opensBlock)
      return {
        pos,
        problem: isDeeper ? 'this line is indented for no reason' : 'the block that starts here is not indented',
      };
    if (isDeeper) indents.push(width);
    while (width < (indents.at(-1) ?? 0)) indents.pop();
    if (width !== indents.at(-1)) return { pos, problem: 'this line is indented like no block before it' };
    const problem = problemOf(outline);
    if (problem) return { pos, problem };
    opensBlock = outline.endsWith(':');
  }
  return opensBlock ? { pos: lines.at(-1)?.pos ?? 0, problem: 'this block is empty' } : undefined;
}

function problemOf(outline: string): string | undefined {
  const [, keyword] = HEADER.exec(outline) ?? [];
  if (keyword && !outline.includes(':')) return `the colon after "${keyword}" is missing`;
  if (/^else +if\b/.test(outline)) return '"else if" is written "elif"';
  if (/^(?:if|elif|while)\b[^:]*[^=!<>:]=[^=]/.test(outline) && !outline.includes('lambda'))
    return 'a test has = where it needs ==';
  if (/^print +(?:f?""|(?!(?:if|in|is|or|and|not)\b)\w)/.test(outline)) return 'print needs parentheses';
  return /; *(?:if|for|while|try|with|def)\b/.test(outline) ? 'a block cannot start after a semicolon' : undefined;
}

function linesOf(text: string): Line[] | Mistake {
  const lines: Line[] = [];
  const open: { closer: string; pos: number }[] = [];
  let [start, outline] = [0, ''];
  for (const { 0: token, index: pos } of `${text}\n`.matchAll(TOKEN)) {
    const closer = token.length === 1 ? CLOSERS[token] : undefined;
    if (/^(?:"""|'''|"|')$/.test(token)) return { pos, problem: 'this string is never closed' };
    if (/^(?:&&|\|\||[=!]==)$/.test(token)) return { pos, problem: `Python has no ${token}` };
    if (/^[)\]}]$/.test(token) && open.pop()?.closer !== token) return { pos, problem: `this ${token} closes nothing` };
    if (open.length === 0 && token === '\n') {
      const indent = /^[ \t\f]*/.exec(outline)?.[0] ?? '';
      if (outline.trim() !== '') lines.push({ pos: start + indent.length, indent, outline: outline.trim() });
      [start, outline] = [pos + 1, ''];
    } else if (open.length === 0 && !/^(?:#|\\\n)/.test(token)) outline += /^["']/.test(token) ? '""' : token;
    if (closer) open.push({ closer, pos });
  }
  const unclosed = open.at(-1);
  return unclosed ? { pos: unclosed.pos, problem: 'this bracket is never closed' } : lines;
}
