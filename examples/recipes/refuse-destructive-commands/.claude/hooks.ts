// Refuses git and rm commands that destroy work for good, and asks when it cannot tell.
import { ask, deny, isInside, on, type SimpleCommand, simpleCommands } from 'hookwright/sdk';

/** Whether one of these options is given. A single letter is also found in a cluster such as -fd. */
function has(args: string[], ...options: string[]): boolean {
  const given = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const inCluster = (arg: string, option: string) =>
    /^-\w+$/.test(arg) && /^-\w$/.test(option) && arg.includes(option.slice(1));
  return given.some((arg) => options.some((option) => arg === option || inCluster(arg, option)));
}

const isEverything = (path: string) => ['.', './', ':/', '*'].includes(path);
const DISCARDS = 'That discards every uncommitted change. Use git stash, or name the files.';

/** For each git subcommand, why these arguments are refused. The model reads it, so say what to do instead. */
const GIT: Record<string, (args: string[]) => string | false> = {
  push: (args) => {
    if (has(args, '--delete', '-d') || args.some((arg) => /^:./.test(arg)))
      return 'That deletes a branch that others may use. Leave it to the user.';
    const isForced = has(args, '--force', '-f', '--mirror') || args.some((arg) => arg.startsWith('+'));
    return isForced && 'A forced push can erase commits of others. Use --force-with-lease.';
  },
  reset: (args) => has(args, '--hard') && DISCARDS,
  checkout: (args) => (has(args, '--force', '-f') || args.some(isEverything)) && DISCARDS,
  switch: (args) => has(args, '--discard-changes', '--force', '-f') && DISCARDS,
  restore: (args) =>
    args.some(isEverything) && (!has(args, '--staged', '-S') || has(args, '--worktree', '-W')) && DISCARDS,
  clean: (args) =>
    has(args, '--force', '-f') &&
    !has(args, '--dry-run', '-n') &&
    'git clean deletes files that git cannot bring back. List them with -n, and remove those you mean by name.',
  branch: (args) =>
    (has(args, '-D') || (has(args, '--delete', '-d') && has(args, '--force', '-f'))) &&
    'That deletes a branch even if it is not merged. Use git branch -d.',
  stash: ([action]) => action === 'clear' && 'That drops every stash. Drop the one you mean.',
};

function objectionToGit({ args }: SimpleCommand): string | false {
  // git's own options come before the subcommand, and some take a value.
  const takesValue = ['-C', '-c', '--git-dir', '--work-tree'];
  const at = args.findIndex((arg, index) => !arg.startsWith('-') && !takesValue.includes(args[index - 1] ?? ''));
  return GIT[args[at] ?? '']?.(args.slice(at + 1)) ?? false;
}

export default [
  on('PreToolUse', { matcher: 'Bash', name: 'destructive git', onFailure: 'block' }, ({ tool_input }) => {
    const commands = simpleCommands(tool_input.command).filter(({ name }) => name === 'git');
    const objection = commands.map(objectionToGit).find(Boolean);
    return objection ? deny(objection) : undefined;
  }),

  on(
    'PreToolUse',
    { matcher: 'Bash', name: 'recursive rm', onFailure: 'block' },
    ({ tool_input }, { cwd, projectDir }) => {
      const commands = simpleCommands(tool_input.command);
      const removals = commands.filter(({ name, args }) => name === 'rm' && has(args, '--recursive', '-r', '-R'));
      const isPrecious = (target: string) => {
        // Emptying a folder is as final as removing it, and .* takes .git along.
        const path = target.replace(/^\$(HOME\b|\{HOME\})/, '~').replace(/(^|\/)\.?\*$/, '$1.');
        const isProject = isInside(projectDir, path, cwd);
        return isProject || !isInside(path, projectDir, cwd) || isInside(path, `${projectDir}/.git`, cwd);
      };

      // After a cd, a relative path no longer starts at cwd.
      const moves = commands.some(({ name }) => name === 'cd' || name === 'pushd');
      const targets = removals.flatMap(({ args }) => args).filter((arg) => !arg.startsWith('-'));
      const known = targets.filter((target) => !moves || /^[/~]|^\$\{?HOME/.test(target));
      const precious = known.find(isPrecious);
      if (precious)
        return deny(`rm -r ${precious} is refused. Remove only folders inside the project, and never .git.`);

      const isUnclear = known.length < targets.length || removals.some(({ uncertain }) => uncertain);
      return isUnclear ? ask('What this rm -r removes is not known until it runs.') : undefined;
    },
  ),
];
