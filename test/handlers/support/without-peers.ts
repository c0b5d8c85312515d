import fs from 'node:fs';
import path from 'node:path';
import { REPO } from '../../support/sandbox.js';

/** Installs the built package into a sandbox with its dependencies alone, and returns its folder. */
export function installWithoutPeers(box) {
  const folder = box.path('project/node_modules/hookwright');
  for (const name of ['dist', 'package.json'])
    fs.cpSync(path.join(REPO, name), path.join(folder, name), { recursive: true });
  const { dependencies } = JSON.parse(fs.readFileSync(path.join(REPO, 'package.json'), 'utf8'));
  for (const name of [...Object.keys(dependencies), '@types/node']) {
    const link = box.path(`project/node_modules/${name}`);
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(path.join(REPO, 'node_modules', name), link);
  }
  return folder;
}
