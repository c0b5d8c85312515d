export const SETTINGS = '.claude/settings.json';

export const shell = (command, more) => ({ name: 'bash', input: { command, description: 'A step', ...more } });
export const view = (path, more) => ({ name: 'view', input: { path, ...more } });
export const create = (path, file_text) => ({ name: 'create', input: { path, file_text } });
export const edit = (path, old_str, new_str) => ({ name: 'edit', input: { path, old_str, new_str } });
export const task = (prompt, agent_type = 'general-purpose') => ({
  name: 'task',
  input: { agent_type, name: 'helper', description: 'A part', prompt },
});

/** Only OpenAI's models are offered this tool. */
export const patch = (...lines) => ({
  name: 'apply_patch',
  input: { input: ['*** Begin Patch', ...lines, '*** End Patch\n'].join('\n') },
});
export const WITH_PATCHES = { env: { COPILOT_MODEL: 'gpt-5.5' } };

export const namesOf = (events) => events.map((event) => event.hook_event_name).join();
