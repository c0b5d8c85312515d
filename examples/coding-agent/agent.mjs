// A coding agent on the Anthropic SDK that honours a project's hooks. Run: node examples/coding-agent/agent.mjs
import Anthropic from '@anthropic-ai/sdk';
import { z } from 'zod';
import { say, setUp } from '../shared/setup.mjs';

const MOST_STEPS = 20;

const { session, tools, prompt, model, apiKey, baseURL } = await setUp();
const client = new Anthropic({ apiKey, authToken: null, baseURL });
const definitions = Object.entries(tools).map(([name, { description, schema }]) => ({
  name,
  description,
  input_schema: z.toJSONSchema(schema),
}));

async function callModel(messages) {
  try {
    const reply = await client.messages.create({ model, max_tokens: 4096, tools: definitions, messages });
    session.recordReply(reply);
    return reply;
  } catch (error) {
    await session.failTurn(error);
    throw error;
  }
}

async function callTools(calls) {
  const results = [];
  for (const { id, name, input } of calls) {
    // `execute` is given the input as hooks left it, so that is the one to check.
    const execute = (input) => tools[name].run(tools[name].schema.parse(input));
    results.push(await session.runTool({ id, name, input, execute }));
  }
  return results;
}

const asBlock = ({ id, text, isError }) => ({ type: 'tool_result', tool_use_id: id, content: text, is_error: isError });

/** Each helper answers the same question: is the model to be called, and with what context? */
async function runTurn(messages, prompt) {
  let answer = '';
  let next = await session.submitPrompt(prompt);
  if (next.proceed) messages.push({ role: 'user', content: prompt });

  for (let step = 0; next.proceed && step < MOST_STEPS; step++) {
    if (next.context) messages.push({ role: 'user', content: next.context });
    const { content } = await callModel(messages);
    messages.push({ role: 'assistant', content });
    answer = content.map((block) => block.text ?? '').join('');

    const results = await callTools(content.filter((block) => block.type === 'tool_use'));
    if (results.length > 0) messages.push({ role: 'user', content: results.map(asBlock) });
    next = results.length > 0 ? await session.finishBatch(results) : await session.finishTurn(answer);
  }
  return answer;
}

try {
  say('answer', await runTurn([], prompt));
} finally {
  await session.end();
}
