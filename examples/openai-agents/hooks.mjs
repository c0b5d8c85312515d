// All the glue between the OpenAI Agents SDK and Hookwright. It runs one turn, of a session or of a subagent.
import { run, user } from '@openai/agents';

export async function runWithHooks(session, agent, prompt, { history = [], maxSteps = 20, signal } = {}) {
  if (agent.handoffs.length || agent.mcpServers.length || agent.tools.some(({ type }) => type !== 'function'))
    throw new Error('Hooks see only function tools, and no handoffs, MCP servers or hosted tools.');
  const batch = [];
  const guard = (tool) => async (context, json, details) => {
    const execute = (input) => tool.invoke(context, JSON.stringify(input), details);
    const call = { name: tool.name, input: JSON.parse(json), id: details.toolCall.callId };
    batch.push(session.runTool({ ...call, execute, signal, queuesApproval: true }));
    return (await batch.at(-1)).text;
  };
  // The SDK returns after each reply's tools, so that hooks can add to the conversation or end the turn.
  const tools = agent.tools.map((tool) => ({ ...tool, invoke: guard(tool) }));
  const hooked = agent.clone({ tools, toolUseBehavior: 'stop_on_first_tool' });
  const fail = (error) => session.failTurn(error, { signal }).then(() => Promise.reject(error));
  let next = await session.submitPrompt(prompt, { signal });
  if (next.proceed) history = [...history, user(prompt)];
  for (let step = 0; next.proceed; step++) {
    if (step === maxSteps) await fail(new Error(`The turn took more than ${maxSteps} steps.`));
    const result = await run(hooked, next.context ? [...history, user(next.context)] : history, { signal }).catch(fail);
    history = result.history;
    if (history.at(-1).role === 'assistant') next = await session.finishTurn(result.finalOutput, { signal });
    else next = await session.finishBatch(await Promise.all(batch.splice(0)), { signal });
    if (next.ended === 'done') return { ended: 'done', text: result.finalOutput, history };
  }
  return { ended: next.ended, text: '', history };
}
