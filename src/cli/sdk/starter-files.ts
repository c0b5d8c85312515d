/** What `init` writes into `.claude/`, by name. */
export const STARTER_FILES: Readonly<Record<string, string>> = {
  'hooks.ts': `import { deny, on, simpleCommands } from 'hookwright/sdk';

// Handlers run in the order written. Try them with \`hookwright test\`, and wire them in with \`hookwright install\`.
export default [
  on('PreToolUse', { name: 'no forced push', matcher: 'Bash', onFailure: 'block' }, ({ tool_input }) => {
    for (const { name, args } of simpleCommands(tool_input.command)) {
      const forces = args.some((arg) => arg === '--force' || /^-[a-z]*f|^\\+/.test(arg));
      if (name === 'git' && args.includes('push') && forces) {
        return deny('Do not force a push. If history must change, use --force-with-lease.');
      }
    }
  }),
];
`,
  'starter.hooks.yaml': `version: 1
scenarios:
  - name: refuses a forced push
    event: PreToolUse
    bash: git push --force
    expect:
      blocked: true
      model: force

  - name: looks inside bash -c
    event: PreToolUse
    bash: bash -c 'cd app && git push -f'
    expect:
      blocked: true

  - name: lets a plain push through
    event: PreToolUse
    bash: git push origin main
    expect:
      blocked: false
`,
};
