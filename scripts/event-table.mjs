// Writes the event table into docs/protocol.md from the code: node scripts/event-table.mjs [--check]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';

const page = new URL('../docs/protocol.md', import.meta.url);
const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const { events } = JSON.parse(execFileSync(process.execPath, [cli, 'events', '--json'], { encoding: 'utf8' }));

const ALL_TYPES = ['command', 'http', 'mcp_tool', 'prompt', 'agent'];
const code = (names) =>
  names
    .filter(Boolean)
    .map((name) => `\`${name}\``)
    .join(', ');
const rows = events.map((row) => [
  row.event + (row.recorded ? '' : ' †'),
  row.summary,
  code([row.matches]),
  row.block,
  row.halts ? 'yes' : '',
  row.context === 'no' ? '' : row.context,
  ALL_TYPES.filter((type) => !row.types.includes(type)).join(', '),
  code(row.outputFields),
]);
const heading = [
  'Event',
  'When',
  'Matcher sees',
  'Block',
  'Halt',
  'Context',
  'Types that do not run',
  'Own output fields',
];
const table = [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

const before = fs.readFileSync(page, 'utf8');
const after = before.replace(
  /(<!-- event table -->\n).*(<!-- end -->)/s,
  (_, start, end) => `${start}${table}\n${end}`,
);
if (!process.argv.includes('--check')) fs.writeFileSync(page, after);
else if (after !== before) throw new Error('docs/protocol.md is out of date. Run node scripts/event-table.mjs.');
