// `check` reads 30 scripts in four languages. The target is for guards of 25 lines, and longer ones are shown too.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { duration, race, report } from '../measure.mjs';

const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const SCRIPTS = 30;
const rules = (names, write) => names.map(write).join('\n');

const shell = (names) => `#!/usr/bin/env bash
set -euo pipefail
line=$(jq -r '.tool_input.command // empty')
${rules(
  names,
  (name) => `${name}() {
  if printf '%s' "$1" | grep -qE '^${name}'; then
    echo "Use another command than ${name}" >&2
    exit 2
  fi
}
${name} "$line"
`,
)}`;

const python = (names) => `#!/usr/bin/env python3
import json, re, sys
line = json.load(sys.stdin).get("tool_input", {}).get("command", "")
${rules(
  names,
  (name) => `def ${name}(text):
    if re.search(r"^${name}", text):
        reply = {"decision": "block", "reason": f"Use another command than {text}"}
        print(json.dumps(reply))
        sys.exit(0)

${name}(line)
`,
)}`;

const javaScript = (runner, type) => (names) =>
  `#!/usr/bin/env ${runner}
import { readFileSync } from 'node:fs';
const line${type} = JSON.parse(readFileSync(0, 'utf8')).tool_input?.command ?? '';
${rules(
  names,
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

const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });

function writeProject(folder, rulesEach) {
  fs.mkdirSync(`${folder}/.claude`, { recursive: true });
  const hooks = Array.from({ length: SCRIPTS }, (_, script) => {
    const [extension, write] = LANGUAGES[script % LANGUAGES.length];
    const names = Array.from({ length: rulesEach }, (_, rule) => `rule_${script}_${rule}`);
    // Each has one mistake, so that the result shows that all were read.
    fs.writeFileSync(`${folder}/guard-${script}.${extension}`, write(names).replace(/tool_input/, 'toolInput'), {
      mode: 0o755,
    });
    return { type: 'command', command: `"$CLAUDE_PROJECT_DIR"/guard-${script}.${extension}` };
  });
  fs.writeFileSync(
    `${folder}/.claude/settings.json`,
    JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } }),
  );

  const { stdout } = node(folder, cli, 'check', '--json');
  const found = JSON.parse(stdout).diagnostics.filter(({ rule }) => rule === 'absent-field');
  if (found.length !== SCRIPTS) throw new Error(`A wrong result: ${stdout}`);
  return () => node(folder, cli, 'check');
}

fs.writeFileSync('empty.mjs', '');
const { empty, short, long } = await race(
  { empty: () => node('.', 'empty.mjs'), short: writeProject('short', 3), long: writeProject('long', 12) },
  { rounds: 20 },
);
report(`check of ${SCRIPTS} scripts`, short / empty, { atMost: 10 }, `${duration(short)} against ${duration(empty)}`);
console.log(`      with 100 lines each: ${(long / empty).toFixed(1)} times (${duration(long)})`);
