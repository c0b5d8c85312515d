// Has the terminal show a notification when the agent waits for you. It needs no program, and works over SSH.
import { basename } from 'node:path';
import { on, set } from 'hookwright/sdk';

const BELL = '\x07';

/** Terminals differ in the sequence that they take. One that knows none of them still rings the bell. */
function notification(title: string, body: string): string {
  const { TERM = '', TERM_PROGRAM = '' } = process.env;
  if (TERM.includes('kitty')) return `\x1b]99;;${title}: ${body}${BELL}`;
  if (TERM_PROGRAM === 'iTerm.app') return `\x1b]9;${title}: ${body}${BELL}`;
  return `\x1b]777;notify;${title};${body}${BELL}`;
}

/** A control character or a semicolon would end the text early. */
const plain = (text: string) => text.replace(/[\p{Cc};]+/gu, ' ').slice(0, 200);

export default [
  on('Notification', { matcher: 'idle_prompt|permission_prompt', name: 'notify' }, ({ message }, { projectDir }) =>
    set({ terminalSequence: notification(plain(`Agent in ${basename(projectDir)}`), plain(message)) + BELL }),
  ),
];
