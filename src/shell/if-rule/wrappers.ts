// Claude Code knows fewer wrappers and options than there are, and an `if` rule must see what it sees.
interface Wrapper {
  /** Options whose value is the next word. */
  valued?: string;
  /** Words between the options and the command. */
  operands?: number;
  /** Options with which it only describes the command. */
  inspecting?: string;
}

const WRAPPERS = new Map<string, Wrapper>([
  ['env', { valued: '-u --unset -C --chdir' }],
  ['sudo', { valued: '-u --user -g --group -C -D --chdir -h --host -p --prompt -r -t -T -U' }],
  ['timeout', { valued: '-s --signal -k --kill-after', operands: 1 }],
  ['time', { valued: '-f --format -o --output' }],
  ['nice', { valued: '-n --adjustment' }],
  ['nohup', {}],
  ['stdbuf', { valued: '-i -o -e' }],
  ['command', { inspecting: '-v -V' }],
  ['builtin', {}],
  ['exec', { valued: '-a' }],
  ['xargs', { valued: '-a -d -E -I -L -n -P -s --arg-file --delimiter --max-args --max-procs' }],
]);

/** The command that a wrapper such as `sudo -u root` runs, or undefined when `words` is not wrapped. */
export function unwrap(words: readonly string[]): string[] | undefined {
  const wrapper = WRAPPERS.get(words[0] ?? '');
  if (!wrapper) return undefined;
  let index = 1;
  for (let word = words[index]; word !== undefined && /^-|^\w+=/.test(word); word = words[index]) {
    if (wrapper.inspecting?.split(' ').includes(word)) return undefined;
    index += wrapper.valued?.split(' ').includes(word) ? 2 : 1;
    if (word === '--') break;
  }
  const inner = words.slice(index + (wrapper.operands ?? 0));
  return inner.length > 0 ? inner : undefined;
}

/** Shells, interpreters, launchers and builtins to which an argument may be code or the name of a variable. */
const TAKES_CODE = new Set(
  [
    'bash busybox csh dash fish ksh pwsh sh zsh awk node perl php python python3 ruby',
    'caffeinate chroot chrt doas find flock ionice ltrace nocorrect noglob nsenter parallel pkexec runuser script',
    'setsid strace su systemd-run taskset unshare valgrind watch',
    '. alias bind compgen complete declare enable eval export fc getopts hash jobs let local mapfile printf read',
    'readarray readonly set shopt source test trap typeset unset wait',
  ].flatMap((names) => names.split(' ')),
);

/** Whether an argument that is unknown until run time could make this program run anything. */
export function mayRunItsArguments(program: string): boolean {
  const name = program.slice(program.lastIndexOf('/') + 1);
  return WRAPPERS.has(name) || TAKES_CODE.has(name);
}
