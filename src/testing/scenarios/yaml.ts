import { isMap, isNode, isSeq, Lexer, Parser, parseDocument, visit, type Document as YamlDocument } from 'yaml';
import { type Document, type Path, positionsIn } from '../../config/document.js';
import { describeError, HookwrightError } from '../../protocol/diagnostic.js';
import { isObject, nestsDeeperThan } from '../../protocol/json.js';
import { LIMITS } from '../../protocol/limits.js';

/** Parses a file that holds one map. An empty one is a list of no scenarios. */
export function parseYaml(file: string, text: string): Document & { yaml: YamlDocument } {
  const at = positionsIn(file, text);
  const refuse = (offset: number, message: string, fix: string): HookwrightError =>
    new HookwrightError('invalid-scenario', message, fix, at(offset));
  const tooDeep = (offset: number): HookwrightError =>
    refuse(offset, `The file nests deeper than the limit of ${LIMITS.nesting} levels.`, 'Flatten it.');
  if (text.includes('\0')) throw refuse(0, 'The file is not UTF-8 text.', 'Save it as UTF-8.');
  const deep = findTooDeep(text);
  if (deep !== undefined) throw tooDeep(deep);

  const yaml = parseDocument(text, { prettyErrors: false, merge: true, uniqueKeys: false, logLevel: 'error' });
  // A warning, such as an unknown tag in `bash: !ls`, means that text would be lost.
  const [fault] = [...yaml.errors, ...yaml.warnings];
  if (fault) {
    const problem = fault.code === 'MULTIPLE_DOCS' ? 'it holds more than one document' : fault.message;
    const fix = 'Correct it; quote any value that holds ": " or starts with a symbol.';
    throw refuse(fault.pos[0], `The file is not valid YAML: ${problem}.`, fix);
  }
  const repeated = findRepeatedKey(yaml);
  if (repeated !== undefined)
    throw refuse(repeated, 'This key is given twice.', 'Keep one, or make a list of the values.');
  let value: unknown;
  try {
    value = yaml.toJS() ?? { scenarios: [] };
  } catch (error) {
    throw refuse(0, `The file cannot be read: ${describeError(error)}.`, 'Write it without that alias.');
  }
  if (nestsDeeperThan(value, LIMITS.nesting)) throw tooDeep(0);
  if (!isObject(value)) throw refuse(0, 'The file is not a map.', 'Put the list under "scenarios:".');
  return { value, yaml, locate: (path) => at(offsetOf(yaml, path)) };
}

/** Stops at the limit, where a whole parse would go on through megabytes of brackets. */
function findTooDeep(text: string): number | undefined {
  const parser = new Parser();
  for (const token of new Lexer().lex(text)) {
    Array.from(parser.next(token));
    if (parser.stack.length > LIMITS.nesting) return parser.offset;
  }
  return undefined;
}

/** The parser's own check compares each key with every other, which takes minutes on a large map. */
function findRepeatedKey(yaml: YamlDocument): number | undefined {
  let offset: number | undefined;
  visit(yaml, {
    Map(_, { items }) {
      const seen = new Set<string>();
      const repeated = items.find(({ key }) => seen.size === seen.add(String(key)).size);
      offset ??= repeated && startOf(repeated.key);
    },
  });
  return offset;
}

function startOf(node: unknown): number | undefined {
  return isNode(node) ? node.range?.[0] : undefined;
}

/** Where the key or the list entry at `path` starts, or else its nearest parent. */
function offsetOf(yaml: YamlDocument, path: Path): number {
  const last = path.at(-1);
  if (last === undefined) return 0;
  const parent = yaml.getIn(path.slice(0, -1), true);
  const pair = isMap(parent) ? parent.items.find(({ key }) => String(key) === last) : undefined;
  return startOf(isSeq(parent) ? parent.items[Number(last)] : pair?.key) ?? offsetOf(yaml, path.slice(0, -1));
}
