// The forms in which a host is shipped. scripts/test-shipped.sh adds Bun, and a package that npm has installed.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { build } from 'esbuild';
import { expect } from 'vitest';
import { installWithoutPeers } from '../handlers/support/without-peers.js';
import { REPO, sandbox } from '../support/sandbox.js';

const { HOOKWRIGHT_TEST_BUN: BUN, HOOKWRIGHT_TEST_INSTALLED: INSTALLED } = process.env;

export async function run([program, ...args], cwd, env) {
  const child = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'], timeout: 50_000 });
  const exited = new Promise((resolve) => child.on('close', resolve));
  const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), exited]);
  return { stdout, stderr, code };
}

/** A folder where a host is built: the programs of hosts/, and Hookwright with or without its peers. */
export function workshop({ hasPeers }) {
  const box = sandbox();
  fs.cpSync(path.join(REPO, 'test/package/hosts'), box.project, { recursive: true });
  if (INSTALLED) fs.cpSync(INSTALLED, box.path('project/node_modules'), { recursive: true });
  else installWithoutPeers(box);
  if (hasPeers) fs.symlinkSync(path.join(REPO, 'node_modules'), box.path('node_modules'));
  return box;
}

export function bundleWithEsbuild(shop, host, format, outfile) {
  const options = { bundle: true, platform: 'node', metafile: true, logLevel: 'silent' };
  return build({ ...options, entryPoints: [path.join(shop.project, host)], format, outfile });
}

const fromEsbuild = (format, file) => async (shop, host, folder) => {
  const { warnings } = await bundleWithEsbuild(shop, host, format, path.join(folder, file));
  expect(warnings).toEqual([]);
  return [process.execPath, path.join(folder, file)];
};

async function bundleWithBun(shop, host, flags, outfile) {
  const result = await run([BUN, 'build', host, ...flags, '--outfile', outfile], shop.project, shop.env);
  expect(result).toMatchObject({ code: 0, stderr: '' });
}

/** Each builds a host into `folder`, and gives the command that runs it. */
export const FORMS = {
  'an ES module from esbuild': fromEsbuild('esm', 'host.mjs'),
  'CommonJS from esbuild': fromEsbuild('cjs', 'host.cjs'),
  ...(BUN && {
    'source under Bun': async (shop, host) => [BUN, '--no-install', path.join(shop.project, host)],
    'a bundle from Bun': async (shop, host, folder) => {
      await bundleWithBun(shop, host, ['--target=bun'], `${folder}/host.js`);
      return [BUN, '--no-install', `${folder}/host.js`];
    },
    'a bundle from Bun for Node': async (shop, host, folder) => {
      await bundleWithBun(shop, host, ['--target=node'], `${folder}/host.mjs`);
      return [process.execPath, `${folder}/host.mjs`];
    },
    'an executable from Bun': async (shop, host, folder) => {
      await bundleWithBun(shop, host, ['--compile'], `${folder}/host`);
      return [`${folder}/host`];
    },
  }),
};
