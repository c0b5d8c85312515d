// The generated part of docs/hosts.md.

const EFFECT_NAMES = { refusal: 'refusal', input: 'rewrite', output: 'replaced result', env: 'shell variables' };
const nameOf = (effect) => EFFECT_NAMES[effect] ?? effect;
const list = (gaps) => gaps.map(({ message }) => `- ${message}`).join('\n');

export function describeHosts({ HOSTS, GAPS_OF_ALL, STAND_INS, lackedEffects, nativeEventsOf }, events, table) {
  const names = events.map(({ event }) => event);
  const isBridged = (event) => HOSTS.some((host) => nativeEventsOf(host, event).length > 0);
  const eventCell = (host, event) => {
    const natives = nativeEventsOf(host, event).map(([name]) => `\`${name}\``);
    if (natives.length === 0) return 'Never fires';
    const lacked = lackedEffects(host, event).map(nameOf);
    return natives.join(', ') + (lacked.length > 0 ? `; no ${lacked.join(', ')}` : '');
  };
  const tools = [...new Set(HOSTS.flatMap((host) => Object.values(host.tools).flatMap(({ becomes }) => becomes)))];
  const toolCell = (host, tool) =>
    Object.entries(host.tools)
      .flatMap(([name, { becomes }]) => (becomes.includes(tool) ? `\`${name}\`` : []))
      .join(', ');
  const byHost = (heading, rows, cell) =>
    table(
      [heading, ...HOSTS.map(({ title, testedWith }) => `${title} ${testedWith}`)],
      rows.map((row) => [row, ...HOSTS.map((host) => cell(host, row))]),
    );

  return [
    '### Events and effects',
    "Each cell has the agent's own event, and the effects that a hook has in Claude Code but not there.",
    byHost('Event', names.filter(isBridged), eventCell),
    `None of them has an event for ${names.filter((event) => !isBridged(event)).join(', ')}.`,
    table(
      ['With no', 'The bridge sees to it that'],
      Object.entries(STAND_INS).map(([effect, standIn]) => [nameOf(effect), standIn]),
    ),
    '### Tools',
    'An MCP tool is `mcp__SERVER__TOOL`. Any other tool passes under its own name, and a matcher may use the names on the right too.',
    byHost('Hooks see', tools, toolCell),
    '### In every agent',
    list(GAPS_OF_ALL),
    ...HOSTS.flatMap(({ title, gaps }) => [`### In ${title}`, list(gaps)]),
  ].join('\n\n');
}
