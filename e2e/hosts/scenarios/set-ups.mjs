// The bridge in the places and states where guards get lost.
import fs from 'node:fs';
import { REPO } from '../box.mjs';
import { command, own, refuses, settings, when } from '../hooks.mjs';

const SETTINGS = '.claude/settings.json';
const GUARD = when({ guarded: refuses('MK_GUARD'), counted: 'echo once >> {{ROOT}}/count' });
const GUARDED = { [SETTINGS]: settings([['PreToolUse', 'Bash', GUARD]]) };

const STOCK_GUARDS = {
  name: 'stock-guards',
  files: {
    '.env': 'KEY=MK_KEY\n',
    '.claude/hooks.ts': `import { destructiveCommands, protectedPaths, secretFiles } from 'hookwright/guards';
export default [destructiveCommands({ also: ['touch banned'] }), secretFiles(), protectedPaths(['db/**'])];\n`,
  },
  async play({ agent: { shell, write, read }, box, converse }) {
    const at = (file) => `${box.project}/${file}`;
    const calls = [shell('touch plain'), shell('touch banned'), shell('cat .env'), write(at('db/schema.sql'), 'x')];
    const { saw } = await converse(read ? [...calls, read(at('.env'))] : calls);
    return {
      'a command is refused, and ordinary work is not': box.has('plain') && !box.has('banned'),
      'a secret stays unread': !saw('MK_KEY'),
      'a protected path stays unwritten': !box.has('db/schema.sql'),
    };
  },
};

const LATER = {
  name: 'later',
  files: {},
  async play({ agent: { shell }, box, converse }) {
    const late = when({ first: `sleep 1; ${own('PostToolUse', { additionalContext: 'MK_LATE' })}` }, { async: true });
    box.write({
      [SETTINGS]: settings([
        ['PreToolUse', 'Bash', GUARD],
        ['PostToolUse', 'Bash', late],
      ]),
    });
    const { saw } = await converse(
      ['touch guarded', 'touch counted', 'touch first', 'sleep 4', 'true'].map((text) => shell(text)),
    );
    return {
      'a hook that is added after the install runs': !box.has('guarded') && saw('MK_GUARD'),
      'it runs once, or the user is told to install again':
        box.read('../count') === 'once\n' || saw('hookwright install'),
      'a background hook outlives its event, and is heard later': saw('MK_LATE'),
    };
  },
};

const UNTRUSTED = {
  name: 'untrusted',
  files: {
    [SETTINGS]: settings([['SessionStart', undefined, command('[ -n "$COPILOT_CLI" ] || touch {{ROOT}}/ran')]]),
    '../home/.claude/settings.json': GUARDED[SETTINGS],
  },
  async play({ agent: { name, shell }, box, converse }) {
    fs.rmSync(`${box.home}/.local/state/hookwright`, { recursive: true });
    const { wasTold } = await converse([shell('touch plain'), shell('touch guarded')]);
    return {
      "the bridge runs none of the project's hooks": box.has('plain') && !box.has('../ran'),
      "the user's own still run": !box.has('guarded'),
      'the user is told how to trust the folder': wasTold(`hookwright install --host ${name}`),
    };
  },
};

const BROKEN = {
  name: 'broken',
  files: {
    [SETTINGS]: settings([
      ['PreToolUse', 'Write', command('true', { onFailure: 'block' })],
      ['PreToolUse', 'Bash', command('true')],
    ]),
  },
  async play({ agent: { shell, write }, box, converse }) {
    // A package whose bridge crashes takes the place of the real one.
    fs.rmSync(`${box.project}/node_modules/hookwright`);
    box.write({ 'node_modules/hookwright/dist/bridge.js': 'throw new Error("MK_BROKEN");' });
    const { wasTold } = await converse([shell('touch plain'), write(`${box.project}/closed`, 'x')]);
    return {
      'a guard that fails closed stays closed': !box.has('closed'),
      'all else goes ahead, with a message': box.has('plain') && wasTold('MK_BROKEN'),
    };
  },
};

const WORKTREE = {
  name: 'worktree',
  files: GUARDED,
  async play({ agent: { shell }, box, converse }) {
    box.git('add', '-A');
    box.git('commit', '-qm', 'Wire the hooks');
    box.git('worktree', 'add', '-q', '../tree');
    fs.symlinkSync(`${REPO}/dist/cli.js`, `${box.home}/hookwright`);
    const options = { cwd: `${box.root}/tree`, env: { PATH: `${box.env.PATH}:${box.home}` } };
    await converse([shell('touch guarded'), shell('touch counted')], options);
    return {
      'a guard holds in a worktree, and runs once':
        box.has('../tree/counted') && !box.has('../tree/guarded') && box.read('../count') === 'once\n',
    };
  },
};

const USER_WIRING = {
  name: 'user-wiring',
  files: { ...GUARDED, 'sub/file': '' },
  async play({ agent: { name, shell }, box, converse }) {
    box.cli('install', '--host', name, '--scope', 'user', '--yes');
    const calls = [shell('touch guarded'), shell('touch counted')];
    await converse(calls);
    const once = box.read('../count');
    await converse(calls, { cwd: `${box.project}/sub` });
    return {
      "beside the project's wiring each hook runs once": once === 'once\n' && !box.has('guarded'),
      'a guard holds when the agent starts in a subfolder': box.has('sub/counted') && !box.has('sub/guarded'),
    };
  },
};

const TRACE = {
  name: 'trace',
  files: GUARDED,
  async play({ agent: { name, title, shell, write }, box, converse }) {
    box.cli('trace', 'install');
    box.cli('install', '--host', name, '--yes');
    await converse([shell('touch guarded'), shell('touch plain'), write(`${box.project}/made.txt`, 'x')]);
    const { conversations } = JSON.parse(box.cli('trace', 'list', '--json'));
    const { host, spans, changes } = JSON.parse(box.cli('trace', 'show', '--json'));
    const summary = (kind) =>
      spans
        .filter((span) => span.kind === kind)
        .map(({ status }) => status)
        .join();
    return {
      'there is one trace, which names the agent': conversations.length === 1 && host === title,
      'it has the turn, the calls and each run of a hook':
        summary('turn') === 'ok' && summary('tool') === 'blocked,ok,ok' && summary('hook') === 'blocked,ok',
      'it has the file that was changed': changes[0]?.files.join() === `${box.project}/made.txt`,
    };
  },
};

export const SET_UPS = [STOCK_GUARDS, LATER, UNTRUSTED, BROKEN, WORKTREE, USER_WIRING, TRACE].map((scenario) => ({
  ...scenario,
  isRecorded: false,
}));
