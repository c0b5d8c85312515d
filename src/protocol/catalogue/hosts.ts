export const HOSTS = {
  'bridge-forgets': 'What must last between the events of a conversation cannot be saved or read',
  'consent-needed': '`install --host` has a question, and nobody said yes',
  'host-lacks-effect': 'Another agent cannot do something that a hook may ask for',
  'host-lacks-event': 'Another agent has no such event, so the hook never runs there',
  'host-lacks-tool': 'Another agent has none of the tools that a matcher names, so the hook never runs there',
  'host-not-wired': 'The wiring of another agent is missing or out of date',
  'host-switched-off': 'A setting of another agent keeps the bridge from running',
} as const;
