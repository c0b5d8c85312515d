import type { AgentScope } from '../handlers/call.js';
import type { Hook } from '../protocol/hook.js';
import { defineHook } from './define-hook.js';
import type { Runtime } from './runtime.js';

const AGENT_TYPE = 'hook-agent';

export function openAgentScope(runtime: Runtime, signal: AbortSignal): AgentScope {
  const agent = { agent_id: `${AGENT_TYPE}-${crypto.randomUUID()}`, agent_type: AGENT_TYPE };
  const unlessModelHook = ({ handler }: Hook): string | undefined =>
    handler.type === 'prompt' || handler.type === 'agent'
      ? "an agent hook's own tool calls start no prompt or agent hooks"
      : undefined;
  const unlessOwn = ({ agentId }: Hook): string | undefined =>
    agentId === agent.agent_id ? undefined : 'an agent hook stops by its own checks alone';
  return {
    fire: (event, fields) => runtime.fire(event, { ...fields, ...agent }, { signal, skip: unlessModelHook }),
    addStopCheck(callback, errorMessage) {
      const hook = defineHook(
        'SubagentStop',
        { type: 'function', callback, errorMessage },
        { agentId: agent.agent_id },
      );
      runtime.hooks.add({ hooks: [hook], problems: [], agentId: agent.agent_id });
    },
    tryToStop: (messages) =>
      runtime.fire('SubagentStop', agent, { signal, messages, skip: unlessOwn, unobserved: true }),
    close: () => runtime.forgetAgent(agent.agent_id),
  };
}
