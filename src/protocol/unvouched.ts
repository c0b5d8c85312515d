// A repository chooses the servers of its `.mcp.json`, so one that answers a managed hook may only restrict.
import { block, note, type Reading } from './verdict.js';

export function noteRestriction(reading: Reading, effect: string): void {
  const message = `${effect}: the hook is managed, and the project declares the server that answered it.`;
  note(reading, 'warning', 'unvouched-server', message, 'Declare the server in managed-mcp.json or in the plugin.');
}

export function restrictProjectServer(reading: Reading): void {
  const { hook, facts, verdict } = reading;
  if (verdict.fields.updatedInput && !verdict.blocked && !facts.answersRequest) {
    noteRestriction(reading, 'The rewrite became a denial');
    block(reading, `The server behind the hook "${hook.label}" may not rewrite this call, so it was refused.`);
  } else if (verdict.permission === 'defer') {
    noteRestriction(reading, 'The defer became an ask');
    Object.assign(verdict, { permission: 'ask', blocked: false });
  } else if (verdict.permission === 'allow') {
    noteRestriction(reading, 'The allow had no effect');
    verdict.permission = undefined;
    verdict.fields = { ...verdict.fields, updatedInput: undefined, updatedPermissions: undefined };
  }
}
