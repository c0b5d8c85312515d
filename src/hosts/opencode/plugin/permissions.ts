// OpenCode never calls a plugin's `permission.ask`. So the plugin hears the request on the bus, and answers as a client would.

import type { Answer } from '../../../bridge/host.js';
import type { PermissionRequest } from './api.js';
import type { Link } from './link.js';
import type { Session } from './session.js';

const NOBODY_TO_ASK = 'This call needs approval, and nobody can be asked.';

export async function onRequest(link: Link, session: Session, request: PermissionRequest): Promise<void> {
  const { id, permission, tool } = request;
  session.requests.set(id, tool?.callID);
  const call = session.calls.get(tool?.callID ?? '');
  let answer: Answer = {};
  if (call?.isAllowed) answer = { allow: true };
  else if (call) answer = await link.ask('permission.asked', session, call.fields);

  // Once its session has been idle, `opencode run` no longer answers, and the request would wait for ever.
  const isUnattended = link.isRun && link.isDisposed;
  const refusal = answer.refusal ?? (isUnattended && !answer.allow ? NOBODY_TO_ASK : undefined);
  if (refusal === undefined && !answer.allow) {
    if (session.requests.has(id)) await link.ask('permission.asked/waiting', session, { permission });
    return;
  }
  const body = refusal === undefined ? { reply: 'once' } : { reply: 'reject', message: refusal };
  const { error } = await link.client._client.post({ url: `/permission/${id}/reply`, body });
  if (error)
    link.tell(
      `A hook ${refusal ? 'refused' : 'allowed'} this use of ${permission}, but OpenCode had its answer already.`,
    );
}

/** A call that is rejected has not failed, since it never ran. */
export function onReply(session: Session, { requestID, reply }: { requestID: string; reply: string }): void {
  if (reply === 'reject') session.calls.delete(session.requests.get(requestID) ?? '');
  session.requests.delete(requestID);
}
