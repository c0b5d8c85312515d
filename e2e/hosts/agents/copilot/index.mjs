import path from 'node:path';
import { installed } from '../../converse.mjs';
import { create, edit, SETTINGS, shell, view } from './calls.mjs';
import { EVENTS } from './events.mjs';
import { LIMITS } from './limits.mjs';
import { RUNS_ONCE } from './runs-once.mjs';
import { TOOLS } from './tools.mjs';

const SERVER = path.join(import.meta.dirname, '../../notes-server.mjs');

export const COPILOT = {
  name: 'copilot',
  title: 'Copilot CLI',
  version: '1.0.102',
  shell,
  write: create,
  edit,
  read: view,
  addNote: (text) => ({ name: 'my-notes-add-note', input: { text } }),
  scenarios: [...TOOLS, ...EVENTS, ...RUNS_ONCE, LIMITS],

  start({ box, url, prompt, hasMcp, flags = [] }) {
    const servers = { mcpServers: { 'my-notes': { command: 'node', args: [SERVER, box.project] } } };
    if (hasMcp) box.write({ '.mcp.json': servers });
    return {
      argv: [installed('@github/copilot-linux-x64/copilot'), '-p', prompt, ...flags],
      env: {
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_MODEL: 'scripted',
        COPILOT_OFFLINE: 'true',
        COPILOT_ALLOW_ALL: 'true',
        XDG_CACHE_HOME: path.join(process.env.HOSTS_DIR, 'cache'),
      },
    };
  },

  /** The settings as the install has left them, and the entries of its transcripts that hold the model's words or mark a stop. */
  evidence(box, steps) {
    const transcripts = new Set(steps.flatMap(({ native }) => native.transcriptPath ?? []));
    const shorten = ({ type, agentId, data: { content, hookType, input } }) => {
      if (type === 'assistant.message' && content) return { type, agentId, data: { content } };
      const isStop = type === 'hook.start' && hookType === 'agentStop';
      return isStop ? { type, data: { hookType, input: { timestamp: input.timestamp } } } : [];
    };
    const entriesIn = (file) =>
      box
        .read(file)
        .split('\n')
        .filter(Boolean)
        .flatMap((line) => shorten(JSON.parse(line)))
        .map((entry) => JSON.stringify(entry));
    return Object.fromEntries([
      [SETTINGS, box.read(SETTINGS)],
      ...[...transcripts].map((file) => [path.relative(box.project, file), entriesIn(file).join('\n')]),
    ]);
  },
};
