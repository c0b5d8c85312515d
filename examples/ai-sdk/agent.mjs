// The Vercel AI SDK with a project's hooks. Run: node examples/ai-sdk/agent.mjs
import { createAnthropic } from '@ai-sdk/anthropic';
import { generateText, tool } from 'ai';
import { generateWithHooks } from 'hookwright/ai-sdk';
import { say, setUp } from '../shared/setup.mjs';

const { session, tools, prompt, model, apiKey, baseURL } = await setUp();
const anthropic = createAnthropic({ apiKey, baseURL: `${baseURL}/v1` });
const asTool = ({ description, schema, run }) => tool({ description, inputSchema: schema, execute: run });

const generate = generateWithHooks(session, generateText);
try {
  const turn = await generate({
    model: anthropic(model),
    tools: Object.fromEntries(Object.entries(tools).map(([name, own]) => [name, asTool(own)])),
    prompt,
  });
  say('answer', turn.text);
} finally {
  await session.end();
}
