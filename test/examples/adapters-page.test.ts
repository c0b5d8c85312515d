import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { codeBlocks, withPackage } from '../support/docs.js';
import { REPO } from '../support/sandbox.js';

const [aiSdk, abort, chat, loopAgent, aiSubagent, compaction, langchain, langchainSubagent] = codeBlocks(
  'docs/adapters.md',
  'js',
);

const SET_UP = `import { createEngine } from 'hookwright';
import { z } from 'zod';
import { startScriptedModel } from './node_modules/hookwright/examples/shared/scripted-model.mjs';
const engine = await createEngine({ projectDir: '.', trusted: true });
const session = engine.session();
const script = [[{ name: 'Write', input: { file_path: 'a' } }], 'Finished.'];
const { url } = await startScriptedModel(script, (text) => console.log(text));
const schema = z.object({ file_path: z.string() });`;

const ON_AI_SDK = `import { createAnthropic } from '@ai-sdk/anthropic';
import { wrapLanguageModel, simulateStreamingMiddleware } from 'ai';
const anthropic = createAnthropic({ apiKey: 'none', baseURL: url });
const model = wrapLanguageModel({ model: anthropic('claude-sonnet-4-6'), middleware: simulateStreamingMiddleware() });
const tools = { Write: { inputSchema: schema, execute: () => 'Written.' } };`;

const ON_LANGCHAIN = `import { ChatAnthropic } from '@langchain/anthropic';
import { tool } from 'langchain';
const model = new ChatAnthropic({ model: 'claude-sonnet-4-6', apiKey: 'none', anthropicApiUrl: url });
const tools = [tool(() => 'Written.', { name: 'Write', schema })];`;

const REVIEWED = 'Look.\nA reviewer only reads.\nFinished.\n';

/** Runs a program in a project that has the examples' reviewer, and returns what it prints. */
async function run(...parts) {
  const reviewer = '.claude/agents/reviewer.md';
  const box = withPackage({
    [`project/${reviewer}`]: fs.readFileSync(path.join(REPO, 'examples/shared/project', reviewer), 'utf8'),
    'project/agent.mjs': [SET_UP, ...parts].join('\n'),
  });
  for (const name of ['ai', '@ai-sdk', 'langchain', '@langchain', 'zod'])
    fs.symlinkSync(path.join(REPO, 'node_modules', name), box.path(`project/node_modules/${name}`));
  const { code, stdout, stderr } = await box.node(['agent.mjs']);
  expect(code, stderr).toBe(0);
  return stdout;
}

it("runs the AI SDK's examples", async () => {
  const printed = await run(
    ON_AI_SDK,
    aiSdk,
    "console.log('\\n---'); const abortSignal = AbortSignal.abort();",
    abort,
    chat,
    `const body = JSON.stringify({ messages: [{ role: 'user', parts: [{ type: 'text', text: 'Chat.' }] }] });
     console.log((await (await POST(new Request(url, { method: 'POST', body }))).text()).includes('Finished.'));`,
    loopAgent,
    aiSubagent,
    "console.log(await review({ task: 'Look.' }, {}));",
    compaction,
    'console.log((await prepareStep({ messages: Array(20).fill(turn.messages.slice(0, 1).concat(turn.messages.at(-1))).flat() })).messages.length);',
  );
  expect(printed).toBe(
    [
      'Tidy up.\nWritten.\ndone Finished.\nGo on.\nThe script has no more replies.\n---\n',
      'Kept 0 messages.\n',
      'Chat.\nWritten.\ntrue\n',
      'Tidy up.\nWritten.\nFinished.\n',
      REVIEWED,
      'Summarise. \n1\n',
    ].join(''),
  );
});

it("runs LangChain's examples", async () => {
  const use = "console.log(await review({ task: 'Look.' }, { configurable: { thread_id: 'b' } }));";
  expect(await run(ON_LANGCHAIN, langchain, langchainSubagent, use)).toBe(
    `Tidy up.\nWritten.\ndone Finished.\n${REVIEWED}`,
  );
});
