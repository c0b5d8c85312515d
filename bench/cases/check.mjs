// `check` reads 30 scripts in four languages, of about 100 lines each.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { duration, race, report } from '../measure.mjs';

const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const SCRIPTS = 30;
const rules = (script, write) => Array.from({ length: 12 }, (_, rule) => write(`rule_${script}_${rule}`)).join('\n');

const shell = (script) => `#!/usr/bin/env bash
set -euo pipefail
line=$(jq -r '.tool_input.command // empty')
${rules(
  script,
  (name) => `${name}() {
  if printf '%s' "$1" | grep -qE '^${name}'; then
    echo "Use another command than ${name}" >&2
    exit 2
  fi
}
${name} "$line"
`,
)}`;

const python = (script) => `#!/usr/bin/env python3
import json, re, sys
line = json.load(sys.stdin).get("tool_input", {}).get("command", "")
${rules(
  script,
  (name) => `def ${name}(text):
    if re.search(r"^${name}", text):
        reply = {"decision": "block", "reason": f"Use another command than {text}"}
        print(json.dumps(reply))
        sys.exit(0)

${name}(line)
`,
)}`;

const javaScript = (runner, type) => (script) =>
  `#!/usr/bin/env ${runner}
import { readFileSync } from 'node:fs';
const line${type} = JSON.parse(readFileSync(0, 'utf8')).tool_input?.command ?? '';
${rules(
  script,
  (name) => `function ${name}(text${type}) {
  if (/^${name}/.test(text)) {
    console.error(\`Use another command than \${text}\`);
    process.exit(2);
  }
}
${name}(line);
`,
)}`;

const LANGUAGES = Object.entries({
  sh: shell,
  py: python,
  mjs: javaScript('node', ''),
  ts: javaScript('bun', ': string'),
});

fs.mkdirSync('project/.claude', { recursive: true });
const hooks = Array.from({ length: SCRIPTS }, (_, script) => {
  const [extension, write] = LANGUAGES[script % LANGUAGES.length];
  // Each has one mistake, so that the result shows that all were read.
  const text = write(script).replace(/tool_input/, 'toolInput');
  fs.writeFileSync(`project/guard-${script}.${extension}`, text, { mode: 0o755 });
  return { type: 'command', command: `"$CLAUDE_PROJECT_DIR"/guard-${script}.${extension}` };
});
fs.writeFileSync(
  'project/.claude/settings.json',
  JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } }),
);
fs.writeFileSync('empty.mjs', '');

const node = (...args) => spawnSync(process.execPath, args, { cwd: 'project', encoding: 'utf8' });
const { stdout } = node(cli, 'check', '--json');
const found = JSON.parse(stdout).diagnostics.filter(({ rule }) => rule === 'absent-field');
if (found.length !== SCRIPTS) throw new Error(`A wrong result: ${stdout}`);

const { empty, check } = await race(
  { empty: () => node('../empty.mjs'), check: () => node(cli, 'check') },
  { rounds: 20 },
);
report(`check of ${SCRIPTS} scripts`, check / empty, { atMost: 10 }, `${duration(check)} against ${duration(empty)}`);
