// What a hook answers. Each marker ends in the hook's number, so that a case shows whose text went where.
import { absolute } from './setup.mjs';

function permissions(n, decisions) {
  const reason = (decision) => (decision === 'deny' ? `MK_WHY${n}` : `MK_NOTE${n}`);
  const entries = decisions.map((decision) => [
    decision,
    { permissionDecision: decision, permissionDecisionReason: reason(decision) },
  ]);
  return {
    ...Object.fromEntries(entries),
    'deny without a reason': { permissionDecision: 'deny' },
    misspelt: { permissionDecision: 'block' },
  };
}

/** The options for the event's own fields in `hookSpecificOutput`. */
function ownFields(event, n) {
  const updatedInput = { command: n === 1 ? 'touch rewritten' : 'touch rewritten2' };
  switch (event) {
    case 'PreToolUse':
    case 'PreSkillShellCommand':
      return {
        ...permissions(n, ['deny', 'allow', 'ask', 'defer']),
        rewrite: { updatedInput },
        'allow a rewrite': { permissionDecision: 'allow', updatedInput },
        'ask about a rewrite': { permissionDecision: 'ask', updatedInput },
      };
    case 'PreModelSwitch':
      return permissions(n, ['deny', 'allow', 'ask']);
    case 'PermissionRequest':
      return {
        deny: { decision: { behavior: 'deny', message: `MK_WHY${n}` } },
        allow: { decision: { behavior: 'allow' } },
        'allow a rewrite': { decision: { behavior: 'allow', updatedInput } },
        interrupt: { decision: { behavior: 'deny', message: `MK_WHY${n}`, interrupt: true } },
        'as on PreToolUse': { permissionDecision: 'deny' },
      };
    case 'PermissionDenied':
      return { retry: { retry: true }, 'no retry': { retry: false } };
    case 'PostToolUse':
      return {
        output: { updatedToolOutput: { stdout: `MK_NEW${n}`, stderr: '', interrupted: false } },
        'MCP output': { updatedMCPToolOutput: `MK_NEW${n}` },
      };
    case 'UserPromptSubmit':
    case 'SessionStart':
      return { title: { sessionTitle: 'A title' }, 'mistyped title': { sessionTitle: 3 } };
    case 'MessageDisplay':
      return { display: { displayContent: `shown ${n}` }, 'display nothing': { displayContent: '' } };
    case 'Elicitation':
    case 'ElicitationResult':
      return {
        accept: { action: 'accept', content: { name: `hook ${n}` } },
        'accept without content': { action: 'accept' },
        decline: { action: 'decline' },
        cancel: { action: 'cancel' },
        'content alone': { content: { name: `hook ${n}` } },
      };
    case 'WorktreeCreate':
      return { path: { worktreePath: absolute('tree2') } };
    default:
      return { "another event's": { permissionDecision: 'deny' } };
  }
}

function chooseJson(choose, id, event, n) {
  const own = choose.maybe(`${id}.own`, 0.6, ownFields(event, n));
  const context = choose.maybe(`${id}.context`, 0.4, { text: `MK_CTX${n}` });
  const specific = (own || context) && {
    hookEventName: choose.oneOf(`${id}.eventName`, 0.06, {
      right: event,
      missing: undefined,
      wrong: event === 'Stop' ? 'Setup' : 'Stop',
    }),
    ...own,
    additionalContext: context,
  };
  return {
    ...choose.maybe(`${id}.decision`, 0.3, {
      block: { decision: 'block', reason: `MK_BLOCK${n}` },
      'block without a reason': { decision: 'block' },
      approve: { decision: 'approve', reason: `MK_NOTE${n}` },
    }),
    ...choose.maybe(`${id}.continue`, 0.15, {
      halt: { continue: false, stopReason: `MK_STOP${n}` },
      'halt without a reason': { continue: false },
      'go on': { continue: true, stopReason: `MK_STOP${n}` },
    }),
    ...choose.maybe(`${id}.message`, 0.25, { text: { systemMessage: `MK_SYS${n}` } }),
    ...choose.maybe(`${id}.oddity`, 0.12, {
      'unknown key': { comment: `MK_EXTRA${n}` },
      quiet: { suppressOutput: true },
      'null field': { stopReason: null },
      'mistyped field': { continue: 'false' },
      'unknown decision': { decision: 'deny' },
      'context at the top': { additionalContext: `MK_TOP${n}` },
    }),
    hookSpecificOutput: specific,
  };
}

const SHAPES = {
  compact: (json) => JSON.stringify(json),
  indented: (json) => `\n${JSON.stringify(json, null, 2)}\n`,
  'after a BOM': (json) => `\uFEFF${JSON.stringify(json)}`,
  'after a banner': (json) => `Welcome\n${JSON.stringify(json)}`,
  'before a farewell': (json) => `${JSON.stringify(json)}\nDone`,
  twice: (json) => `${JSON.stringify(json)}\n${JSON.stringify(json)}`,
  'cut off': (json) => JSON.stringify(json).slice(0, -1),
  'trailing comma': (json) => JSON.stringify(json).replace(/}$/, ',}'),
  'in a list': (json) => JSON.stringify([json]),
};

/** The text of stdout, an HTTP body or an MCP result. */
export function chooseBody(choose, id, event, n) {
  const isWorktree = event === 'WorktreeCreate';
  const kind = choose.weighted(`${id}.body`, {
    empty: 25,
    json: isWorktree ? 15 : 62,
    text: 13,
    path: isWorktree && 100,
  });
  if (kind === 'empty') return '';
  if (kind === 'text') return `MK_OUT${n}`;
  if (kind === 'path') return absolute(n === 1 ? 'tree' : 'tree2');
  return choose.oneOf(`${id}.shape`, 0.15, SHAPES)(chooseJson(choose, id, event, n));
}

export function chooseVerdict(choose, id, n) {
  const no = { ok: false, reason: `MK_WHY${n}` };
  return choose.oneOf(`${id}.verdict`, 0.6, {
    no,
    ok: { ok: true },
    'ok with a reason': { ok: true, reason: `MK_NOTE${n}` },
    'no without a reason': { ok: false },
    impossible: { ...no, impossible: true },
    'wrong shape': { decision: 'block' },
    prose: 'I think not.',
    fenced: `\`\`\`json\n${JSON.stringify(no)}\n\`\`\``,
  });
}
