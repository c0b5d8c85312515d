import { isUtf8 } from 'node:buffer';
import { describeError, HookwrightError } from '../../protocol/diagnostic.js';
import { isObject } from '../../protocol/json.js';
import { megabytes } from '../../protocol/limits.js';
import { LINE_BYTES } from './lines.js';

export type Id = string | number | null;

export interface Request {
  /** A notification has none, and gets no response. */
  id?: Id;
  method: string;
  params?: unknown;
}

const BATCH_SIZE = 1000;

function invalidMessage(problem: string): HookwrightError {
  const fix = 'Send {"jsonrpc": "2.0", "id": 1, "method": "session.open", "params": {}}, one to a line.';
  return new HookwrightError('invalid-message', problem, fix);
}

export function lineTooLong(): HookwrightError {
  const message = `The line is longer than the limit of ${megabytes(LINE_BYTES)}, and is skipped.`;
  return new HookwrightError('line-too-long', message, 'Shorten its largest field, or pass a path to the content.');
}

/** The JSON on a line, or undefined for a blank one. */
export function parseLine(line: Buffer): unknown {
  if (!isUtf8(line)) throw new HookwrightError('invalid-line', 'The line is not UTF-8.', 'Encode it as UTF-8.');
  // Trimming also takes off a byte order mark and a carriage return.
  const text = line.toString().trim();
  try {
    return text === '' ? undefined : JSON.parse(text);
  } catch (error) {
    const message = `The line is not JSON: ${describeError(error)}.`;
    throw new HookwrightError('invalid-line', message, 'Write each message as JSON on one line, with no header.');
  }
}

export function checkBatch({ length }: readonly unknown[]): void {
  if (length === 0 || length > BATCH_SIZE)
    throw invalidMessage(`A batch holds 1 to ${BATCH_SIZE} messages, and this one has ${length}.`);
}

/** A larger number would come back rounded, as the id of some other request. */
function isId(id: unknown): id is Id {
  return id === null || typeof id === 'string' || (typeof id === 'number' && Math.abs(id) <= Number.MAX_SAFE_INTEGER);
}

/** The id under which to answer a message, even one that is no valid request. */
export function idOf(message: unknown): Id {
  return isObject(message) && isId(message.id) ? message.id : null;
}

export function readRequest(message: unknown): Request {
  if (!isObject(message)) throw invalidMessage('The message is not an object.');
  const { jsonrpc, id, method, params } = message;
  if (jsonrpc !== '2.0') throw invalidMessage('The message lacks "jsonrpc": "2.0".');
  if (typeof method !== 'string') throw invalidMessage('The message lacks a string in "method".');
  if (id !== undefined && !isId(id)) throw invalidMessage('"id" is neither a string nor a number below 2^53.');
  if (params !== undefined && typeof params !== 'object') throw invalidMessage('"params" is not an object.');
  return { id, method, params };
}
