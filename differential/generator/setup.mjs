// The set-up that the choices build, until it is written out as a case.

export const LOG = '"{{ROOT}}/ran"';
export const absolute = (name) => `{{ROOT}}/${name}`;

export class Setup {
  files = {};
  links = {};
  env = {};
  flags = [];
  http = {};
  /** More keys of the case, such as `observe` and `verdict`. */
  keys = {};
  /** The settings files, by path. They stay objects until the end, so that several choices can add to one. */
  settingsFiles = new Map();
  /** Steps that wait until every hook is placed. */
  lastly = [];
  /** The kinds of source that were given a hook. */
  sources = new Set();

  /** The plugins that were made, by name. */
  plugins = new Map();
  /** The variable that `env` sets at some levels, and that hooks report. */
  variable;

  constructor(layout) {
    this.layout = layout;
  }

  pathOf(scope) {
    const { project, config, root, main } = this.layout;
    return {
      project: `${project}/.claude/settings.json`,
      local: `${project}/.claude/settings.local.json`,
      user: `${config}/settings.json`,
      flag: 'flag.json',
      managed: 'managed/managed-settings.json',
      'drop-in': 'managed/managed-settings.d/10-team.json',
      'later drop-in': 'managed/managed-settings.d/9-site.json',
      'hidden drop-in': 'managed/managed-settings.d/.draft.json',
      'user local': `${config}/settings.local.json`,
      home: 'home/.claude/settings.json',
      root: `${root}/.claude/settings.json`,
      'root local': `${root}/.claude/settings.local.json`,
      main: `${main}/.claude/settings.json`,
      'main local': `${main}/.claude/settings.local.json`,
    }[scope];
  }

  settings(scope) {
    const file = this.pathOf(scope);
    if (!this.settingsFiles.has(file)) this.settingsFiles.set(file, {});
    return this.settingsFiles.get(file);
  }

  /** Adds entries to an object in settings, such as `env` or `enabledPlugins`. */
  extend(scope, key, entries) {
    const settings = this.settings(scope);
    settings[key] = { ...settings[key], ...entries };
  }

  /** Moves a file or a folder elsewhere, and leaves a link to it. */
  turnIntoLink(name, target) {
    const isInside = (file) => file === name || file.startsWith(`${name}/`);
    if (!Object.keys(this.files).some(isInside)) return;
    for (const table of [this.files, this.links]) {
      for (const file of Object.keys(table).filter(isInside)) {
        table[target + file.slice(name.length)] = table[file];
        delete table[file];
      }
    }
    this.links[name] = absolute(target);
  }

  /** Hands the flag's settings over, as a file or as text. */
  passFlagSettings(asText) {
    const file = this.pathOf('flag');
    const content = this.files[file];
    if (content === undefined) return;
    const isInline = asText() && typeof content !== 'string';
    this.flags.push('--settings', isInline ? JSON.stringify(content) : absolute(file));
    if (isInline) delete this.files[file];
  }

  toCase(input) {
    const { start } = this.layout;
    const optional = Object.entries({ links: this.links, env: this.env, flags: this.flags, http: this.http });
    return {
      ...this.keys,
      input,
      ...(start !== 'project' && { project: start }),
      files: this.files,
      ...Object.fromEntries(optional.filter(([, value]) => Object.keys(value).length > 0)),
    };
  }
}

export function addGroup(holder, event, group) {
  holder.hooks ??= {};
  holder.hooks[event] = [...(holder.hooks[event] ?? []), group];
}
