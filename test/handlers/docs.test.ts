import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { codeBlocks, withPackage } from '../support/docs.js';
import { hooksOn, project, REPO } from '../support/sandbox.js';

const SERVER = new URL('fixtures/mcp-server.mjs', import.meta.url);
const PAGES = ['docs/handlers.md', 'docs/mcp-hooks.md', 'docs/model-hooks.md'];
const examples = (language) => PAGES.flatMap((page) => codeBlocks(page, language));

it.each(examples('js'))('prints what example %# says it does', async (code) => {
  const box = withPackage({ 'project/example.mjs': code, 'project/scanner.mjs': `import '${SERVER}';` });
  const scope = 'node_modules/@modelcontextprotocol';
  fs.symlinkSync(path.join(REPO, scope), box.path(`project/${scope}`));
  const [, promised] = /console\.log.*; \/\/ (.*)/.exec(code);
  expect(await box.node(['example.mjs'])).toMatchObject({ code: 0, stdout: `${promised}\n` });
});

it('shows a valid handler of each type that settings can hold', async () => {
  const handlers = examples('json').map((code) => JSON.parse(code));
  const { snapshot, diagnostics } = await project(hooksOn('PreToolUse', ...handlers)).engine();
  expect(snapshot.hooks.map(({ handler }) => handler)).toEqual(handlers);
  expect([handlers.map(({ type }) => type), diagnostics]).toEqual([
    ['command', 'http', 'mcp_tool', 'prompt', 'agent'],
    [],
  ]);
});

it('shows a policy that takes effect', async () => {
  const [policy] = codeBlocks('docs/security.md', 'json');
  expect((await project(policy).engine()).snapshot.policy).toMatchObject(JSON.parse(policy));
});
