export const SETTINGS = '.claude/settings.json';

export const call = (name, input) => ({ name, input });
export const shell = (command, more) => call('run_shell_command', { command, ...more });
export const read = (file_path, more) => call('read_file', { file_path, ...more });
export const write = (file_path, content) => call('write_file', { file_path, content });
export const edit = (file_path, old_string, new_string) =>
  call('replace', { file_path, old_string, new_string, instruction: 'Change it' });
export const addNote = (text) => call('mcp_my-notes_add-note', { text });
export const delegate = (prompt) => call('invoke_agent', { agent_name: 'generalist', prompt });
export const complete = (response) => call('complete_task', { result: { response } });

export const namesOf = (events) => events.map((event) => event.hook_event_name).join();

/** Gemini compacts only if the summary is shorter than what it replaces, and cuts off a reply that repeats itself. */
export const LONG_REPLY = { text: Array.from({ length: 300 }, (_, index) => index).join(' ') };
