export const MCP_AND_MODELS = {
  'agent-tool-message': "A hook spoke to the user during an agent hook's tool call",
  'content-ignored': 'An MCP result holds something other than text',
  'invalid-mcp-server': "A server's entry in .mcp.json is invalid",
  'mcp-error': 'An MCP call failed',
  'mcp-not-connected': 'The MCP server is not connected',
  'missing-field': 'A placeholder names a field that the event lacks',
  'missing-key': 'There is no key for the default model',
  'missing-tool': 'An agent hook called a tool that it lacks',
  'model-error': 'The model could not be asked',
  'rate-limited': "The model's rate limit held through the retries",
  'tool-refused': "An agent hook's tool call was refused",
  'unusable-answer': "The model's answer is no verdict",
} as const;
