// Tool calls, and the matchers and `if` rules that are tried on them. Every command here is harmless.
import { absolute } from './setup.mjs';

const asTable = (texts) => Object.fromEntries(texts.map((text) => [text, text]));

const COMMANDS = asTable([
  'git status',
  'git',
  'git status --short',
  'git  status',
  'git -C . status',
  '"git" status',
  "git 'status'",
  'git st\\atus',
  '/usr/bin/git status',
  'gitk',
  'git log -1',
  'ls',
  'git status $DIR',
  'git status "$DIR"',
  'git $(echo status)',
  "git $DIR 'status'",
  'git status "in $(echo a)"',
  'git status $HOME',
  'git status > out',
  'git status 2>&1',
  'git status *.ts',
  'git status ~',
  'git status # ls',
  'echo git status',
  'git status {a,b}',
]);

const WRAPPERS = asTable([
  'A=1',
  'A=1 B="x y"',
  'env',
  'env A=1',
  'timeout 5',
  'timeout -k 1 5',
  'time',
  'nice',
  'nice -n 5',
  'nohup',
  'command',
  'builtin',
  'exec',
  'xargs',
  'xargs -r',
  'stdbuf -oL',
  '!',
]);

const SURROUNDINGS = asTable([
  'ls && %',
  '%; ls',
  'ls | %',
  'false || %',
  'ls\n%',
  '(%)',
  '{ %; }',
  'echo $(%)',
  'echo "$(%)"',
  'echo `%`',
  "echo '%'",
  "sh -c '%'",
  'if true; then %; fi',
  'for f in a; do %; done',
  'cd . && %',
  'X=$(%)',
  'cat <(%)',
  "cat <<'END'\n%\nEND",
  '% &',
  ' % ',
]);

const SHELL_RULES = [
  'Bash(git *)',
  'Bash(git:*)',
  'Bash(git*)',
  'Bash(git status)',
  'Bash(git status *)',
  'Bash(git status:*)',
  'Bash(* status)',
  'Bash(git * --short)',
  'Bash(*status*)',
  'Bash(git push *)',
  'Bash(ls *)',
  'Bash(ls)',
  'Bash(echo *)',
  'Bash(env *)',
  'Bash(timeout *)',
  'Bash(A=1 *)',
  "Bash(git 'status')",
  'Bash(ls && git status)',
  'Bash( git *)',
  'Bash(GIT *)',
];

const PATHS = asTable([
  'src/a.ts',
  'a.ts',
  'src/deep/a.tsx',
  'lib/src/a.ts',
  '.env',
  'src/.env.local',
  'SRC/A.TS',
  'my notes/é.md',
  'src/[id].ts',
]);

const PATH_PATTERNS = [
  '*.ts',
  '**/*.ts',
  'src/**',
  'src/*',
  'src',
  'src/',
  '/src/**',
  './src/**',
  '**/src/**',
  '.env',
  '.env*',
  '*.{ts,tsx}',
  'a.t?',
  '[ab].ts',
  '!*.md',
  '**',
  '~/**',
  `/${absolute('**/a.ts')}`,
  '../**',
  'my notes/*',
  'src/[id].ts',
];

function chooseCommand(choose) {
  const command = choose.oneOf('call.command', 0.6, COMMANDS);
  const wrapper = choose.maybe('call.wrapper', 0.35, WRAPPERS);
  const around = choose.maybe('call.around', 0.5, SURROUNDINGS) ?? '%';
  return around.replace('%', () => (wrapper ? `${wrapper} ${command}` : command));
}

/** Another call than `touch original`. Only which hooks ran is observed of it. Gives the `if` rules that suit it. */
export function chooseCall(choose, setup, event) {
  const kind = choose.weighted('call', { touch: 68, shell: 18, Write: 7, Read: 5, WebFetch: 2 });
  if (kind === 'touch') return undefined;
  setup.keys.observe = 'ran';
  const call = (tool_name, tool_input) => Object.assign(event.input, { tool_name, tool_input });
  if (kind === 'shell') {
    call('Bash', { command: chooseCommand(choose) });
    return SHELL_RULES;
  }
  if (kind === 'WebFetch') {
    call(kind, { url: '{{HTTP}}/page', prompt: 'Read it.' });
    return [
      'WebFetch',
      'WebFetch(*)',
      'WebFetch(domain:127.0.0.1)',
      'WebFetch(domain:localhost)',
      'WebFetch({{HTTP}}/*)',
    ];
  }
  const file = `${setup.layout.project}/${choose.oneOf('call.path', 0.8, PATHS)}`;
  if (kind === 'Read') setup.files[file] = 'x';
  call(kind, { file_path: absolute(file), ...(kind === 'Write' && { content: 'x' }) });
  return [...PATH_PATTERNS.map((pattern) => `${kind}(${pattern})`), 'Edit(*.ts)', 'Edit'];
}

const GENERAL_RULES = [
  'Bash',
  'Bash(*)',
  'Bash()',
  'Bash(touch *)',
  'Bash(touch:*)',
  'Bash(touch original)',
  'Bash(sh *)',
  'Bash(git *)',
  'bash',
  'Bash(touch *',
  'Bash|Edit',
  'Edit',
  '*',
  '',
  ' Bash ',
  'Bash(command:touch *)',
];

export function chooseRule(choose, id, event) {
  if (event.rules) return choose.maybe(`${id}.if`, 0.85, asTable(event.rules));
  return choose.maybe(`${id}.if`, event.subject === 'tool_name' ? 0.15 : 0.02, asTable(GENERAL_RULES));
}

export function chooseMatcher(choose, id, event) {
  const subject = (event.input[event.subject] ?? 'anything').split('/').at(-1);
  // On the way into a subagent the Agent tool fires the same event, so a matcher must leave that call out.
  const mayMatchAll = !(event.inAgent && event.subject === 'tool_name');
  return choose.oneOf(`${id}.matcher`, 0.4, {
    absent: mayMatchAll && undefined,
    exact: subject,
    empty: mayMatchAll && '',
    star: mayMatchAll && '*',
    'any text': mayMatchAll && '.*',
    bars: `Other|${subject}`,
    'spaced bars': `Other | ${subject}`,
    commas: `Other, ${subject}`,
    'trailing bar': `${subject}|`,
    padded: ` ${subject} `,
    anchored: `^${subject}$`,
    'start as an expression': `^${subject.slice(0, 3)}`,
    'end as an expression': `.${subject.slice(2)}`,
    group: `(Other|${subject})`,
    glob: `${subject.slice(0, 3)}*`,
    part: subject.slice(0, 3),
    'upper case': subject.toUpperCase(),
    other: 'Other',
    'bad expression': `${subject}(`,
    'like a rule': `${subject}(touch *)`,
  });
}
