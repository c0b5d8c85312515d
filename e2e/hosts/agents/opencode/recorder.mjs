// A user's plugin, and so called before a project's, that notes the callbacks of a conversation, a line each.
import fs from 'node:fs';

const CALLBACKS = [
  'chat.message',
  'command.execute.before',
  'tool.execute.before',
  'tool.execute.after',
  'permission.ask',
  'experimental.session.compacting',
  'dispose',
];
const BUS = /^(?:session\.(?:created|deleted|idle|error|compacted)|permission\.|question\.asked)/;
/** These make up half of the text, and nothing reads them. */
const BULK = ['tokens', 'cost', 'path', 'slug', 'title', 'diff', 'filediff', 'created', 'updated'];

const heard = new Set();
const note = (...row) => fs.appendFileSync(`${process.env.HOME}/../callbacks`, `${JSON.stringify(row)}\n`);
const withoutBulk = (value) =>
  JSON.parse(JSON.stringify(value, (key, part) => (BULK.includes(key) ? undefined : part)));

function isOfUse({ type, properties: { info, part } }) {
  if (type === 'message.updated') return info.role === 'assistant' && !(info.time.completed && !info.error);
  if (type === 'message.part.updated') return part.text || part.type === 'compaction' || part.state?.error;
  return BUS.test(type);
}

export async function Recorder() {
  if (heard.size === 0) note('process', process.argv.slice(2, 3));
  return {
    ...Object.fromEntries(CALLBACKS.map((name) => [name, async (...args) => note(name, ...args)])),
    async event({ event: { id, ...event } }) {
      if (!heard.has(id) && isOfUse(event)) note('event', { event: withoutBulk(event) });
      heard.add(id);
    },
  };
}
