import type { AskUser } from '../handlers/call.js';

/** Queues the questions of hooks that run in parallel. */
export function oneAtATime(ask: AskUser): AskUser {
  let last: Promise<unknown> = Promise.resolve();
  return (question, { signal }) => {
    // A question that is withdrawn gives up its turn, even if the host never settles it.
    const withdrawn = new Promise<undefined>((resolve) =>
      signal.addEventListener('abort', () => resolve(undefined), { once: true }),
    );
    const answer = last.then(() => (signal.aborted ? undefined : Promise.race([ask(question, { signal }), withdrawn])));
    last = answer.catch(() => {});
    return answer;
  };
}
