import { type JsonObject, tryParseJson } from '../../protocol/json.js';
import { UNKNOWN } from './program.js';

const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`|[\w$]+|\S/gsy;
const CONSTANTS = new Map<string, unknown>([
  ['True', true],
  ['False', false],
  ['None', null],
]);
const DEEPEST = 20;

/**
 * Reads the object literal at `start`, in jq, JavaScript or Python. Each value that is computed becomes `UNKNOWN`.
 * Undefined when a key is computed or spread in, since then any field may be there.
 */
export function readObjectLiteral(text: string, start: number): { value: JsonObject; end: number } | undefined {
  let position = start;
  const next = (): string => {
    while (/\s/.test(text[position] ?? '')) position++;
    TOKEN.lastIndex = position;
    const token = TOKEN.exec(text)?.[0] ?? '';
    position += token.length;
    return token;
  };

  /** Reads up to and including the `,` or `}` that ends a value. */
  const readValue = (depth: number): { value: unknown; closer: string } => {
    const from = position;
    const first = next();
    const value = first === '{' ? readFields(depth + 1) : constantOf(first);
    const closer = next();
    if (value !== undefined && (closer === ',' || closer === '}')) return { value, closer };
    position = from;
    for (let open = 0, token = next(); token !== ''; token = next()) {
      if (open === 0 && (token === ',' || token === '}')) return { value: UNKNOWN, closer: token };
      if ('([{'.includes(token)) open++;
      else if (')]}'.includes(token)) open--;
    }
    return { value: UNKNOWN, closer: '' };
  };

  const readFields = (depth: number): JsonObject | undefined => {
    const fields: [string, unknown][] = [];
    for (let token = next(); token !== '}'; token = next()) {
      const key = /^[\w$]+$/.test(token) ? token.replace(/^\$/, '') : constantOf(token);
      if (typeof key !== 'string' || key.includes(UNKNOWN) || depth > DEEPEST) return undefined;
      const after = next();
      const { value, closer } = after === ':' ? readValue(depth) : { value: UNKNOWN, closer: after };
      fields.push([key, value]);
      if (closer === '}') break;
      if (closer !== ',') return undefined;
    }
    return Object.fromEntries(fields);
  };

  const value = next() === '{' ? readFields(0) : undefined;
  return value && { value, end: position };
}

function constantOf(token: string): unknown {
  if (!/^(["'`]).*\1$/s.test(token)) return CONSTANTS.has(token) ? CONSTANTS.get(token) : tryParseJson(token);
  return /\\\(|\$\{/.test(token) ? UNKNOWN : token.slice(1, -1);
}
