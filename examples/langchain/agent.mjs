// A LangChain agent with a project's hooks. Run: node examples/langchain/agent.mjs
import { ChatAnthropic } from '@langchain/anthropic';
import { hooksMiddleware } from 'hookwright/langchain';
import { AIMessage, createAgent, tool } from 'langchain';
import { say, setUp } from '../shared/setup.mjs';

const { session, tools, prompt, model, apiKey, baseURL } = await setUp();

const agent = createAgent({
  model: new ChatAnthropic({ model, apiKey, anthropicApiUrl: baseURL }),
  tools: Object.entries(tools).map(([name, { description, schema, run }]) => tool(run, { name, description, schema })),
  middleware: [hooksMiddleware(session)],
});
try {
  const { messages } = await agent.invoke({ messages: prompt }, { recursionLimit: 60 });
  say('answer', messages.findLast(AIMessage.isInstance)?.text ?? '');
} finally {
  await session.end();
}
