import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isBackground } from '../../protocol/handlers.js';
import { excerpt } from '../../protocol/text.js';
import { admits } from '../behaviour/overlap.js';
import { shown } from '../behaviour/prints.js';
import type { Rule } from '../rule.js';
import type { Entry } from '../setup/setup.js';

const RUNNER = /^(?:npx|pnpx|bunx|uvx|(?:pnpm|yarn) dlx|npm (?:exec|x)|bun x|pipx run|uv tool run)(?= )/;
const STAYS_LOCAL = /^--(?:no-install|no|offline|prefer-offline)$/;

export const packagePerCall: Rule = {
  name: 'package-per-call',
  summary: 'A package that is looked up on every tool call',
  *check({ entries }) {
    for (const entry of entries) {
      const { hook, group, program } = entry;
      if (!(group.facts.tool || group.facts.startsTurn) || isBackground(hook.handler)) continue;
      for (const { name, words, source, node, before } of program.steps) {
        const [runner] = RUNNER.exec([name, ...words.slice(1)].join(' ')) ?? [];
        const args = words.slice(runner?.split(' ').length);
        const at = args.findIndex((word) => !word.startsWith('-'));
        const [spec, options] = [args[at], args.slice(0, at)];
        if (!runner || !spec || options.some((word) => STAYS_LOCAL.test(word)) || isInstalled(spec, entry)) continue;
        // `npx prettier` may find the project's own copy once its packages are installed.
        const fetches =
          /.@/.test(spec) || options.some((word) => /^(?:-y|--yes)$/.test(word)) || / dlx|pipx/.test(runner);
        const isRare = hook.handler.if !== undefined || (before.conditions.length > 0 && !spec.endsWith('@latest'));
        const isEveryCall = group.facts.tool === true && admits(group, 'Read') && admits(group, 'Bash');
        yield {
          severity: !isRare && (fetches || isEveryCall) ? 'warning' : 'info',
          at: source.locate(node.pos),
          message: `${runner} resolves ${excerpt(shown(spec), 60)} each time the hook runs, perhaps over the network, and the agent waits for it on ${hook.event}.`,
          fix: 'Install the package, and run its program directly.',
        };
      }
    }
  },
};

function isInstalled(spec: string, { group }: Entry): boolean {
  const modules = join(group.file.projectDir, 'node_modules');
  return !/.@/.test(spec) && [join(modules, '.bin', spec), join(modules, spec)].some((path) => existsSync(path));
}
