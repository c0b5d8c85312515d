import { type Diagnostic, diagnose, locate } from '../protocol/diagnostic.js';
import { isObject } from '../protocol/json.js';
import { type Document, positionsIn } from './document.js';

const FRONTMATTER = /^(---[ \t]*\n)(|.*?\n)---[ \t]*(?:\n|$)/s;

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

  const { readYaml } = await import('./yaml.js');
  const parsed = readYaml(blankLooseText(yaml));
  if ('problem' in parsed) return refuse(opening.length + parsed.offset, parsed.problem, parsed.fix);
  const value = parsed.value ?? {};
  if (!isObject(value)) return refuse(opening.length, 'is not a map', 'Write key: value lines.');
  return { value, locate: (path) => at(opening.length + parsed.offsetOf(path)) };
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
