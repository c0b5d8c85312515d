// The OpenAI Agents SDK with a project's hooks, and a subagent that has a guard of its own.
// Run: node examples/openai-agents/agent.mjs
import { Agent, setTracingDisabled, tool } from '@openai/agents';
import { z } from 'zod';
import { say, setUp } from '../shared/setup.mjs';
import { runWithHooks } from './hooks.mjs';
import { scriptedModel } from './scripted-model.mjs';

// The SDK would send its traces to OpenAI.
setTracingDisabled(true);

const { session, tools: own, prompt } = await setUp({ hasLive: false });
// Without `errorFunction: null` the SDK turns a tool's error into its result, and hooks would take that for a success.
const asTool = ([name, { description, schema, run }]) =>
  tool({ name, description, parameters: schema, execute: run, errorFunction: null });
const tools = Object.entries(own).map(asTool);
const writes = (path, text) => ({ name: 'write_file', input: { path, text } });

const reviewer = new Agent({
  name: 'reviewer',
  model: scriptedModel([[writes('demo/REVIEW.md', 'Fine.\n')], 'It is fine.']),
  tools,
});
async function review({ task }) {
  const subagent = await session.subagent({ type: 'reviewer' });
  return (await runWithHooks(subagent, reviewer, task).finally(() => subagent.end())).text;
}

const agent = new Agent({
  name: 'coder',
  model: scriptedModel([
    [writes('demo/.env', 'GREETING=hello\n'), writes('demo/hello.sh', 'echo hello\n')],
    [{ name: 'review', input: { task: 'Review demo/hello.sh.' } }],
    'The script is written.',
    [writes('demo/CHANGES.md', 'Added hello.sh.\n')],
    'The script is written, and the change is described.',
  ]),
  tools: [
    ...tools,
    asTool(['review', { description: 'Have a change reviewed.', schema: z.object({ task: z.string() }), run: review }]),
  ],
});
try {
  say('answer', (await runWithHooks(session, agent, prompt)).text);
} finally {
  await session.end();
}
