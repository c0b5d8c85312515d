import fs from 'node:fs';
import path from 'node:path';
import { REPO } from '../support/sandbox.js';

export const ID = 'e4818e97-26dd-428f-b981-4203784b0529';
export const HOOKS = path.join(REPO, 'test/conversation/hooks.jsonl');
export const TRANSCRIPT = path.join(REPO, `test/conversation/projects/-demo-project/${ID}.jsonl`);
export const CAPTURE = path.join(REPO, 'dist/trace-capture.js');
export const STORE = 'home/.local/state/hookwright/traces';
export const TOTALS = { turns: 4, modelCalls: 14, toolCalls: 10, subagents: 2, compactions: 1, outputTokens: 350 };

export const parseLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
export const toLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');
const linesOf = (file) => parseLines(fs.readFileSync(file, 'utf8'));

const agentFile = (agentId, suffix) => TRANSCRIPT.replace('.jsonl', `/subagents/agent-${agentId}${suffix}`);

/** The recorded conversation, as `assembleTrace` takes it. */
export const recorded = {
  records: linesOf(HOOKS),
  transcript: linesOf(TRANSCRIPT),
  subagents: ['a2f168ccf0ba27199', 'a538c7afabd1f7769'].map((agentId) => ({
    agentId,
    transcript: linesOf(agentFile(agentId, '.jsonl')),
    meta: linesOf(agentFile(agentId, '.meta.json'))[0],
  })),
};

/** The recorded hook records, naming the transcript where it lies now. */
export const relocated = recorded.records.map(({ at, input }) => ({
  at,
  input: { ...input, transcript_path: TRANSCRIPT },
}));

export const START = Date.UTC(2026, 0, 1);

export const record = (ms, event, fields = {}) => ({
  v: 1,
  at: START + ms,
  input: { session_id: 'one', cwd: '/work', hook_event_name: event, ...fields },
});

export const call = (id, name = 'Bash', input = { command: 'ls' }) => ({
  tool_use_id: id,
  tool_name: name,
  tool_input: input,
});

export const entry = (ms, type, fields) => ({
  type,
  uuid: `${type}-${ms}`,
  timestamp: new Date(START + ms).toISOString(),
  ...fields,
});
export const said = (ms, content, fields = {}) => entry(ms, 'user', { message: { content }, ...fields });
export const answered = (ms, content, stop_reason = 'end_turn') =>
  entry(ms, 'assistant', {
    message: { id: `msg-${ms}`, model: 'claude', content, stop_reason, usage: { output_tokens: 5 } },
  });

/** One line a span below the root: its name, and its status unless that is ok. */
export const outline = ({ spans }) =>
  spans.slice(1).map(({ depth, kind, name, status }) => {
    return `${'  '.repeat(depth - 1)}${kind === 'model' ? 'model' : name}${status === 'ok' ? '' : ` [${status}]`}`;
  });

export const append = (box, name, records) => {
  fs.mkdirSync(box.path(STORE), { recursive: true });
  fs.appendFileSync(box.path(`${STORE}/${name}.jsonl`), toLines(records));
};
