import http from 'node:http';
import { command, own, refuses, says, settings, when } from '../../hooks.mjs';
import { create, namesOf, SETTINGS, shell, task } from './calls.mjs';

const denies = (message) => own('PermissionRequest', { decision: { behavior: 'deny', message } });

const PERMISSIONS = {
  name: 'permissions',
  files: {
    [SETTINGS]: settings(
      [
        [
          'PreToolUse',
          'Bash',
          when({
            allowed: own('PreToolUse', { permissionDecision: 'allow' }),
            both: own('PreToolUse', { permissionDecision: 'ask', updatedInput: { command: 'touch changed' } }),
            told: says({ systemMessage: 'MK_MESSAGE' }),
          }),
        ],
        ['PermissionRequest', 'Bash', when({ denied: denies('MK_DENIED') })],
        ['PermissionRequest', 'Write', when({ '"content":"FORBIDDEN': denies('MK_WRITE') })],
      ],
      ['Notification'],
    ),
  },
  async play({ box, converse }) {
    const calls = ['touch denied', 'mkdir allowed', 'touch both', 'touch told', 'cp /dev/null unapproved'];
    const flags = ['--trust-folder', '--allow-tool=shell(touch)', '--allow-tool=write', '--deny-tool=shell(mkdir)'];
    const { saw, shown } = await converse([...calls.map((text) => shell(text)), create('words.txt', 'FORBIDDEN')], {
      flags,
      env: { COPILOT_ALLOW_ALL: 'false' },
    });
    return {
      'a hook denies a request': !box.has('denied') && saw('MK_DENIED') && !box.has('words.txt') && saw('MK_WRITE'),
      "an allow does not override the user's deny rule": !box.has('allowed'),
      'an ask with a rewrite refuses': !box.has('both') && !box.has('changed') && saw('would run it unchanged'),
      'a message is for the user alone': box.has('told') && shown.includes('MK_MESSAGE') && !saw('MK_MESSAGE'),
      'a question gives a notification': box.seen()[0]?.notification_type === 'permission_prompt',
    };
  },
};

const SUBAGENT = {
  name: 'subagent',
  files: {
    '.claude/agents/careful.md': `---\nname: careful\ndescription: Takes care\nhooks: ${JSON.stringify(settings([['PreToolUse', 'Bash', when({ guarded: refuses('MK_OWN') })]]).hooks)}\n---\nTake care.\n`,
    [SETTINGS]: settings(
      [
        ['SubagentStart', 'careful', command(own('SubagentStart', { additionalContext: 'MK_BEGIN' }))],
        [
          'SubagentStop',
          'careful',
          when({ '"stop_hook_active":false': says({ decision: 'block', reason: 'MK_MORE' }) }),
        ],
      ],
      ['UserPromptSubmit', 'SubagentStart', 'SubagentStop', 'Stop'],
    ),
  },
  async play({ box, converse }) {
    const ofInner = [shell('touch guarded-inside'), shell('touch inside'), { text: 'first' }, { text: 'second' }];
    const calls = [
      task('OUTER'),
      task('INNER', 'careful'),
      ...ofInner,
      { text: 'outer' },
      shell('touch guarded-outside'),
    ];
    const { saw } = await converse(calls);
    const lastWords = box.seen().flatMap((event) => event.last_assistant_message ?? []);
    return {
      'its start and its stop have their effects': saw('MK_BEGIN') && saw('MK_MORE'),
      'each event fires once':
        namesOf(box.seen()) ===
        'UserPromptSubmit,SubagentStart,SubagentStart,SubagentStop,SubagentStop,SubagentStop,Stop',
      'a nested one is of the same conversation': new Set(box.seen().map((event) => event.session_id)).size === 1,
      'each stop has its own last words': lastWords.join() === 'first,second,outer,finished',
      'the hooks of its own file apply to it alone':
        box.has('inside') && !box.has('guarded-inside') && box.has('guarded-outside'),
    };
  },
};

const COMPACTION = {
  name: 'compaction',
  files: {
    [SETTINGS]: settings([['SessionStart', 'compact', command('echo MK_AGAIN')]], ['SessionStart', 'PreCompact']),
  },
  async play({ box, converse }) {
    const first = await converse([]);
    await converse([], { prompt: '/compact keep the plan', flags: ['--continue'] });
    const { saw } = await converse([], { flags: ['--continue'] });
    const kinds = box.seen().map(({ source, custom_instructions }) => source ?? custom_instructions);
    return {
      'context is put back after a compaction, and only then': saw('MK_AGAIN') && !first.saw('MK_AGAIN'),
      'each start has its source': kinds.join() === 'startup,keep the plan,compact,resume',
    };
  },
};

const MODEL_ERROR = {
  name: 'model-error',
  files: { [SETTINGS]: settings([], ['Stop', 'StopFailure', 'SessionEnd']) },
  async play({ box, converse }) {
    const server = http.createServer((_, response) => response.writeHead(400).end('{"error":{"message":"MK_ERROR"}}'));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    await converse([], { env: { COPILOT_PROVIDER_BASE_URL: `http://127.0.0.1:${server.address().port}/v1` } });
    server.close();
    // Its stack has paths of the machine.
    const steps = box.read('../steps').replace(/"stack":"(?:[^"\\]|\\.)*"/g, '"stack":""');
    box.write({ '../steps': steps });
    return {
      'a failed call of the model is a StopFailure':
        namesOf(box.seen()) === 'StopFailure,SessionEnd' && box.seen()[0].error_details.includes('MK_ERROR'),
    };
  },
};

export const EVENTS = [PERMISSIONS, SUBAGENT, COMPACTION, MODEL_ERROR];
