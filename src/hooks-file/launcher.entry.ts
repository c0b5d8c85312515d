// The program that settings name. It is copied into the project and may be committed, so it holds no path.

import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import type { Compiled } from './evaluate.js';
import { readOwnJson } from './own-files.js';
import { hooksFileOf, installedRunners, ownFile, projectOfLauncher, SERVER_FLAG } from './places.js';
import type * as Prepare from './prepare.entry.js';
import { type Runtime, startRuntime, unpackRuntime } from './runtime-format.js';
import { areFresh } from './stamps.js';

function readRuntime(projectDir: string): Runtime | undefined {
  try {
    return unpackRuntime(readFileSync(ownFile(projectDir, 'runtime.bin')));
  } catch {
    return undefined;
  }
}

/** The project's own Hookwright, else the one last used, else the one on the PATH. */
function findDist(projectDir: string, lastUsed: string | undefined): string {
  const commands = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'hookwright'));
  const dist = [
    ...installedRunners(projectDir).map(dirname),
    ...(lastUsed ? [lastUsed] : []),
    ...commands.filter((command) => existsSync(command)).map((command) => dirname(realpathSync(command))),
  ].find((folder) => existsSync(join(folder, 'runner.js')));
  if (dist) return dist;
  throw new Error(
    '.claude/hooks.ts did not run: Hookwright was not found. Run `npm install --save-dev hookwright`, or put `hookwright` on the PATH.',
  );
}

/** Local settings name the launcher by its full path, so those of a copied project still call the original's hooks. */
function refuseCopy(projectDir: string): void {
  const agentDir = process.env.CLAUDE_PROJECT_DIR;
  if (!agentDir || agentDir === projectDir) return;
  if (readOwnJson<Compiled>(agentDir, 'compiled.json')?.file !== hooksFileOf(projectDir)) return;
  if (realpathSync(agentDir) === realpathSync(projectDir)) return;
  const install = `hookwright install${existsSync(ownFile(agentDir, 'server.json')) ? ' --resident' : ''}`;
  throw new Error(`This project is a copy, and is still wired to the hooks of ${projectDir}. Run \`${install}\` here.`);
}

async function launch(projectDir: string): Promise<void> {
  refuseCopy(projectDir);
  const saved = readRuntime(projectDir);
  const fresh = saved?.header.node === process.version && areFresh(saved.header.stamps) ? saved : undefined;
  const load = <Module>(name: string): Promise<Module> => {
    const dist = fresh?.header.dist ?? findDist(projectDir, saved?.header.dist);
    return import(process.getBuiltinModule('node:url').pathToFileURL(join(dist, `${name}.js`)).href);
  };
  const prepare = (): Promise<typeof Prepare> => load('prepare');

  if (process.argv.includes(SERVER_FLAG)) {
    return (await load<{ main(projectDir: string): Promise<void> }>('start-server')).main(projectDir);
  }
  const runner = startRuntime(fresh ?? (await (await prepare()).renewRuntime(projectDir)));
  await runner.main(projectDir, async (file) => (await prepare()).compileHooksFile(file));
}

launch(projectOfLauncher(process.argv[1] ?? '')).catch((error: Error) => {
  console.error(`hookwright: ${error.message}`);
  process.exitCode = 1;
});
