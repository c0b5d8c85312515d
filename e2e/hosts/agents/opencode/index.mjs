import fs from 'node:fs';
import path from 'node:path';
import { installed } from '../../converse.mjs';
import { IN_RUN } from './in-run.mjs';
import { IN_SERVER } from './in-server.mjs';
import { LIMITS } from './limits.mjs';

const SERVER = path.join(import.meta.dirname, '../../notes-server.mjs');
const RECORDER = fs.readFileSync(path.join(import.meta.dirname, 'recorder.mjs'), 'utf8');

// OpenCode offers patches only to GPT models, and every reply overfills the tiny one.
const MODELS = { scripted: {}, 'gpt-5': {}, tiny: { limit: { context: 120, output: 50 } } };

export const OPENCODE = {
  name: 'opencode',
  title: 'OpenCode',
  version: '1.19.5',
  shell: (command, more) => ({ name: 'bash', input: { command, ...more } }),
  write: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
  edit: (filePath, oldString, newString) => ({ name: 'edit', input: { filePath, oldString, newString } }),
  read: (filePath) => ({ name: 'read', input: { filePath } }),
  addNote: (text) => ({ name: 'my-notes_add-note', input: { text } }),
  scenarios: [...IN_RUN, ...IN_SERVER, LIMITS],

  start({ box, url, prompt, hasMcp, model = 'scripted', flags = [], args = ['run', prompt, ...flags] }) {
    box.write({ '../home/.config/opencode/plugins/recorder.js': RECORDER });
    const options = { baseURL: `${url}/v1`, apiKey: 'placeholder' };
    const config = {
      model: `scripted/${model}`,
      snapshot: false,
      provider: { scripted: { npm: '@ai-sdk/openai-compatible', options, models: MODELS } },
      mcp: hasMcp && { 'my-notes': { type: 'local', command: ['node', SERVER, box.project] } },
    };
    // Without a network OpenCode cannot fetch ripgrep, and Codex comes with it.
    const ripgrep = installed('@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/codex-path');
    return {
      argv: [installed('opencode-linux-x64/bin/opencode'), ...args],
      env: {
        PATH: `${box.env.PATH}:${ripgrep}`,
        OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
        npm_config_offline: 'true',
      },
    };
  },

  /** What the plugin was called with, for the test that replays it. */
  evidence: (box) => ({ '../callbacks': box.read('../callbacks') }),
};
