import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { hasHooksFile, hooksFileOf } from '../../hooks-file/places.js';
import { updateFile } from '../../install/update-file.js';
import { addCommonFlags, type CommonFlags, projectDirOf } from '../flags.js';
import { STARTER_FILES } from '../sdk/starter-files.js';
import { print, printJson, shortLocation } from '../terminal.js';

export function define(command: Command): void {
  addCommonFlags(command).action(init);
}

async function init(flags: CommonFlags): Promise<void> {
  const projectDir = projectDirOf(flags);
  const folder = dirname(hooksFileOf(projectDir));
  // The scenarios describe the starter's handler, so they would fail beside a file of the user's own.
  const wanted = hasHooksFile(projectDir) ? { 'hooks.ts': '' } : STARTER_FILES;
  const created: string[] = [];
  const kept: string[] = [];
  for (const [name, text] of Object.entries(wanted)) {
    const file = join(folder, name);
    if (existsSync(file)) kept.push(file);
    else {
      await updateFile(file, (present) => present || text);
      created.push(file);
    }
  }
  if (flags.json) {
    printJson({ created, kept });
    return;
  }
  print([
    ...created.map((file) => `Wrote ${shortLocation({ file })}`),
    ...kept.map((file) => `${shortLocation({ file })} is there already, and was left as it is.`),
    '',
    'Next:',
    '  hookwright test                 run the scenarios',
    '  hookwright install              wire the hooks into Claude Code',
    '  hookwright install --resident   the same, with a server that keeps them warm',
  ]);
}
