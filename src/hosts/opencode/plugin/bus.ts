import type { BusEvent } from './api.js';
import type { Link } from './link.js';
import { onReply, onRequest } from './permissions.js';
import { afterCompaction } from './prompts.js';
import { afterFailure } from './tool-calls.js';
import { endSession, onIdle } from './turn-end.js';

/** It waits for nothing, so that what it notes is there for OpenCode's very next callback. */
export function onBusEvent(link: Link, { type, properties }: BusEvent): void {
  if (!properties.sessionID) return;
  const session = link.session(properties.sessionID);
  const beforeRequest = (work: Promise<unknown>): void => session.beforeRequest.add(link.reporting(work));
  const beforeEnd = (work: Promise<unknown>): void => session.beforeEnd.add(link.reporting(work));
  switch (type) {
    case 'session.created':
      session.stage = 'new';
      if (properties.info.parentID) session.parent = link.session(properties.info.parentID);
      break;
    case 'message.updated':
      if (properties.info.role === 'assistant') session.noteReply(properties.info);
      break;
    case 'message.part.updated':
      session.notePart(properties.part);
      if (properties.part.state?.status === 'error') beforeRequest(afterFailure(link, session, properties.part));
      break;
    case 'permission.asked':
      beforeEnd(onRequest(link, session, properties));
      break;
    case 'permission.replied':
      onReply(session, properties);
      break;
    case 'question.asked':
      beforeEnd(link.ask(type, session));
      break;
    case 'session.compacted':
      beforeRequest(afterCompaction(link, session));
      break;
    case 'session.error':
      session.error = properties.error;
      break;
    case 'session.idle':
      beforeEnd(onIdle(link, session));
      break;
    case 'session.deleted':
      beforeEnd(endSession(link, session, type));
      break;
  }
}
