// The rules about what becomes of a hook's answer.
import { expect, test } from 'vitest';
import { own } from '../../support/sandbox.js';
import { describeRule, diagnosticsIn, node, on, post, pre, python, RUN_GUARD, script, withGuard } from '../support.js';

const REFUSE = '{ echo "Not here" >&2; exit 2; }';
const LINE = 'line=$(jq -r .tool_input.command)\n';
const LOAD = 'import json, re, sys\nline = json.load(sys.stdin)["tool_input"]["command"]\n';
const READ = 'import fs from "node:fs";\nconst line = JSON.parse(fs.readFileSync(0, "utf8")).tool_input.command;\n';
const ALLOW = JSON.stringify(own('PreToolUse', { permissionDecision: 'allow' }));
const ANSWER =
  'def answer(decision):\n    print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": "a"}}))\n    sys.exit(0)\n';
const afterTool = { event: 'PostToolUse' };

describeRule('exit-1', {
  wrong: [
    script(
      `${LINE}bad=0\nfor word in a b; do [[ $line == *$word* ]] && bad=1; done\n[ "$bad" = 1 ] && { echo "Nicht erlaubt" >&2; exit 1; }\nexit 0`,
    ),
    script(`main() { grep -q rm && return 1; return 0; }\nmain "$@"`),
    pre('[ "$(git branch --show-current)" = main ] && { echo "Crie um ramo" >&2; exit 1; }; exit 0'),
    python(
      `${LOAD}def main():\n    found = [p for p in ("a", "b") if re.search(p, line)]\n    if found:\n        print("禁止です", file=sys.stderr)\n        return 1\n    return 0\nif __name__ == "__main__":\n    sys.exit(main())`,
    ),
    python(
      `${LOAD}problems = []\nif "rm" in line:\n    problems.append("rm")\nsys.exit(1 if len(problems) > 0 else 0)`,
    ),
    python(`${LOAD}if line.startswith("sudo"):\n    raise RuntimeError("Interdit")`),
    node(`${READ}if ([/a/, /b/].some((form) => form.test(line))) process.exitCode = 1;`),
    node(
      'import { execSync } from "node:child_process";\ntry { execSync("npm test"); } catch { console.error("Тесты упали"); process.exit(1); }',
    ),
  ],
  sound: [
    python(`${LOAD}if not line:\n    print("Blocked", file=sys.stderr)\n    sys.exit(1)`),
    python('import json, sys\nif json.load(sys.stdin)["tool_name"] != "Bash":\n    sys.exit(1)'),
    node(
      `${READ}async function main() { if (line.includes("a")) throw new Error("no"); }\nmain().catch((error) => { console.error(error); process.exit(2); });`,
    ),
    script(
      'for name in python3 python; do command -v $name >/dev/null && exec $name -V >&2; done\necho "Forbidden" >&2\nexit 1',
    ),
  ],
});

describeRule('exit-swallowed', {
  wrong: [
    script(`trap 'exit 0' EXIT\n${LINE}[[ $line == *sudo* ]] && ${REFUSE}`),
    pre(`${RUN_GUARD} | tee -a log`),
    pre(`${RUN_GUARD}; exit 0`),
    pre(`${RUN_GUARD} &`),
    pre(`${RUN_GUARD} || echo failed >> log`),
    pre(`out=$(${RUN_GUARD}); date >> log`),
    pre(`jq -r .tool_input.command | xargs sh -c 'case $1 in rm) exit 2;; esac' _`),
    script(`jq -r .tool_input.command | while read -r line; do [[ $line == rm* ]] && ${REFUSE}; done\nexit 0`),
    script(
      `bad=0\njq -r .tool_input.command | while read -r line; do [[ $line == rm* ]] && bad=1; done\n[ $bad = 1 ] && ${REFUSE}\nexit 0`,
    ),
    python(`${LOAD}try:\n    if "rm" in line:\n        sys.exit(2)\nexcept:\n    pass`),
    python(`${LOAD}try:\n    if "rm" in line:\n        sys.exit(2)\nfinally:\n    sys.exit(0)`),
    python(`${LOAD}def main():\n    if "rm" in line:\n        return 2\n    return 0\nmain()`),
    node(`${READ}if (line.includes("rm")) process.exitCode = 2;\nprocess.exit(0);`),
    pre('go run "$CLAUDE_PROJECT_DIR"/guard.go', { files: { 'project/guard.go': 'func main() { os.Exit(2) }' } }),
  ],
  sound: [
    script(`trap 'exit 0' ERR\n${LINE}if [[ $line == *sudo* ]]; then ${REFUSE}; fi`),

    pre(`${RUN_GUARD}; code=$?; date >> log; exit $code`),
    pre(`${RUN_GUARD} || exit $?; date >> log`),
    pre(`${RUN_GUARD} && date >> log`),
    pre(`if ! ${RUN_GUARD}; then exit 2; fi`),
    script(`set -e\n${RUN_GUARD}\ndate >> log`),
    script(`set -o pipefail\n${RUN_GUARD} | tee -a log`),
    script(`${RUN_GUARD} | tee -a log\nexit "\${PIPESTATUS[0]}"`),
    python(`${LOAD}try:\n    if "rm" in line:\n        sys.exit(2)\nexcept Exception:\n    pass`),
    python(`${LOAD}try:\n    if "rm" in line:\n        sys.exit(2)\nexcept SystemExit:\n    raise\nexcept:\n    pass`),
    node(`${READ}try { if (line.includes("rm")) process.exit(2); } catch {} finally { process.exit(0); }`),
    node(`${READ}if (line.includes("rm")) process.exitCode = 2;\nelse process.exit(0);`),
  ],
});

describeRule('ends-early', {
  wrong: [
    script(`set -e\nout=$(npm test 2>&1)\nif [ $? -ne 0 ]; then ${REFUSE}; fi`),
    script(`#!/bin/bash -e\nfiles=$(git diff --name-only | grep py)\n[ -z "$files" ] && exit 0\n${REFUSE}`),
    script(`set -euo pipefail\n${LINE}n=$(grep -o rm <<<"$line" | wc -l)\n[ "$n" -gt 1 ] && ${REFUSE}\nexit 0`),
    script(`set -e\nn=0\nif grep -q rm; then ((n++)); fi\n[ $n -gt 0 ] && ${REFUSE}\nexit 0`),
  ],
  sound: [
    script(`set -e\nset +e\nnpm test >&2\ncode=$?\nset -e\n[ $code = 0 ] || ${REFUSE}`),
    script(`set -e\n${LINE}n=$(grep -o rm <<<"$line" | wc -l)\n[ "$n" -gt 1 ] && ${REFUSE}\nexit 0`),
    script(`set -e\n${LINE}if grep -q v1 <<<"$line"; then\ntag=$(grep -o v1 <<<"$line")\n${REFUSE}\nfi`),
    script(`set -e\nrun() { npm test >&2\ncode=$?\nreturn $code; }\nrun || ${REFUSE}`),
  ],
});

describeRule('allow-by-default', {
  wrong: [
    script(`case $(jq -r .tool_input.command) in rm*) ${REFUSE};; *) echo '{"decision":"approve"}';; esac`),
    script(`cat >> log\necho '${ALLOW}'`),
    python(
      `${LOAD}${ANSWER}for form in ("a", "b"):\n    if re.search(form, line):\n        answer("deny")\nanswer("allow")`,
    ),
    python(
      `${LOAD}${ANSWER}def judge():\n    if "rm" in line:\n        return False, "rm"\n    return True, ""\nok, why = judge()\nanswer("allow" if ok else "deny")`,
    ),
    node(
      `${READ}let decision = "approve";\nif (/rm/.test(line)) decision = "block";\nconsole.log(JSON.stringify({ decision, reason: "a" }));`,
    ),
  ],
  sound: [
    pre(`echo '${ALLOW}'`),
    script(`${LINE}[[ $line == rm* ]] && ${REFUSE}\n[[ $line != ls* ]] && exit 0\necho '${ALLOW}'`),
    on('PreToolUse', `grep -q secret && ${REFUSE}; echo '${ALLOW}'`, { matcher: 'Read' }),
    python(
      `${LOAD}${ANSWER}def is_safe():\n    return any(line.startswith(word) for word in ("ls", "pwd"))\nif not is_safe():\n    answer("ask")\nanswer("allow")`,
    ),
    node(
      `${READ}let decision = "approve";\nif (/rm/.test(line)) decision = "block";\nif (decision !== "approve") console.log(JSON.stringify({ decision, reason: "a" }));`,
    ),
  ],
});

describeRule('unescaped-reply', {
  wrong: [
    script(
      `${LINE}deny() { printf '{"decision":"block","reason":"%s"}' "$1"; }\n[[ $line == rm* ]] && deny "Not: \${line:0:80}"`,
    ),
    script('out=$(npx eslint . 2>&1) || cat <<END\n{"decision": "block", "reason": "$out"}\nEND', afterTool),
    python(`${LOAD}print(f'{{"decision": "block", "reason": "{line}"}}')`),
    node(`${READ}console.log(\`{"decision":"block","reason":"\${line}"}\`);`),
  ],
  sound: [
    script(`${LINE}printf '{"decision":"block","reason":%s}' "$(jq -Rs . <<<"$line")"`),
    script(`${LINE}echo "{\\"systemMessage\\":\\"\${line//\\"/}\\"}"`),
    script('echo "{\\"systemMessage\\":\\"$(jq -r .tool_name)\\"}"'),
    python(`${LOAD}print(json.dumps({"decision": "block", "reason": f"Not: {line}"}))`),
  ],
});

const onCreate = { event: 'WorktreeCreate' };

describeRule('no-worktree-path', {
  wrong: [
    on('WorktreeCreate', 'git worktree add "../$(jq -r .name)"'),
    script('dir=../$(jq -r .name)\ngit worktree add "$dir" >&2\necho "$dir"\necho "All done"', onCreate),
    python('import sys\nopen("log", "a").write(sys.stdin.read())', onCreate),
    on('WorktreeCreate', { command: 'make-worktree', async: true }),
  ],
  sound: [
    script('dir=../$(jq -r .name)\ngit worktree add "$dir"\necho "$dir"', onCreate),
    on('WorktreeCreate', ['cat >> log', 'make-worktree']),
    node('import fs from "node:fs";\nconsole.log(fs.mkdtempSync("/tmp/tree-"));', onCreate),
  ],
});

describeRule('stderr-unread', {
  wrong: [
    post('echo "Denk an die Tests" >&2'),
    pre(`grep -q rm && echo '{"decision":"block","reason":"no"}' >&2; exit 0`),
    python(`${LOAD}if "grep" in line:\n    print("请使用 rg 而不是 grep", file=sys.stderr)\nsys.exit(0)`),
    node(`${READ}if (/push/.test(line)) console.error("Review the changes first");`),
  ],
  sound: [
    script(
      'file=$(jq -r .tool_input.file_path)\nif [[ $file == *.md ]]; then echo "Skipping this file" >&2; exit 0; fi\nprettier -w "$file" >&2',
      afterTool,
    ),
    script(
      'file=$(jq -r .tool_input.file_path)\nif [[ $file == *.js ]]; then echo "Formatting this file" >&2; prettier -w "$file" >&2; fi',
      afterTool,
    ),
    python(
      `${LOAD}bad = False\nif "rm" in line:\n    print("Not this way", file=sys.stderr)\n    bad = True\nsys.exit(2 if bad else 0)`,
    ),
    python(
      'import json, sys\ntry:\n    json.load(sys.stdin)\nexcept ValueError:\n    print("The input is broken", file=sys.stderr)',
    ),
  ],
});

describeRule('stdout-unread', {
  wrong: [
    python(`${LOAD}if "grep" in line:\n    print("Prefer rg here")`),
    node('console.log("Run the tests now");', afterTool),
  ],
  sound: [python('import subprocess\nprint("Formatting the files")\nsubprocess.run(["black", "."])', afterTool)],
});

describeRule('stray-text', {
  wrong: [python(`${LOAD}${ANSWER}print("Checking")\nif "rm" in line:\n    answer("deny")`)],
  sound: [python(`${LOAD}${ANSWER}if "rm" in line:\n    answer("deny")\nif "mv" in line:\n    answer("ask")`)],
});

const findings = (files) => diagnosticsIn(withGuard(files));

test.each(['echo "x', 'python3 "$CLAUDE_PROJECT_DIR"/absent.py', 'cat <<< a'])(
  '%s blocks every call, but not from the background',
  async (command) => {
    expect(await findings(pre(command))).toMatchObject([
      { severity: 'error', message: expect.stringContaining('blocks every') },
    ]);
    expect(await findings(pre({ command, async: true }))).toMatchObject([
      { message: expect.not.stringContaining('block') },
    ]);
  },
);

test('a branch for another system is no missing program', async () => {
  const files = script('case "$(uname)" in Darwin) no-such-notifier;; esac\n[[ $OSTYPE == msys ]] && no-such-shell');
  expect(await findings(files)).toEqual([]);
});

test('a message on Stop is not advised to become context', async () => {
  const found = await findings(on('Stop', ['echo "All is done"', 'echo "All is done" >&2']));
  expect(found.map(({ fix }) => fix)).toEqual(Array(2).fill(expect.stringContaining('systemMessage')));
});
