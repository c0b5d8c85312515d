// What goes to the model: prompts, slash commands, compactions, and each request.

import { paragraphs } from '../../../protocol/text.js';
import type { Message, Part, UserMessage } from './api.js';
import type { Link } from './link.js';
import type { Session } from './session.js';

/** The screen has room for one toast, and OpenCode shows its own after a refusal. */
const AFTER_OWN_TOAST_MS = 500;

export async function onPrompt(link: Link, { message, parts }: { message: UserMessage; parts: Part[] }): Promise<void> {
  const session = await link.identify(message.sessionID);
  await session.beforeRequest.settled();
  session.prompt = message;
  // A Stop hook's words and the result of a background task arrive as messages too.
  const typed = parts.filter((part) => !part.synthetic && !part.metadata?.hookwright);
  if (typed.length > 0) {
    const { refusal, context } = await (session.parent
      ? link.ask('chat.message/child', session)
      : submit(link, session, typed));
    if (refusal !== undefined) refuse(link, refusal);
    // Parts are shown in the order of their ids.
    if (context) parts.push({ ...hiddenText(message, context), id: `${parts.at(-1)?.id}h` });
    session.isHalted = false;
    session.isContinued = false;
  }
  session.beginTurn();
}

function submit(link: Link, session: Session, typed: Part[]): ReturnType<Link['ask']> {
  const source = { new: 'startup', resumed: 'resume' }[session.stage as string];
  session.stage = 'started';
  return link.ask('chat.message', session, { source, text: paragraphs(typed.map((part) => part.text ?? part.prompt)) });
}

export async function onCommand(
  link: Link,
  { sessionID, ...fields }: { sessionID: string; command: string; arguments: string },
  { parts }: { parts: Part[] },
): Promise<void> {
  const { refusal, context } = await link.ask('command.execute.before', await link.identify(sessionID), fields);
  if (refusal !== undefined) refuse(link, refusal);
  if (context) parts.push({ type: 'text', text: context, synthetic: true });
}

/** OpenCode then stores and sends nothing, but it shows the user only an error of its own. */
function refuse(link: Link, reason: string): never {
  if (link.isRun) link.tell(reason);
  else setTimeout(() => link.tell(reason), AFTER_OWN_TOAST_MS);
  throw new Error(reason);
}

/** A halt waits until here, so that the results of the last calls are stored. */
export async function beforeRequest(link: Link, messages: Message[]): Promise<void> {
  const session = link.sessions.get(messages[0]?.info.sessionID ?? '');
  if (!session) return;
  await session.beforeRequest.settled();
  if (session.root.isHalted && session.isWorking) await Promise.all([link.abort(session.root), link.abort(session)]);

  // OpenCode reads the messages anew for each request, so the asides go in each time.
  const asker = messages.findLast(({ info }) => info.role === 'user')?.info;
  for (const [after, context] of session.asides) {
    const index = messages.findIndex(({ info }) => info.id === after);
    if (index < 0 || !asker) continue;
    const info = { ...asker, id: `${after}h` };
    messages.splice(index + 1, 0, { info, parts: [hiddenText(info, context)] });
  }
}

function hiddenText({ id, sessionID }: Message['info'], text: string): Part {
  return { type: 'text', text, synthetic: true, messageID: id, sessionID };
}

export async function beforeCompaction(link: Link, sessionID: string, instructions: string[]): Promise<void> {
  const session = await link.identify(sessionID);
  const { auto, messageID } = session.compaction ?? {};
  const { refusal, context } = await link.ask('experimental.session.compacting', session, { auto });
  if (context) instructions.push(context);
  if (refusal === undefined) return;
  link.tell(refusal);
  session.isWorking = false;
  // If its message stayed, OpenCode would try that compaction again after every prompt.
  const url = `/session/${sessionID}/message/${messageID}`;
  const cancelled = link.abort(session).then(() => link.client._client.delete({ url }));
  session.beforeRequest.add(link.reporting(cancelled));
  await cancelled;
}

export async function afterCompaction(link: Link, session: Session): Promise<void> {
  const { reply, compaction, replyText: text } = session;
  const { context } = await link.ask('session.compacted', session, { auto: compaction?.auto, text });
  session.addAside(context, reply);
}
