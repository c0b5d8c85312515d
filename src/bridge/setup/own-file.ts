// Edits of a file that is wholly ours. One of that name that somebody else wrote is never changed.

import { HookwrightError } from '../../protocol/diagnostic.js';
import type { FileEdit } from '../host.js';

type IsOurs = (text: string) => boolean;

export function writeOwnFile(file: string, isOurs: IsOurs, content: () => string): FileEdit {
  const edit = (text: string): string => {
    if (text === '' || isOurs(text)) return content();
    const message = 'This file is in the way, and Hookwright did not write it.';
    throw new HookwrightError('unwritable-file', message, 'Give it another name.', { file });
  };
  return { file, edit };
}

export function removeOwnFile(file: string, isOurs: IsOurs): FileEdit {
  return { file, edit: (text) => (isOurs(text) ? '' : text) };
}
