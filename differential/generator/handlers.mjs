// One handler of each type, with the script, route or server that stands behind it.
import { addMcpServer } from './mcp.mjs';
import { chooseBody, chooseVerdict } from './replies.mjs';
import { absolute, LOG } from './setup.mjs';

/** A blocked Stop fires again, and the product is shown the first firing alone. */
const REPEAT = '"stop_hook_active":true';
const SKIP_REPEAT = `grep -q '${REPEAT}' && exit 0`;
const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

const PROBES = {
  folders: 'project=$CLAUDE_PROJECT_DIR pwd=$(pwd -P)',
  plugin: 'root=$(printenv CLAUDE_PLUGIN_ROOT) data=$(printenv CLAUDE_PLUGIN_DATA) who=$CLAUDE_PLUGIN_OPTION_WHO',
  'marks of Claude Code': 'cc=$CLAUDECODE child=$CLAUDE_CODE_CHILD_SESSION session=${CLAUDE_CODE_SESSION_ID:+set}',
  'env file': 'envfile=${CLAUDE_ENV_FILE:+set}',
  credentials: 'key=${ANTHROPIC_API_KEY:+set} config=$CLAUDE_CONFIG_DIR',
};

function chooseEnding(choose, { id, n }) {
  const complain = `echo MK_ERR${n} >&2`;
  const endings = {
    'exit 0': '',
    'exit 2': `${complain}\nexit 2`,
    'exit 1': `${complain}\nexit 1`,
    'silent exit 2': 'exit 2',
    'exit 0 with stderr': complain,
    'exit 127': `${complain}\nexit 127`,
    signal: 'kill -TERM $$',
    'too slow': 'sleep 8',
    'missing file': `echo MK_ERR${n}: No such file or directory >&2\nexit 2`,
    'child left behind': 'sleep 3 &',
  };
  const weights = {
    'exit 0': 62,
    'exit 2': 18,
    'exit 1': 9,
    'silent exit 2': 3,
    'exit 0 with stderr': 3,
    'exit 127': 2,
    signal: 2,
    'too slow': 1,
    'missing file': 1.5,
    'child left behind': 1,
  };
  return endings[choose.weighted(`${id}.ending`, weights)];
}

function chooseForm(choose, setup, { id, source, event }, lines) {
  const { project } = setup.layout;
  const name = `${id}.sh`;
  const script = (folder, head = '#!/bin/sh\n') => {
    setup.files[`${folder}/${name}`] = `${head}${lines}\n`;
    return absolute(`${folder}/${name}`);
  };
  const firstTimeOnly = event.repeats ? `${SKIP_REPEAT}\n` : '';
  const inProject = (handler) => () => script(project) && handler;
  const inSource = (handler) =>
    source.folder !== undefined && (() => source.addFile(name, `#!/bin/sh\n${lines}\n`) ?? handler);
  return choose.oneOf(`${id}.form`, 0.45, {
    inline: () => ({ command: lines }),
    script: () => ({ command: script('hooks') }),
    'with a shell': () => ({ command: lines, shell: 'bash' }),
    arguments: () => ({ command: 'sh', args: ['-c', lines] }),
    'no arguments': () => ({ command: script('hooks'), args: [] }),
    'project variable': inProject({ command: `"$CLAUDE_PROJECT_DIR"/${name}` }),
    'bare project placeholder': inProject({ command: `\${CLAUDE_PROJECT_DIR}/${name}` }),
    'project placeholder in arguments': inProject({ command: 'sh', args: [`\${CLAUDE_PROJECT_DIR}/${name}`] }),
    relative: inProject({ command: `./${name}` }),
    tilde: () => script('home') && { command: `~/${name}` },
    'root placeholder': inSource({ command: `"\${CLAUDE_PLUGIN_ROOT}/${name}"` }),
    'root placeholder in arguments': inSource({ command: 'sh', args: [`\${CLAUDE_PLUGIN_ROOT}/${name}`] }),
    'root placeholder beside the script': () => ({ command: `${script('hooks')} "\${CLAUDE_PLUGIN_ROOT}"` }),
    'option in arguments':
      source.kind === 'plugin' &&
      (() => ({ command: 'sh', args: ['-c', `${firstTimeOnly}echo "${id} got $0" >> ${LOG}`, '${user_config.who}'] })),
    'not executable': () => ({ command: script('hooks', '') }),
    missing: () => ({ command: absolute(`hooks/${name}`) }),
    'missing program': () => ({ command: absolute(`hooks/${name}`), args: [] }),
  })();
}

function command(choose, setup, hook) {
  const { id, n, event } = hook;
  // What a background hook prints arrives at no fixed time, so it prints nothing.
  const background = choose.maybe(`${id}.background`, 0.05, { async: { async: true }, rewake: { asyncRewake: true } });
  const isSilent = event.isSilent || background;
  const body = isSilent ? '' : chooseBody(choose, id, event.name, n);
  const ending = isSilent ? background?.async && 'exit 2' : chooseEnding(choose, hook);
  const probe = choose.maybe(`${id}.probe`, 0.3, PROBES);
  const variable = setup.variable && `${setup.variable}=$(printenv ${setup.variable} || echo unset)`;
  const lines = [
    event.repeats && SKIP_REPEAT,
    `echo "${[id, variable, probe].filter(Boolean).join(' ')}" >> ${LOG}`,
    body && `printf '%s\\n' ${quoted(body)}`,
    ending,
  ];
  // Claude Code quotes a command in its messages, so no marker may stand whole in one.
  const script = lines.filter(Boolean).join('\n').replaceAll('MK_', "MK_''");
  const form = chooseForm(choose, setup, hook, script);
  return { type: 'command', ...form, ...background, ...(ending === 'sleep 8' && { timeout: 1 }) };
}

function http(choose, setup, { id, n, event }) {
  const route = event.isSilent ? {} : { body: chooseBody(choose, id, event.name, n) };
  if (!event.isSilent)
    Object.assign(
      route,
      choose.maybe(`${id}.status`, 0.2, { 201: { status: 201 }, 403: { status: 403 }, 500: { status: 500 } }),
    );
  if (event.repeats) route.unless = REPEAT;
  const name = setup.variable ?? 'MINE';
  const headers = choose.maybe(`${id}.header`, setup.variable ? 0.9 : 0.2, {
    allowed: { headers: { 'X-Mine': `[$${name}]` }, allowedEnvVars: [name] },
    'in braces': { headers: { 'X-Mine': `[\${${name}}]` }, allowedEnvVars: [name] },
    'not allowed': { headers: { 'X-Mine': `[$${name}]` } },
  });
  if (headers) route.logHeaders = ['x-mine'];
  setup.http[`/${id}`] = route;
  return { type: 'http', url: `{{HTTP}}/${id}`, ...headers };
}

function mcpTool(choose, setup, { id, n, event, source }) {
  const content = [{ type: 'text', text: event.isSilent ? '' : chooseBody(choose, id, event.name, n) }];
  const result = choose.oneOf(`${id}.result`, 0.2, {
    text: { content },
    error: { content, isError: true },
    'two texts': { content: [...content, { type: 'text', text: 'more' }] },
    'no content': { content: [] },
  });
  const server = addMcpServer(choose, setup, { id, source, result });
  const input = choose.maybe(`${id}.input`, 0.4, {
    fields: { event: '${hook_event_name}', command: 'is ${tool_input.command}' },
    nested: { list: ['${hook_event_name}', 1], missing: '${nothing.here}' },
  });
  const again = event.repeats && { again: '${stop_hook_active}' };
  return { type: 'mcp_tool', server, tool: 'say', ...((input || again) && { input: { ...input, ...again } }) };
}

const askModel =
  (type) =>
  (choose, setup, { id, n }) => {
    setup.keys.verdict = chooseVerdict(choose, id, n);
    return {
      type,
      prompt: choose.oneOf(`${id}.prompt`, 0.3, {
        'with the event': 'HOOK_QUESTION $ARGUMENTS',
        alone: 'HOOK_QUESTION',
      }),
      ...choose.maybe(`${id}.modelField`, 0.35, {
        continueOnBlock: { continueOnBlock: true },
        model: { model: 'haiku' },
      }),
    };
  };

const TYPES = { command, http, mcp_tool: mcpTool, prompt: askModel('prompt'), agent: askModel('agent') };

export function chooseHandler(choose, setup, hook) {
  const { id, event } = hook;
  // The scripted model has one verdict, for which two hooks would race.
  const mayAsk = setup.keys.verdict === undefined && !event.isSilent;
  const type = choose.weighted(`${id}.type`, {
    command: 74,
    http: 13,
    mcp_tool: 6,
    prompt: mayAsk && 4,
    agent: mayAsk && 3,
  });
  return {
    ...choose.maybe(`${id}.field`, 0.2, {
      timeout: { timeout: 30 },
      'fractional timeout': { timeout: 20.5 },
      status: { statusMessage: 'Checking' },
      once: { once: true },
      'not async': { async: false },
      unknown: { description: 'A guard' },
    }),
    ...TYPES[type](choose, setup, hook),
    ...choose.maybe(`${id}.onFailure`, 0.15, { block: { onFailure: 'block' } }),
  };
}
