import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { COMPILER, hooksOn, project, REPO, sandbox } from '../support/sandbox.js';
import { modelApi } from './support/servers.js';
import { installWithoutPeers } from './support/without-peers.js';

it('gives the install command for each peer that is missing', async () => {
  const hooks = hooksOn('Stop', { type: 'prompt', prompt: 'Done?' }, { type: 'mcp_tool', server: 'a', tool: 'b' });
  const box = project(hooks, { 'project/.mcp.json': { mcpServers: { a: { command: 'true' } } } });
  const { env } = await modelApi([]);
  const result = await box.node([path.join(installWithoutPeers(box), 'dist/cli.js'), 'run', 'Stop', '--json'], { env });
  expect(result.json().diagnostics).toMatchObject([
    { rule: 'missing-package', fix: 'Run: npm install @anthropic-ai/sdk' },
    { rule: 'missing-package', fix: 'Run: npm install @modelcontextprotocol/client' },
  ]);
});

it('runs a model of the host without the HTTP packages or any peer', async () => {
  const box = project(hooksOn('Stop', { type: 'prompt', prompt: 'Done?' }), {
    'project/host.mjs': `
      import { createEngine } from 'hookwright';
      const engine = await createEngine({ projectDir: '.', trusted: true, model: () => ({ text: '{"ok":false}' }) });
      console.log((await engine.session().fire('Stop', {})).blocked);`,
  });
  fs.unlinkSync(path.join(installWithoutPeers(box), 'dist/carried-undici.js'));
  fs.unlinkSync(box.path('project/node_modules/ipaddr.js'));
  expect(await box.node(['host.mjs'])).toMatchObject({ code: 0, stdout: 'true\n' });
});

it('has types that compile without the peers, and that the official MCP client fits', async () => {
  const compilerOptions = { strict: true, module: 'nodenext', lib: ['es2023'], types: ['node'], noEmit: true };
  const box = sandbox({
    'project/bare.json': { compilerOptions, files: ['bare.mts'] },
    'project/bare.mts': `
      import type { HandlerOptions } from 'hookwright';
      export const options: HandlerOptions = { model: ({ system }) => ({ text: system }) };`,
    'project/fits.json': { compilerOptions: { ...compilerOptions, skipLibCheck: true }, files: ['fits.mts'] },
    'project/fits.mts': `
      import type { Client } from '@modelcontextprotocol/client';
      import type { HandlerOptions } from 'hookwright';
      export const options = (scan: Client): HandlerOptions => ({ mcpClients: { scan } });`,
  });
  const types = path.join(installWithoutPeers(box), 'dist/types');
  // --noResolve and --noCheck spare the time of reading every dependency's types.
  const emit = ['--emitDeclarationOnly', '--noCheck', '--noResolve', '--outDir', types];
  await box.node([COMPILER, ...emit], { cwd: REPO });
  expect(await box.node([COMPILER, '-p', 'bare.json'])).toMatchObject({ code: 0, stdout: '' });
  const scope = 'node_modules/@modelcontextprotocol';
  fs.symlinkSync(path.join(REPO, scope), box.path(`project/${scope}`));
  expect(await box.node([COMPILER, '-p', 'fits.json'])).toMatchObject({ code: 0, stdout: '' });
});
