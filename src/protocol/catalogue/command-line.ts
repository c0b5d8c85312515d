export const COMMAND_LINE = {
  internal: 'A fault in Hookwright itself',
  'invalid-trust-file': 'The list of trusted folders is damaged',
  system: 'The operating system refused something',
  'unknown-rule': 'There is no rule of that name',
  usage: 'The arguments are wrong',
} as const;
