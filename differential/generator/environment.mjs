// One variable that is set at several levels and that every hook reports, and switches in the process's environment.
import { absolute } from './setup.mjs';

const VARIABLES = {
  MINE: 'MINE',
  lower_case: 'lower_case',
  CLAUDE_PROJECT_DIR: 'CLAUDE_PROJECT_DIR',
  CLAUDE_PLUGIN_ROOT: 'CLAUDE_PLUGIN_ROOT',
  CLAUDE_PLUGIN_OPTION_WHO: 'CLAUDE_PLUGIN_OPTION_WHO',
  OTEL_SERVICE_NAME: 'OTEL_SERVICE_NAME',
  GITHUB_TOKEN: 'GITHUB_TOKEN',
  NO_COLOR: 'NO_COLOR',
  XDG_CACHE_HOME: 'XDG_CACHE_HOME',
};

export function chooseVariable(choose, setup) {
  if (!choose.yes('env', 0.3)) return;
  const { root, main } = setup.layout;
  const name = choose.oneOf('env.name', 0.35, VARIABLES);
  setup.variable = name;
  if (choose.yes('env.process', 0.4)) setup.env[name] = 'process';
  const scopes = ['user', 'project', 'local', 'flag', 'managed', 'drop-in', root && 'root local', main && 'main local'];
  for (const scope of scopes.filter(Boolean)) {
    if (!choose.yes(`env.${scope}`, 0.25)) continue;
    const value = choose.oneOf(`env.${scope}.value`, 0.2, {
      text: scope,
      empty: '',
      number: 7,
      true: true,
      null: null,
      reference: '${HOME}/$HOME',
    });
    setup.extend(scope, 'env', { [name]: value });
  }
}

export function chooseSwitch(choose, setup, event) {
  const variables = choose.maybe('switch', 0.04, {
    'shell prefix': { CLAUDE_CODE_SHELL_PREFIX: absolute('wrap.sh') },
    'safe mode': !event.needsSkill && !event.needsServer && { CLAUDE_CODE_SAFE_MODE: '1' },
    'another shell': { SHELL: '/bin/bash' },
  });
  if (!variables) return;
  if (variables.CLAUDE_CODE_SHELL_PREFIX) {
    // The Bash tool goes through the prefix too, so the prefix only leaves a mark for hooks to report.
    setup.variable ??= 'WRAPPED';
    setup.files['wrap.sh'] = `#!/bin/sh\n${setup.variable}=wrapped exec bash -c "$1"\n`;
  }
  const scope = choose.weighted('switch.level', { process: 3, user: 1, project: 1 });
  if (scope === 'process') Object.assign(setup.env, variables);
  else setup.extend(scope, 'env', variables);
}
