import { own } from '../../support/sandbox.js';
import { describeRule, node, on, post, pre, python, script } from '../support.js';

const echo = (value) => `echo '${JSON.stringify(value)}'`;
const DENY = own('PreToolUse', { permissionDecision: 'deny', permissionDecisionReason: 'no' });
const REWRITE = (command) => echo(own('PreToolUse', { updatedInput: { command } }));
const ONCE = 'jq -e .stop_hook_active >/dev/null && exit 0';

describeRule('exit-1', {
  wrong: [
    pre('grep -q "rm -rf" && exit 1; exit 0'),
    pre('case "$(cat)" in *sudo*) echo "no sudo here" >&2; exit 1;; esac'),
    pre({ command: 'echo "Use pnpm instead" >&2; exit 1', if: 'Bash(npm *)' }),
    pre({ command: 'npm test >&2 || exit 1', if: 'Bash(git commit *)' }),
    pre('jq -r .tool_input.command | { read -r c; if [ "$c" = reboot ]; then exit 3; fi; }'),
    on('UserPromptSubmit', 'grep -qi password && { echo "Prompt rejected" >&2; exit 1; }; exit 0'),
    on('Stop', `${ONCE}; test -f done || { echo "Finish the list first" >&2; exit 1; }`),
    script('die() { echo "$1" >&2; exit 1; }\n[[ $(cat) =~ drop ]] && die "not allowed"\nexit 0'),
    script(
      'c=$(cat)\n[[ $c == *a* ]] && { echo "Gesperrt: a" >&2; exit 2; }\n[[ $c == *b* ]] && { echo "Gesperrt: b" >&2; exit 1; }\nexit 0',
    ),
    python('import sys\nif "rm" in sys.stdin.read():\n    print("Blocked: rm", file=sys.stderr)\n    sys.exit(1)'),
    python('import sys\nif "rm" in sys.stdin.read():\n    sys.exit("Blocked: rm")'),
    node(
      'import fs from "node:fs";\nif (/rm/.test(fs.readFileSync(0, "utf8"))) {\n  console.error("禁止");\n  process.exit(1);\n}',
    ),
  ],
  sound: [
    pre('command -v jq >/dev/null || { echo "jq is not installed" >&2; exit 1; }; jq . >> log'),
    pre('cd "$CLAUDE_PROJECT_DIR" || exit 1; cat >> log || exit 1'),
    pre({ command: 'grep -q secret && { echo BLOCKED >&2; exit 1; }; exit 0', onFailure: 'block' }),
    pre('grep -q sudo && { echo "⚠️ sudo is dangerous" >&2; exit 1; }; exit 0'),
    pre('(grep -q x || exit 1) || { echo no >&2; exit 2; }'),
    pre(`grep -q x && { ${echo(DENY)}; exit 1; }; exit 0`),
    pre('sh -c "grep -q x && exit 1; exit 0" || exit 2'),
    post('npm test >&2 || exit 1'),
    pre('[ -f blocked.txt ] || { echo "blocked.txt not found" >&2; exit 1; }'),
    python('import sys\ntry:\n    open("list")\nexcept OSError:\n    sys.exit("Error reading blocked patterns")'),
    node(
      'try { if (a) { console.error("Blocked"); process.exit(2); } } catch (error) { console.error("block-guard failed:", error); process.exit(1); }',
    ),
    on('SessionStart', 'grep -q x || exit 1'),
    on('WorktreeCreate', 'grep -q x && { echo refused >&2; exit 1; }; echo /tmp/a'),
    script(
      'f=$(jq -r .tool_input.file_path)\nif [ -z "$f" ]; then echo "no path" >&2; exit 1; fi\n[[ $f == *.env ]] && { echo no >&2; exit 2; }\nexit 0',
    ),
    python(
      'import json, sys\ntry:\n    json.load(sys.stdin)\nexcept ValueError:\n    print("Invalid JSON input", file=sys.stderr)\n    sys.exit(1)',
    ),
  ],
});

const REFUSES = 'if grep -q sudo; then echo "Blocked: sudo" >&2; exit 2; fi';
const HOOK = '"$CLAUDE_PROJECT_DIR"/hook.sh';

describeRule('exit-swallowed', {
  wrong: [
    script(REFUSES, { args: '|| true' }),
    script(REFUSES, { command: `[ -x ${HOOK} ] && ${HOOK} || exit 0` }),
    python('import sys\nif "rm" in sys.stdin.read():\n    print("Blocked: rm", file=sys.stderr)\n    sys.exit(2)', {
      args: '|| :',
    }),
  ],
  sound: [
    script(REFUSES, { command: `[ ! -f ${HOOK} ] || ${HOOK}` }),
    script(REFUSES, { args: '|| exit 2' }),
    script(REFUSES, { command: `date >> log || true; ${HOOK}` }),
    script(REFUSES, { args: '|| true', event: 'PostToolUse' }),
    script('cat >> log || { echo "cannot write the log" >&2; exit 2; }', { args: '|| true' }),
  ],
});

describeRule('reason-on-stdout', {
  wrong: [
    pre("grep -q x && { printf 'not here\\n'; exit 2; }; exit 0"),
    pre('grep -q x && echo "not here" && exit 2 || exit 0'),
    on('UserPromptSubmit', 'if grep -q x; then echo "no keys"; exit 2; fi'),
    pre('"$CLAUDE_PROJECT_DIR"/guard.sh 2>&1'),
    script('block() { echo "Blocked: $1"; exit 2; }\ngrep -q x && block x'),
    script('if grep -q x; then\ncat <<EOF\nNot this way.\nEOF\nexit 2\nfi'),
    script('echo "checking" >&2\nif grep -q x; then echo "Not this way"; exit 2; fi'),
    python('import sys\nif sys.stdin.read():\n    print("Not this way")\n    sys.exit(2)'),
    python('import sys\nif a:\n    print("odd", file=sys.stderr)\nif b:\n    print("Not this way")\n    sys.exit(2)'),
    node('if (process.env.STRICT) { console.log("Not this way"); process.exit(2); }'),
  ],
  sound: [
    pre('grep -q x && { echo no; echo really; exit 2; } >&2; exit 0'),
    pre('grep -q x && { >&2 echo no; exit 2; }; exit 0'),
    pre('grep -q x && { echo no | tee -a log 1>&2; exit 2; }; exit 0'),
    pre(`grep -q x && { ${echo(DENY)}; exit 2; }; exit 0`),
    script('exec 1>&2\nif grep -q x; then echo "not here"; exit 2; fi'),
    script('say() { echo "$@"; }\nif grep -q x; then say "not here" >&2; exit 2; fi'),
    script('why() { echo "not here"; }\nif grep -q x; then r=$(why); echo "$r" >&2; exit 2; fi'),
    python('import sys\nprint("no", file=sys.stderr)\nsys.exit(2)'),
    python('import sys\nsys.stdout = sys.stderr\nif a:\n    print("no")\n    sys.exit(2)'),
    python('import sys\nif len(sys.argv) < 2:\n    print("usage: hook.py MODE")\n    sys.exit(2)', { args: 'a' }),
    script('if [ $# -lt 1 ]; then echo "give a mode"; exit 2; fi', { args: 'strict' }),
  ],
});

describeRule('block-ignored', {
  wrong: [
    on('PermissionRequest', 'echo no >&2; exit 2'),
    on('Notification', {}),
    on('SessionStart', 'grep -q resume && { echo "Start anew" >&2; exit 2; }'),
    python('import sys\nsys.exit(2)', { event: 'PermissionRequest' }),
    on('PermissionRequest', { type: 'prompt', prompt: 'Is it safe?' }),
    pre(`grep -q sudo && ${echo({ continue: false, stopReason: 'no' })}; exit 0`),
    python('import json, sys\nif "sudo" in sys.stdin.read():\n    print(json.dumps({"continue": False}))'),
  ],
  sound: [
    pre(`grep -q sudo && ${echo({ ...DENY, continue: false })}; exit 0`),
    pre(`grep -q sudo && { ${echo({ continue: false })}; echo no >&2; exit 2; }; exit 0`),
    pre(`test -f STOP && ${echo({ continue: false, stopReason: 'paused' })}; exit 0`),
    post(`grep -q sudo && ${echo({ continue: false, stopReason: 'no' })}; exit 0`),
    on('PermissionRequest', echo(own('PermissionRequest', { decision: { behavior: 'deny', message: 'no' } }))),
    on('SessionStart', 'test -f .env || { echo "no .env yet" >&2; exit 2; }'),
    script('case "$(jq -r .hook_event_name)" in PreToolUse) echo no >&2; exit 2;; esac', { event: 'Notification' }),
    script('case "$1" in guard) echo no >&2; exit 2;; log) cat >> log;; esac', { event: 'Notification', args: 'log' }),
  ],
});

describeRule('async-guard', {
  wrong: [
    pre({ command: echo(DENY), async: true }),
    on('UserPromptSubmit', { async: true }),
    pre({ command: echo(DENY), asyncRewake: true }),
    python('import sys\nsys.exit(2)', { async: true }),
  ],
  sound: [
    post({ asyncRewake: true }),
    post({ async: true, asyncRewake: true }),
    pre({ async: false }),
    post({ command: echo({ systemMessage: 'done' }), async: true }),
  ],
});

describeRule('stdout-unread', {
  wrong: [
    pre("printf 'Prefer rg to grep\\n'"),
    on('Stop', 'echo "All tasks are complete"'),
    on('SubagentStart', 'cat "$CLAUDE_PROJECT_DIR"/rules.md'),
    on('PostCompact', 'echo "Re-read PLAN.md"'),
    post('prettier -w . >&2; grep -q schema && echo "Please check the formatting"'),
    on('SessionStart', { command: 'echo "The branch is main"', async: true }),
    script('grep -q migration && echo "The schema file changed"', { event: 'PostToolUse', name: 'hook' }),
    post('npm run typecheck 2>&1 | head -20'),
    post('npm test || true'),
    script('found=$(npm run lint 2>&1)\n[ $? = 0 ] || echo "$found"\nexit 0', { event: 'PostToolUse' }),
  ],
  sound: [
    post('npm run lint -- --fix || true'),
    post('npm run build || true'),
    post('npm test >&2 || exit 2'),
    post('npm test > report.txt; exit 0'),
    on('UserPromptSubmit', 'echo "Remember the tests"'),
    on('PreCompact', 'echo "Keep the plan"'),
    post('echo "Formatting the file"; prettier -w .'),
    post('echo "edited at $(date)" >> log'),
    post('echo "Remember the tests" | notify'),
    post('input=$(cat); echo "$input"'),
    on('Notification', "printf '\\a'"),
    on('Notification', "printf '\\033]0;%s\\007' 'Claude is waiting for you' > /dev/tty"),
  ],
});

describeRule('invalid-reply', {
  wrong: [
    python('print({"decision": "block", "reason": "no"})'),
    node('console.log({ decision: "block", reason: "no" });'),
    pre(echo({ permissionDecision: 'deny' })),
    pre(`jq -r '.tool_name // .toolName' | grep -q Bash && ${echo({ permissionDecision: 'deny' })}; exit 0`),
    pre(echo({ decision: 'deny', reason: 'no' })),
    pre(echo({ block: true, message: 'no' })),
    pre(echo(own('PostToolUse', { additionalContext: 'a' }))),
    pre(echo(own('PreToolUse', { permissionDecision: 'block' }))),
    on('PermissionRequest', echo(own('PermissionRequest', { permissionDecision: 'allow' }))),
    on('SessionEnd', echo(own('SessionEnd', { additionalContext: 'a' }))),
    on('SessionStart', 'printf \'{"additionalContext":"%s"}\\n\' "$(git status -s)"'),
    on('SessionStart', 'jq -n --arg c "$(ls)" \'{hookSpecificOutput: {additionalContext: $c}}\''),
    pre('echo "{\\"hookSpecificOutput\\":{\\"permissionDecision\\":\\"$D\\"}}"'),
    pre('echo {"decision":"block"}'),
    pre('echo "{"decision": "block"}"'),
    script(
      'cat <<EOF\n{\n  "hookSpecificOutput": { "permissionDecision": "deny", "permissionDecisionReason": $(date | jq -R .) }\n}\nEOF',
    ),
    script('out=\'{"additionalContext":"a"}\'\necho "$out"'),
    python('import json\nprint(json.dumps({"permissionDecision": "deny", "continue": True}))'),
    python('import json\noutput = {"permissionDecision": "deny"}\nprint(json.dumps(output))'),
    node('console.log(JSON.stringify({ hookSpecificOutput: { permissionDecision: "deny" } }));'),
  ],
  sound: [
    script(
      `in=$(cat)\nif [ -n "$(jq -r '.toolName // empty' <<<"$in")" ]; then ${echo({ permissionDecision: 'deny' })}; exit 0; fi\n[ "$(jq -r .tool_name <<<"$in")" = Bash ] && { echo no >&2; exit 2; }\nexit 0`,
    ),
    python('import sys\nprint({"decision": "block"}, file=sys.stderr)'),
    on('SessionStart', `echo "Answer in this form:"; ${echo({ status: 'ok' })}`),
    pre("echo '{}'"),
    pre(echo({ continue: true, suppressOutput: true })),
    pre(echo({ decision: 'block', reason: 'no' })),
    pre(`echo '{"tool":"x"}' >> log`),
    pre(`curl -d "$(echo '{"text":"x"}')" "$URL" >/dev/null`),
    pre(`echo '{"async":true}'; sleep 1`),
    pre('printf \'{"hookSpecificOutput":{"hookEventName":"%s","permissionDecision":"%s"}}\' "$E" "$D"'),
    pre("jq -c '{hookSpecificOutput: {hookEventName: .hook_event_name, updatedInput: (.tool_input + {timeout: 5})}}'"),
    pre("jq -c '{tool: .tool_name}' >> log"),
    pre(`printf '{"continue":%s}' "$GO"`),
    pre(`printf '{"systemMessage":'; date | jq -R .; printf '}'`),
    script('echo "{"\necho \'  "systemMessage": "a"\'\necho "}"'),
    on('SessionStart', echo({ branch: 'main' }).replace("'{", "'state: {")),
    python('import json, sys\nprint(json.dumps({"tool": 1}), file=sys.stderr)\njson.dump({"a": 1}, open("log", "w"))'),
    python(
      'import json\nout = {"hookSpecificOutput": {"permissionDecision": "ask"}}\nout["hookSpecificOutput"]["hookEventName"] = "PreToolUse"\nprint(json.dumps(out))',
    ),
    node('console.log(JSON.stringify({ hookSpecificOutput: { ...base, permissionDecision: "deny" } }));'),
  ],
});

describeRule('stray-text', {
  wrong: [
    pre(`echo "checking"; ${echo(DENY)}`),
    pre(`${echo(DENY)}; echo done`),
    pre(`${echo({ systemMessage: 'a' })}; ${echo(DENY)}`),
  ],
  sound: [
    pre(`echo checking >&2; ${echo(DENY)}`),
    pre(`jq -n '{systemMessage: "a"}' 2>/dev/null || ${echo({ systemMessage: 'b' })}`),
    pre(`grep -q x && ${echo(DENY)} || ${echo({ continue: true })}`),
    pre(`if grep -q x; then ${echo(DENY)}; exit 0; fi; ${echo({ continue: true })}`),
    script(
      `deny() { ${echo(DENY)}; exit 0; }\nc=$(cat)\n[[ $c == a* ]] && deny\n[[ $c == b* ]] && deny\n${echo({ continue: true })}`,
    ),
  ],
});

describeRule('stop-loop', {
  wrong: [
    on('Stop', echo({ decision: 'block', reason: 'more' })),
    on('SubagentStop', 'npm test >&2 || exit 2'),
    on('Stop', echo(own('Stop', { additionalContext: 'more' }))),
    script('# ignores stop_hook_active\necho more >&2\nexit 2', { event: 'Stop' }),
    python('import json\nprint(json.dumps({"decision": "block", "reason": "more"}))', { event: 'Stop' }),
  ],
  sound: [
    on('Stop', `${ONCE}; npm test >&2 || exit 2`),
    on('Stop', '[ -f /tmp/asked ] && exit 0; touch /tmp/asked; echo more >&2; exit 2'),
    on('Stop', 'test -f NOTES.md || { echo "Write NOTES.md" >&2; exit 2; }'),
    on('Stop', echo({ systemMessage: 'done' })),
    on('Stop', echo({ continue: false, stopReason: 'done' })),
    python('import json, sys\nif not json.load(sys.stdin)["stop_hook_active"]:\n    sys.exit(2)', { event: 'Stop' }),
  ],
});

describeRule('competing-rewrites', {
  wrong: [
    pre([REWRITE('a'), `grep -q x && ${REWRITE('b')}`]),
    {
      ...pre(REWRITE('a')),
      'home/.claude/settings.json': Object.values(pre(REWRITE('b'), { matcher: 'Bash|Edit' }))[0],
    },
  ],
  sound: [
    pre([
      { command: REWRITE('a'), if: 'Bash(npm *)' },
      { command: REWRITE('b'), if: 'Bash(git *)' },
    ]),
    pre([REWRITE('a'), echo(DENY)]),
    pre([REWRITE('a'), REWRITE('a')]),
    { ...pre(REWRITE('a')), 'home/.claude/settings.json': Object.values(pre(REWRITE('b'), { matcher: 'Edit' }))[0] },
  ],
});
