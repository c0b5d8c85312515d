import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { REPO, sandbox } from '../support/sandbox.js';

const ADAPTERS = {
  ai: "import { generateWithHooks as use } from './node_modules/hookwright/dist/ai-sdk.js';",
  langchain: "import { hooksMiddleware as use } from './node_modules/hookwright/dist/langchain.js';",
};

/** The framework here has its manifest and none of the exports that an adapter uses, which is the worst that a version can do. */
function installedBeside(name, version) {
  const box = sandbox({
    [`project/node_modules/${name}/package.json`]: {
      name,
      version,
      type: 'module',
      exports: { './package.json': './package.json', '.': './index.js' },
    },
    [`project/node_modules/${name}/index.js`]: 'export {};',
    'project/node_modules/hookwright/package.json': { type: 'module' },
    'project/host.mjs': `${ADAPTERS[name]}
      try { use({ submitPrompt() {}, reportOnce: ({ message }) => console.log('notice', message) }); } catch ({ message }) { console.log(message); }`,
  });
  fs.cpSync(path.join(REPO, 'dist'), box.path('project/node_modules/hookwright/dist'), { recursive: true });
  fs.symlinkSync(path.join(REPO, 'node_modules/@langchain'), box.path('project/node_modules/@langchain'));
  return box;
}

describe.each([
  ['ai', '5.0.1', "ai 5.0.1 is installed, and Hookwright's adapter fits ai 6 and 7."],
  ['ai', '8.0.0', 'notice ai 8.0.0 is installed'],
  ['langchain', '0.3.1', "langchain 0.3.1 is installed, and Hookwright's adapter fits langchain 1."],
])('%s %s', (name, version, expected) => {
  const named = { code: 0, stderr: '', stdout: expect.stringContaining(expected) };

  it('is named when the adapter is used', async () => {
    expect(await installedBeside(name, version).node(['host.mjs'])).toMatchObject(named);
  });

  it('is named inside a bundle', async () => {
    const box = installedBeside(name, version);
    const files = { entryPoints: [box.path('project/host.mjs')], outfile: box.path('project/bundle.mjs') };
    await build({
      ...files,
      bundle: true,
      format: 'esm',
      platform: 'node',
      logLevel: 'silent',
      nodePaths: [path.join(REPO, 'node_modules')],
    });
    fs.rmSync(box.path('project/node_modules'), { recursive: true });
    expect(await box.node(['bundle.mjs'])).toMatchObject(named);
  });
});
