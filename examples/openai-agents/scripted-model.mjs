import { assistantMessage, functionCall, modelResponder, ScriptedModel } from '@openai/agents/testing';
import { say } from '../shared/setup.mjs';

/** A string is a reply in words, a list is tool calls, and an error is thrown. `onHeard` gets what is new at each call. */
export function scriptedModel(script, onHeard = (text) => say('to model', text)) {
  const respond =
    (step, turn) =>
    ({ request: { input } }) => {
      const lastOwn = input.findLastIndex(({ role, type }) => role === 'assistant' || type === 'function_call');
      for (const { content, output } of input.slice(lastOwn + 1)) onHeard(output?.text ?? content[0].text);
      if (step instanceof Error) throw step;
      if (typeof step === 'string') return [assistantMessage(step)];
      return step.map(({ name, input }, index) => functionCall(name, input, { callId: `call_${turn}_${index}` }));
    };
  return new ScriptedModel(script.map((step, turn) => modelResponder(respond(step, turn))));
}
