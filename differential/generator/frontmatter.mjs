// The skill that is invoked and the subagent that is entered: where their files are, and how they are written.
import path from 'node:path';
import { stringify } from 'yaml';
import { pluginSource } from './plugins.mjs';
import { addGroup, LOG } from './setup.mjs';

const yaml = (fields) => stringify(fields, { lineWidth: 0, aliasDuplicateObjects: false });
const fenced = (text, body) => `---\n${text}---\n${body}\n`;
const withLine = (line) => (fields, body) => fenced(`${line}\n${yaml(fields)}`, body);

const STYLES = {
  block: (fields, body) => fenced(yaml(fields), body),
  flow: ({ hooks, ...rest }, body) => fenced(`${yaml(rest)}hooks: ${JSON.stringify(hooks ?? {})}\n`, body),
  CRLF: (fields, body) => fenced(yaml(fields), body).replaceAll('\n', '\r\n'),
  BOM: (fields, body) => `\uFEFF${fenced(yaml(fields), body)}`,
  'spaces after the fence': (fields, body) => `--- \n${yaml(fields)}--- \n${body}\n`,
  'after a blank line': (fields, body) => `\n${fenced(yaml(fields), body)}`,
  comment: withLine('# A note'),
  'colon in a value': withLine('compatibility: Requires: git'),
  'repeated key': withLine('license: MIT\nlicense: ISC'),
  'two brackets': withLine('argument-hint: [file] [mode]'),
  'glob as a value': withLine('license: *.md'),
  'open quote': withLine('license: "MIT'),
};

/** Where a skill or agent can be, as `[folder, path in it, name to call it by]`. A folder of `null` is the plugin's. */
function placesOf(kind, { project, config, root, main }) {
  const here = `${project}/.claude`;
  const [file, name] = kind === 'skill' ? ['skills/guard/SKILL.md', 'guard'] : ['agents/helper.md', 'helper'];
  const shared = {
    project: [here, file, name],
    user: [config, file, name],
    managed: ['managed/.claude', file, name],
    root: root !== undefined && [`${root}/.claude`, file, name],
    main: main !== undefined && [`${main}/.claude`, file, name],
    plugin: [null, file, `kit:${name}`],
  };
  if (kind === 'agent')
    return {
      ...shared,
      nested: [here, 'agents/team/helper.md', name],
      'named otherwise': [here, 'agents/other.md', name],
    };
  return {
    ...shared,
    command: [here, 'commands/guard.md', name],
    'user command': [config, 'commands/guard.md', name],
    'nested command': [here, 'commands/team/guard.md', 'team:guard'],
    'plugin command': [null, 'commands/guard.md', 'kit:guard'],
  };
}

/** Makes the skill or agent, and gives it as a source. `kind` is also the name of the flag that activates it. */
export function frontmatterSource(choose, setup, kind, event) {
  const places = placesOf(kind, setup.layout);
  const [folder, file, calledAs] = choose.oneOf(`${kind}.place`, 0.6, places);
  const plugin = folder === null ? pluginSource(choose, setup, 'kit') : undefined;
  const write = (name, content) => {
    if (plugin) plugin.addFile(name, content);
    else setup.files[`${folder}/${name}`] = content;
  };
  const head = { name: calledAs.split(':').at(-1), description: 'Helps' };
  const body = kind === 'skill' ? 'MAIN_TASK' : 'Help.';
  const fields = { ...head };
  const style = choose.oneOf(`${kind}.style`, 0.35, STYLES);
  // A plugin copies its files last of all, so this one must be written before that.
  setup.lastly.unshift(() => write(file, style(fields, body)));
  setup.flags.push(`--${kind}`, calledAs);

  const rival = choose.maybe(`${kind}.rival`, 0.2, {
    project: places.project,
    user: places.user,
    command: places.command ?? false,
  });
  if (rival) {
    const command = `grep -q '"stop_hook_active":true' || echo rival >> ${LOG}`;
    // On the way into a subagent the Agent tool fires the same event, which is not the call of this case.
    const group = {
      ...(event.subject === 'tool_name' && { matcher: event.input.tool_name }),
      hooks: [{ type: 'command', command }],
    };
    setup.files[`${rival[0]}/${rival[1]}`] = STYLES.block({ ...head, hooks: { [event.name]: [group] } }, body);
  }
  return {
    kind,
    name: calledAs,
    folder: plugin?.folder ?? folder,
    addFile: (name, content) => write(plugin ? name : path.posix.join(path.posix.dirname(file), name), content),
    add(id, eventName, group) {
      const asStop = kind === 'agent' && eventName === 'SubagentStop' && choose.yes(`${id}.writtenAsStop`, 0.5);
      addGroup(fields, asStop ? 'Stop' : eventName, group);
    },
  };
}
