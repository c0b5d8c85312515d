// OpenCode has no callback before a turn ends. Stop hooks run when it has ended, and a refusal begins another.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Link } from './link.js';
import type { Session } from './session.js';

const SHUTDOWN_WAIT = { tries: 200, ms: 25 };

export async function onIdle(link: Link, session: Session): Promise<void> {
  if (!session.isWorking) return;
  session.isWorking = false;
  const { reply, replyText: text } = session;
  const error = session.error ?? reply?.error;
  // After a rejected permission the turn ends with a tool call, and no error.
  const isFinished = !error && (reply?.structured !== undefined || (reply?.finish ?? 'tool-calls') !== 'tool-calls');
  if (isFinished) return stop(link, session, text);
  if (session.parent) return;

  // OpenCode does not know that work which a hook asked of a subagent belongs to this turn.
  const children = [...link.sessions.values()].filter((other) => other.root === session && other.isContinued);
  await Promise.all(children.filter((child) => child.isWorking).map((child) => link.abort(child)));
  if (session.isHalted) return;
  if (error && error.name !== 'MessageAbortedError') await link.ask('session.idle/error', session, { error });
  else await link.ask('session.idle/interrupted', session);
}

async function stop(link: Link, session: Session, text: string): Promise<void> {
  const isLastInRun = link.isRun && !session.parent;
  if (isLastInRun && session.isContinued) printReply(text);
  const { refusal } = await link.ask(session.parent ? 'session.idle/child' : 'session.idle', session, { text });
  if (refusal === undefined) return;
  // The shutdown cancels all work that began before it. It then waits for `dispose`, which waits for this.
  for (let tries = 0; isLastInRun && !link.isDisposed && tries < SHUTDOWN_WAIT.tries; tries++)
    await sleep(SHUTDOWN_WAIT.ms);
  if (isLastInRun) link.tell(refusal);

  session.isContinued = true;
  const { agent, system, model } = session.prompt ?? {};
  const parts = [{ type: 'text', text: refusal, metadata: { hookwright: 'stop' } }];
  const body = { agent, system, model, variant: model?.variant, parts };
  const { error } = await link.client.session.prompt({ path: { id: session.id }, body });
  if (error) link.tell(`A hook wanted OpenCode to go on working, but that failed: ${JSON.stringify(error)}`);
}

/** `opencode run` has stopped printing by now. With `--format json` its stdout is for JSON alone. */
function printReply(text: string): void {
  const isJson = process.argv.some((word) => /^(?:--format=)?json$/.test(word));
  process[isJson ? 'stderr' : 'stdout'].write(`${text}\n`);
}

export async function endSession(link: Link, session: Session, event: 'dispose' | 'session.deleted'): Promise<void> {
  await session.beforeRequest.settled();
  if (session.stage !== 'started') return;
  session.stage = 'resumed';
  await link.ask(event, session);
}

export async function onDispose(link: Link): Promise<void> {
  link.isDisposed = true;
  const sessions = [...link.sessions.values()];
  await Promise.all(sessions.map((session) => session.beforeEnd.settled()));
  await Promise.all(sessions.map((session) => endSession(link, session, 'dispose')));
}
