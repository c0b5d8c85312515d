import type { EventName } from '../protocol/events.js';
import type { CodeHandlerOptions, HookCallback } from '../protocol/handlers.js';
import type { AnyInput } from '../protocol/inputs.js';
import type { PlanContext } from '../select/plan.js';
import { callHandler } from './call-handler.js';
import { type Chain, runChain } from './chain.js';
import { type Declaration, type Definition, toDefinitions, toHook } from './definition.js';
import { byEvent, jointRoute } from './routes.js';

/** What is used of an engine's session. */
export interface HostSession {
  readonly snapshot: Pick<PlanContext, 'places'>;
  on(event: EventName, options: CodeHandlerOptions & { matcher?: string }, callback: HookCallback): () => void;
}

/** Adds definitions to a session, as one callback an event. Returns the function that removes them. */
export function register(session: HostSession, list: readonly (Definition | readonly Definition[])[]): () => void {
  const definitions = toDefinitions(list);
  const { projectDir } = session.snapshot.places;
  return registerChain(session, 'hookwright/sdk', definitions, {
    hooks: definitions.map((definition) => toHook(definition, 'session')),
    call: (index, input, signal) => callHandler(definitions[index] as Definition, input, { projectDir, signal }),
  });
}

export function registerChain(
  session: HostSession,
  name: string,
  declarations: readonly Declaration[],
  chain: Chain,
): () => void {
  // The engine shows a callback's `parts` in its place, and merges them.
  const callback: HookCallback = async (input, context) => {
    Object.assign(context, {
      parts: await runChain(chain, input as AnyInput, session.snapshot.places, context.signal),
    });
  };
  const removers = byEvent(declarations).map(([event, handlers]) => {
    const { matcher, seconds, failsClosed } = jointRoute(event, handlers);
    return session.on(
      event,
      { name, matcher, timeout: seconds, onFailure: failsClosed ? 'block' : 'continue' },
      callback,
    );
  });
  return () => {
    for (const remove of removers) remove();
  };
}
