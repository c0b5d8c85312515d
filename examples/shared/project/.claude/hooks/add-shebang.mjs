// Rewrites a Write call so that the script begins with a shebang.
import { json } from 'node:stream/consumers';

const { tool_input } = await json(process.stdin);
if (!tool_input.content.startsWith('#!')) {
  const updatedInput = { ...tool_input, content: `#!/bin/sh\n${tool_input.content}` };
  const systemMessage = 'A shebang was added to the script.';
  console.log(JSON.stringify({ systemMessage, hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput } }));
}
