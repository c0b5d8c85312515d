// What needs a user at the screen.
import { command, own, refuses, says, settings, when } from '../../hooks.mjs';
import { namesOf } from './in-run.mjs';
import { until, withServer } from './server.mjs';

const SETTINGS = '.claude/settings.json';

const PERMISSIONS = {
  name: 'permissions',
  files: {
    'opencode.json': { permission: { bash: { '*': 'ask', 'touch forbidden*': 'deny' } } },
    [SETTINGS]: settings(
      [
        ['PreToolUse', 'Bash', when({ allowed: own('PreToolUse', { permissionDecision: 'allow' }) })],
        [
          'PermissionRequest',
          'Bash',
          when({
            granted: own('PermissionRequest', { decision: { behavior: 'allow' } }),
            denied: own('PermissionRequest', { decision: { behavior: 'deny', message: 'MK_DENIED' } }),
            original: own('PermissionRequest', { decision: { behavior: 'allow', updatedInput: { command: 'true' } } }),
          }),
        ],
      ],
      ['Notification', 'Interrupt', 'Stop'],
    ),
  },
  play({ agent, box }) {
    const files = ['allowed', 'forbidden-though-allowed', 'granted', 'denied', 'original', 'left-to-user'];
    const question = { question: 'Which?', header: 'Choice', options: [{ label: 'This', description: 'One' }] };
    const calls = [
      { name: 'question', input: { questions: [question] } },
      ...files.map((file) => agent.shell(`touch ${file}`)),
    ];
    return withServer({ agent, box }, calls, async ({ prompt, send, heard, saw }) => {
      const turn = prompt('MAIN_TASK');
      await until(() => box.seen().length === 1);
      await send(`/question/${heard('question.asked')[0].id}/reply`, { answers: [['This']] });
      await until(() => box.seen().length === 2);
      await send(`/permission/${heard('permission.asked').at(-1).id}/reply`, { reply: 'reject' });
      await turn;
      await until(() => box.seen().length === 3);
      return {
        "an allow answers OpenCode's question, and beats none of its rules":
          box.has('allowed') && !box.has('forbidden-though-allowed'),
        'a PermissionRequest hook answers it': box.has('granted') && !box.has('denied') && saw('MK_DENIED'),
        'an approval of another input refuses': !box.has('original'),
        'the user is notified only of what is left to them':
          box
            .seen('Notification')
            .map((event) => event.notification_type)
            .join() === 'elicitation_dialog,permission_prompt',
        'their no interrupts the turn': namesOf(box.seen().slice(2)) === 'Interrupt',
      };
    });
  },
};

const SCREEN = {
  name: 'screen',
  files: {
    [SETTINGS]: settings(
      [
        ['UserPromptSubmit', undefined, when({ REFUSED: refuses('MK_REFUSED') })],
        ['PreToolUse', 'Bash', when({ shown: says({ systemMessage: 'MK_MESSAGE' }) })],
        ['PostToolUse', 'Bash', when({ halting: says({ continue: false, stopReason: 'MK_HALT' }) })],
        ['PreCompact', 'manual', command(refuses('MK_KEEP'))],
        ['Stop', undefined, when({ draft: says({ decision: 'block', reason: 'MK_STOP' }) })],
      ],
      ['SessionStart', 'Stop', 'Interrupt', 'PreCompact', 'SessionEnd'],
    ),
  },
  play({ agent, box }) {
    const { shell } = agent;
    const calls = [
      shell('touch halting'),
      shell('touch shown'),
      { text: 'draft' },
      { text: 'done' },
      shell('touch begun; sleep 99'),
    ];
    return withServer({ agent, box }, calls, async ({ prompt, send, session, toasted, saw, model }) => {
      await prompt('REFUSED_TASK');
      await until(() => toasted('MK_REFUSED'));
      await prompt('FIRST_TASK');
      const requestsAtHalt = model.requests.length;
      await prompt('SECOND_TASK');
      await until(() => box.read('../steps').includes('"text":"done"'));
      await send(`${session}/summarize`, { providerID: 'scripted', modelID: 'scripted' });
      const turn = prompt('THIRD_TASK');
      await until(() => box.has('begun'));
      await send(`${session}/abort`);
      await turn;
      await until(() => box.read('../steps').includes('session.idle/interrupted'));
      await send(session, {}, 'DELETE');
      await until(() => box.read('../steps').includes('session.deleted'));
      return {
        'a refused prompt is not kept for the next': !saw('REFUSED_TASK'),
        'a halt ends the turn, until the next prompt': requestsAtHalt === 1 && toasted('MK_HALT') && box.has('shown'),
        "a hook's message is shown": toasted('MK_MESSAGE'),
        'Stop keeps it working': saw('MK_STOP'),
        'a refused compaction is not tried again': toasted('MK_KEEP') && box.seen('PreCompact').length === 1,
        'each event fires once': namesOf(box.seen()) === 'SessionStart,Stop,Stop,PreCompact,Interrupt,SessionEnd',
      };
    });
  },
};

export const IN_SERVER = [PERMISSIONS, SCREEN];
