import { tryParseJson, valueAt } from '../../protocol/json.js';
import { lastLinesOf } from '../shared/last-lines.js';

/** PostToolUse does not say whether a command failed, but Codex has by then written that to its own transcript. */
export function exitCodeOf(callId: string, transcript: string): number | undefined {
  const items = lastLinesOf(transcript)
    .filter((line) => line.includes(callId))
    .map((line) => valueAt(tryParseJson(line), 'payload.item'));
  const code = valueAt(
    items.findLast((item) => valueAt(item, 'id') === callId),
    'exit_code',
  );
  return typeof code === 'number' ? code : undefined;
}
