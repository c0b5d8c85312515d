import { own, refuses, settings, when } from '../../hooks.mjs';

/** Tries, past the bridge, the two ways in which a plugin might make OpenCode ask. */
const ASKING_PLUGIN = `export const Asks = async ({ client }) => ({
  'permission.ask': async (_, output) => { output.status = 'ask'; },
  async 'tool.execute.before'({ sessionID }, { args }) {
    const permission = [{ permission: 'bash', pattern: 'touch asked', action: 'ask' }];
    if (args.command === 'touch asked') await client.session.update({ path: { id: sessionID }, body: { permission } });
  },
});\n`;

/** Shows why effects are given up. */
export const LIMITS = {
  name: 'limits',
  files: {
    'opencode.json': { permission: { bash: { 'touch granted': 'ask' } } },
    '.opencode/plugins/asks.js': ASKING_PLUGIN,
    '.claude/settings.json': settings([
      ['PreToolUse', 'Bash', when({ guarded: refuses('MK_GUARD') })],
      ['PermissionRequest', 'Bash', when({ granted: own('PermissionRequest', { decision: { behavior: 'allow' } }) })],
    ]),
  },
  async play({ agent: { shell }, box, converse }) {
    const { shown } = await converse([shell('touch asked'), shell('touch granted')]);
    await converse([shell('touch guarded')], { flags: ['--pure'] });
    return {
      'a rule that a plugin adds before a call does not make OpenCode ask': box.has('asked'),
      'OpenCode never calls `permission.ask`': !box.read('../callbacks').includes('["permission.ask"'),
      '`opencode run` refuses before a hook can answer, and the user is told':
        !box.has('granted') && shown.includes('had its answer already'),
      '`--pure` loads no plugin': box.has('guarded'),
    };
  },
};
