import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { tryParseJson, valueAt } from '../../protocol/json.js';

/** The entry holds the command's output, which Codex caps well below this. */
const TAIL_BYTES = 8 * 1024 * 1024;

/** PostToolUse does not say whether a command failed, but Codex has by then written that to its own transcript. */
export function exitCodeOf(callId: string, transcript: string): number | undefined {
  if (!existsSync(transcript)) return undefined;
  const items = readTail(transcript)
    .split('\n')
    .filter((line) => line.includes(callId))
    .map((line) => valueAt(tryParseJson(line), 'payload.item'));
  const code = valueAt(
    items.findLast((item) => valueAt(item, 'id') === callId),
    'exit_code',
  );
  return typeof code === 'number' ? code : undefined;
}

function readTail(file: string): string {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
    readSync(descriptor, tail, { position: size - tail.length });
    return tail.toString();
  } finally {
    closeSync(descriptor);
  }
}
