import { mkdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stateDir } from '../common/user-folders.js';
import { isDocument } from '../config/document.js';
import { readConfigFile } from '../config/files.js';
import { readJsonDocument } from '../config/settings.js';
import { updateFile } from '../install/update-file.js';
import { HookwrightError } from '../protocol/diagnostic.js';
import { confirm } from './terminal.js';

const FORMAT_VERSION = 1;

function trustFile(): string {
  return join(stateDir(), 'trusted.json');
}

function trustedFolders(): unknown[] {
  const file = trustFile();
  const document = readJsonDocument(file, readConfigFile);
  if (!document) return [];
  if (isDocument(document) && document.value.version === FORMAT_VERSION && Array.isArray(document.value.folders))
    return document.value.folders;
  throw new HookwrightError(
    'invalid-trust-file',
    'The list of trusted folders is damaged, or from a later version.',
    'Delete it to be asked again, or pass --trust.',
    { file },
  );
}

/** Asks once, on the controlling terminal, whether a project's hooks may run. With no terminal (CI) it does not ask. */
export async function ensureTrust(projectDir: string, { trust }: { trust?: boolean }): Promise<boolean> {
  if (trust) return true;
  const folder = realpathSync(projectDir);
  if (trustedFolders().includes(folder)) return true;
  const answer = await confirm(`Hooks can run any command as you. Trust the hooks of ${folder}?`);
  if (answer) {
    mkdirSync(dirname(trustFile()), { recursive: true, mode: 0o700 });
    const withFolder = (): string =>
      JSON.stringify({ version: FORMAT_VERSION, folders: [...trustedFolders(), folder] }, null, 2);
    await updateFile(trustFile(), () => `${withFolder()}\n`, 0o600);
  }
  return answer ?? true;
}
