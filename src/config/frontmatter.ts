import { type Diagnostic, describeError, diagnose, locate } from '../protocol/diagnostic.js';
import { isObject } from '../protocol/json.js';
import { type Document, type Path, positionsIn } from './document.js';

const FRONTMATTER = /^(---[ \t]*\n)((?:.*\n)*?)---[ \t]*(?:\n|$)/;

/** Parses the YAML at the top of a Markdown file. A file without any is an empty document. */
export async function parseFrontmatter(file: string, saved: string): Promise<Document | Diagnostic> {
  const text = saved.replace(/\r\n?/g, '\n');
  const at = positionsIn(file, text);
  const refuse = (offset: number, problem: string, fix: string): Diagnostic =>
    locate(diagnose('error', 'invalid-frontmatter', `The frontmatter ${problem}.`, fix), at(offset));
  const [, opening, yaml] = FRONTMATTER.exec(text) ?? [];
  if (opening === undefined || yaml === undefined) {
    return /^---[ \t]*\n/.test(text)
      ? refuse(0, 'is never closed', 'End it with a line of ---.')
      : { value: {}, locate: () => at(0) };
  }

  const { isMap, isNode, isScalar, isSeq, parseDocument } = await import('yaml');
  try {
    const parsed = parseDocument(blankLooseText(yaml), { prettyErrors: false });
    const [error] = parsed.errors;
    if (error)
      return refuse(
        opening.length + error.pos[0],
        `is not valid YAML: ${error.message}`,
        'Correct it; quote any value that holds ": " or starts with a symbol.',
      );
    const value: unknown = JSON.parse(JSON.stringify(parsed.toJS() ?? {}));
    if (!isObject(value)) return refuse(opening.length, 'is not a map', 'Write key: value lines.');

    const offsetOf = (node: unknown, [step, ...rest]: Path): number | undefined => {
      const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
      const item = isSeq(node) && typeof step === 'number' ? node.items[step] : undefined;
      const start = pair?.key ?? item;
      return isNode(start) ? (offsetOf(pair?.value ?? item, rest) ?? start.range?.[0]) : undefined;
    };
    return { value, locate: (path) => at(opening.length + (offsetOf(parsed.contents, path) ?? 0)) };
  } catch (error) {
    return refuse(
      opening.length,
      `cannot be read: ${describeError(error)}`,
      'Write it without aliases or deep nesting.',
    );
  }
}

/**
 * Descriptions such as `Use when: …` are not YAML, yet such files are common and their hooks are meant.
 * The text is not needed here, so it is blanked at the same length, which keeps every position.
 */
function blankLooseText(yaml: string): string {
  return yaml.replace(
    /^((?:description|argument-hint|when_to_use):[ \t]+)([^\s|>"'].*)$/gm,
    (_, key: string, text: string) => key + 'x'.repeat(text.length),
  );
}
