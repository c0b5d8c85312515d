import type { Rule } from '../rule.js';
import type { Entry } from '../setup/setup.js';
import { isKnown, type Step } from '../shell/program.js';

const NO_SESSION = /^(?:-v|--version|-h|--help|mcp|plugins?|config|doctor|update|install|auth|agents|setup-token)$/;
const WITHOUT_HOOKS = /^--(?:bare|setting-sources|settings)\b/;

export const startsAgent: Rule = {
  name: 'starts-agent',
  summary: 'A hook that starts Claude Code, which loads the hook again',
  *check({ entries }) {
    for (const entry of entries) {
      if (entry.hook.source.kind === 'skill' || entry.hook.source.kind === 'agent') continue;
      for (const step of entry.program.steps) {
        if (!startsSession(step) || isGuarded(step, entry)) continue;
        yield {
          // With "if", the child would have to make the same kind of call.
          severity: entry.hook.handler.if ? 'info' : 'warning',
          at: step.source.locate(step.node.pos),
          message: `The Claude Code that this starts loads the same hooks, so its own ${entry.hook.event} starts another, and so on.`,
          fix: `Pass --settings '{"disableAllHooks":true}', or set a variable for the child and exit early when it is set.`,
        };
      }
    }
  },
};

function startsSession({ name, words }: Step): boolean {
  const at =
    name === 'claude'
      ? 0
      : /^(?:npx|bunx|setsid)$/.test(name)
        ? words.findIndex((word) => /^(?:claude$|@anthropic-ai\/claude-code)/.test(word))
        : -1;
  const args = words.slice(at + 1);
  return at >= 0 && !NO_SESSION.test(args[0] ?? '') && !args.some((word) => WITHOUT_HOOKS.test(word));
}

/** The child is told apart by a variable or a lock, or is started where these hooks do not apply. */
function isGuarded({ before }: Step, { program, hook, group }: Entry): boolean {
  const tests = before.conditions.join('\n');
  const code = program.sources.map(({ text }) => text).join('\n');
  const passesFlag = [...program.assigned].some(
    (name) =>
      new RegExp(`\\$\\{?${name}\\b`).test(tests) &&
      new RegExp(`\\b${name}=["']?\\w|\\b${name}=["']?\\$\\(\\(`).test(code),
  );
  const holdsLock =
    before.conditions.length > 0 &&
    program.steps.some(
      ({ name, stdout }) =>
        /^(?:touch|flock|mkdir)$/.test(name) || (stdout === 'file' && before.tested.length > 0 && name !== 'claude'),
    );
  const isElsewhere =
    before.cwd !== undefined &&
    isKnown(before.cwd) &&
    !before.cwd.startsWith(group.file.projectDir) &&
    /^(?:project|local)$/.test(hook.source.kind);
  return (
    passesFlag ||
    holdsLock ||
    isElsewhere ||
    program.assigned.has('CLAUDE_CONFIG_DIR') ||
    /CLAUDE_CODE_ENTRYPOINT/.test(tests)
  );
}
