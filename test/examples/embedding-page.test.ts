import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { codeBlocks, withPackage } from '../support/docs.js';
import { REPO } from '../support/sandbox.js';

const [settings] = codeBlocks('docs/embedding.md', 'json');
const [first, loop, rules, mapping, transcript, aiSdk, langchain] = codeBlocks('docs/embedding.md', 'js');

const SESSION = `import { createEngine } from 'hookwright';
const engine = await createEngine({ projectDir: '.', trusted: true });
const session = engine.session();`;

const SCRIPTED_MODEL = `import { z } from 'zod';
import { startScriptedModel } from './node_modules/hookwright/examples/shared/scripted-model.mjs';
const { url } = await startScriptedModel([[{ name: 'Bash', input: { command: 'rm a' } }], 'Kept.'], (text) => console.log(text));
const schema = z.object({ command: z.string() });`;

/** Runs a program in a project with the page's settings, and returns what it prints. */
async function run(...parts) {
  const box = withPackage({ 'project/.claude/settings.json': settings, 'project/agent.mjs': parts.join('\n') });
  for (const name of ['ai', '@ai-sdk', 'langchain', '@langchain', 'zod'])
    fs.symlinkSync(path.join(REPO, 'node_modules', name), box.path(`project/node_modules/${name}`));
  const { code, stdout, stderr } = await box.node(['agent.mjs']);
  expect(code, stderr).toBe(0);
  return stdout;
}

it('blocks a tool call on the first screen', async () => {
  expect(await run(first)).toBe('denied Nothing is deleted here.\n');
});

it('runs a whole turn', async () => {
  const host = `const [prompt, messages, tools] = ['go', [], { Bash: () => 'ran' }];
    const replies = [{ calls: [{ name: 'Bash', input: { command: 'rm a' } }] }, { text: 'Kept.', calls: [] }];
    const callModel = async () => replies.shift();`;
  const report = "console.log(next.ended, messages.map(({ content }) => content).join(' / '));";
  expect(await run(SESSION, host, loop, report)).toBe('done go / Nothing is deleted here.\n');
});

it('sets up rules, mappings and a transcript', async () => {
  const use = `const askTheUser = () => true;
    const call = async (session, name, input) => console.log((await session.runTool({ name, input, execute: () => 'ran' })).text);
    await call(guarded, 'write_file', { path: '.env' });
    await call(guarded, 'write_file', { path: 'a' });
    await call(mapped, 'run', { lines: ['ls', 'rm a'] });
    await recorded.submitPrompt('noted');
    console.log(JSON.parse((await import('node:fs')).readFileSync('transcripts/today.jsonl')).message.content);`;
  expect(await run(SESSION, rules, mapping, transcript, use)).toBe(
    'Secrets are off limits.\nran\nNothing is deleted here.\nnoted\n',
  );
});

it('runs the AI SDK', async () => {
  const host = `import { createAnthropic } from '@ai-sdk/anthropic';
    import { wrapLanguageModel, simulateStreamingMiddleware } from 'ai';
    const anthropic = createAnthropic({ apiKey: 'none', baseURL: url });
    const model = wrapLanguageModel({ model: anthropic('claude-sonnet-4-6'), middleware: simulateStreamingMiddleware() });
    const tools = { Bash: { inputSchema: schema, execute: () => 'ran' } };`;
  expect(await run(SESSION, SCRIPTED_MODEL, host, aiSdk)).toBe(
    'Tidy up.\nNothing is deleted here.\ndone Kept.\nGo on.\nThe script has no more replies.',
  );
});

it('runs LangChain', async () => {
  const host = `import { ChatAnthropic } from '@langchain/anthropic';
    import { tool } from 'langchain';
    const model = new ChatAnthropic({ model: 'claude-sonnet-4-6', apiKey: 'none', anthropicApiUrl: url });
    const tools = [tool(() => 'ran', { name: 'Bash', schema })];`;
  expect(await run(SESSION, SCRIPTED_MODEL, host, langchain)).toBe('Tidy up.\nNothing is deleted here.\nKept.\n');
});
