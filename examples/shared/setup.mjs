// What the examples share: their flags, the model to talk to, and a session with the project's hooks.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { parseArgs, stripVTControlCharacters } from 'node:util';
import { createEngine, openTranscript } from 'hookwright';
import { DEMO_SCRIPT, startScriptedModel } from './scripted-model.mjs';
import { MAPPING, rulesFor, toolsFor } from './tools.mjs';

const USAGE = `Usage: node agent.mjs [--live] [--model NAME] [--project DIR] [PROMPT]
  --live          Talk to a real model, with the key in ANTHROPIC_API_KEY. Default: a scripted model.
  --project DIR   Work in DIR and run its hooks, and yours. Default: a temporary copy of a demo project.`;

const FLAGS = {
  live: { type: 'boolean' },
  model: { type: 'string', default: 'claude-sonnet-4-6' },
  project: { type: 'string' },
};

export function say(speaker, text) {
  console.log(`${speaker.padEnd(9)}${stripVTControlCharacters(text).trim().replaceAll('\n', '\n         ')}`);
}

export async function setUp({ hasLive = true } = {}) {
  const { values: flags, positionals } = await orUsage(() => parseArgs({ options: FLAGS, allowPositionals: true }));
  const connection = flags.live ? await orUsage(() => liveModel(hasLive)) : await scriptedModel();

  const scratch = fs.mkdtempSync(join(tmpdir(), 'hookwright-example-'));
  process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
  const projectDir = resolve(flags.project ?? join(scratch, 'project'));
  if (!flags.live) await orUsage(() => refuseToOverwrite(join(projectDir, 'demo')));
  if (!flags.project) fs.cpSync(new URL('project', import.meta.url), projectDir, { recursive: true });

  // Naming a project is this example's sign of trust. The demo project gets an empty home, so no hook of yours runs.
  const homeDir = flags.project ? undefined : scratch;
  const engine = await orUsage(() => createEngine({ projectDir, homeDir, trusted: true }));
  const session = engine.session({
    tools: MAPPING,
    rules: rulesFor(projectDir),
    approve: process.stdin.isTTY ? askOnTerminal : undefined,
    onNotice: ({ text }) => say('hook', text),
    transcript: await openTranscript(join(scratch, 'transcript.jsonl')),
  });
  const prompt = positionals.join(' ') || 'Write demo/hello.sh, which greets the user.';
  return { session, tools: toolsFor(session), prompt, model: flags.model, ...connection };
}

function refuseToOverwrite(folder) {
  if (fs.existsSync(folder))
    throw new Error(`The scripted model writes in ${folder}, which exists. Name another project.`);
}

function liveModel(hasLive) {
  if (!hasLive) throw new Error('This example has a scripted model only.');
  const { ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: baseURL = 'https://api.anthropic.com' } = process.env;
  if (!apiKey) throw new Error('--live needs a key in ANTHROPIC_API_KEY.');
  return { apiKey, baseURL };
}

async function scriptedModel() {
  const { url } = await startScriptedModel(DEMO_SCRIPT, (text) => say('to model', text));
  return { apiKey: 'none', baseURL: url };
}

async function askOnTerminal({ name, input, reasons }) {
  for (const reason of reasons) say('because', reason);
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(`Allow ${name} ${JSON.stringify(input)}? [y/N] `);
  terminal.close();
  return answer.trim().toLowerCase() === 'y';
}

async function orUsage(work) {
  try {
    return await work();
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    process.exit(1);
  }
}
