import fs from 'node:fs';
import path from 'node:path';
import { installed } from '../../converse.mjs';
import { addNote, edit, read, shell, write } from './calls.mjs';
import { COMPACTION, SUBAGENT } from './conversations.mjs';
import { LIMITS } from './limits.mjs';
import { TERMINAL } from './terminal.mjs';
import { NO_LAUNCHER, PATHS, TOOLS } from './tools.mjs';

const USER_SETTINGS = '../home/.gemini/settings.json';
const SERVER = path.join(import.meta.dirname, '../../notes-server.mjs');

/** Of a transcript's entry, what the reader looks at. The opening message describes this machine, so it is left out. */
function essenceOf(line) {
  const { type, timestamp, startTime, content, tokens } = JSON.parse(line);
  if (startTime) return [{ startTime }];
  if (!type || line.includes('<session_context>')) return [];
  const texts = Array.isArray(content) ? content.filter(({ text }) => text) : content;
  return [{ type, timestamp, content: texts, tokens: tokens && { input: tokens.input } }];
}

export const GEMINI = {
  name: 'gemini',
  title: 'Gemini CLI',
  version: '0.72.0',
  shell,
  write,
  edit,
  read,
  addNote,
  scenarios: [TOOLS, PATHS, SUBAGENT, COMPACTION, TERMINAL, NO_LAUNCHER, LIMITS],

  /** Without a prompt it shows its full screen. */
  start({ box, url, prompt, hasMcp, flags = [] }) {
    box.write({
      [USER_SETTINGS]: {
        ...JSON.parse(box.read(USER_SETTINGS) || '{}'),
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
        mcpServers: hasMcp && { 'my-notes': { command: 'node', args: [SERVER, box.project], trust: true } },
      },
    });
    const program = fs.realpathSync(installed('.bin/gemini'));
    return {
      argv: [
        process.execPath,
        program,
        '--yolo',
        '-m',
        'gemini-2.5-flash',
        ...flags,
        ...(prompt ? ['-p', prompt] : []),
      ],
      env: {
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_API_KEY: 'placeholder',
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_CLI_NO_RELAUNCH: 'true',
      },
    };
  },

  /** Its transcripts, and its history of typed prompts. */
  evidence(box) {
    const folder = '../home/.gemini/tmp/project';
    const names = fs.readdirSync(path.resolve(box.project, folder), { recursive: true });
    const kept = (file) => {
      if (file.endsWith('.json')) return JSON.parse(box.read(file));
      const entries = box.read(file).split('\n').filter(Boolean).flatMap(essenceOf);
      return [...new Set(entries.map((entry) => JSON.stringify(entry)))].join('\n');
    };
    const files = names.filter((name) => /^logs\.json$|\.jsonl$/.test(name)).map((name) => `${folder}/${name}`);
    return Object.fromEntries(files.map((file) => [file, kept(file)]));
  },
};
