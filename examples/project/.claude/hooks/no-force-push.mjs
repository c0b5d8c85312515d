import { json } from 'node:stream/consumers';

const { tool_input } = await json(process.stdin);

if (/\s(--force|-f)(\s|$)/.test(tool_input.command)) {
  const hookSpecificOutput = {
    hookEventName: 'PreToolUse',
    permissionDecision: 'deny',
    permissionDecisionReason: 'A forced push can erase commits. Use --force-with-lease.',
  };
  console.log(JSON.stringify({ hookSpecificOutput }));
}
