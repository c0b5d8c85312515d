// What the checks in real agents share with the tests that replay their recordings.
import fs from 'node:fs';
import path from 'node:path';

export const ROOT = '{{ROOT}}';

/** Writes files by their paths from the project. Objects become JSON, and a file that starts with #! is executable. */
export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const text = (typeof content === 'string' ? content : JSON.stringify(content, null, 2)).replaceAll(ROOT, root);
    const file = path.join(root, 'project', name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}

/** A hook that adds its event to the file that `eventsSeen` reads. */
export const WITNESS = { type: 'command', command: `printf '%s\\n' "$(cat)" >> ${ROOT}/seen` };

/** These differ from run to run. */
const PASSING = ['transcript_path', 'agent_transcript_path', 'prompt_id', 'tool_use_id', 'duration_ms'];

export function eventsSeen(root) {
  const file = path.join(root, 'seen');
  const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  return lines.map((line) => JSON.parse(line, (key, value) => (PASSING.includes(key) ? undefined : value)));
}
