// The soak's project. The tool name of an event picks a hook that misbehaves in one way, beside a guard that does not.
import fs from 'node:fs';
import path from 'node:path';

const DENY = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'forbidden' };

/** `weight` is how often it is chosen, `status` how its run must end, and `rule` what must then be reported. */
export const BEHAVIOURS = {
  quiet: { weight: 30, command: 'true', status: 'ok' },
  crash: { weight: 10, command: 'kill -KILL $$', status: 'failed', rule: 'signal' },
  fail: { weight: 10, command: 'echo broken >&2; exit 1', status: 'failed', rule: 'exit-code' },
  hang: { weight: 3, command: 'sleep 600', timeout: 0.1, status: 'failed', rule: 'timeout' },
  ignoreTerm: { weight: 3, command: `trap '' TERM; sleep 600`, timeout: 0.1, status: 'failed', rule: 'timeout' },
  fork: {
    weight: 3,
    command: `sleep 600 & (trap '' TERM; sleep 600) & wait`,
    timeout: 0.1,
    status: 'failed',
    rule: 'timeout',
  },
  holdPipes: { weight: 5, command: 'sleep 0.2 & exit 0', status: 'ok' },
  flood: { weight: 0.2, command: 'yes | head -c 17000000', status: 'ok', rule: 'output-truncated' },
  closeStdin: { weight: 10, command: 'exec <&-; sleep 0.01', status: 'ok', mayBeLarge: true },
  garbage: { weight: 10, command: `printf '{\\377\\000 "decision": }'`, status: 'failed' },
  background: { weight: 5, command: 'sleep 0.05', async: true, status: 'background' },
};

/** Each run notes its event's id, so that a second run would show. */
const GUARD = `read -r event; id=\${event#*'"tool_use_id":"'}; echo "\${id%%'"'*}" >> guard.log
case $event in *forbidden-by-exit*) echo forbidden >&2; exit 2;;
*forbidden-by-json*) echo '${JSON.stringify({ hookSpecificOutput: DENY })}';; esac`;

/** `generation` changes the guard's text, so that a reload has something to take in. */
export function writeSettings(projectDir, generation) {
  const guard = { type: 'command', command: `${GUARD} # ${generation}`, onFailure: 'block' };
  const groups = Object.entries(BEHAVIOURS).map(([matcher, { command, timeout, async }]) => ({
    matcher,
    hooks: [{ type: 'command', command, timeout, async }],
  }));
  fs.mkdirSync(path.join(projectDir, '.claude'), { recursive: true });
  const settings = { hooks: { PreToolUse: [{ hooks: [guard] }, ...groups] } };
  fs.writeFileSync(path.join(projectDir, '.claude', 'settings.json'), JSON.stringify(settings));
}
