import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hooksFile } from '../hooks-file/project.js';
import { REPO } from '../support/sandbox.js';
import { countingGuard, rulesOf, team } from './team.js';

describe('--scope user', () => {
  test.each([
    ['the usual folder', 'home/.claude', false],
    ['a moved folder', "dot files/claude's", true],
  ])('wires the hooks in %s for every project, and outlasts the package', async (_, folder, isMoved) => {
    const project = team(hooksFile(''));
    const { box } = project;
    if (isMoved) box.env.CLAUDE_CONFIG_DIR = box.path(folder);
    box.write(`${folder}/hooks.ts`, countingGuard());
    fs.cpSync(`${REPO}/dist`, box.path('package/dist'), { recursive: true, filter: (path) => !path.endsWith('types') });
    for (const name of ['package.json', 'LICENSE']) fs.copyFileSync(`${REPO}/${name}`, box.path(`package/${name}`));
    fs.symlinkSync(`${REPO}/node_modules`, box.path('package/node_modules'));
    expect(await box.node([box.path('package/dist/cli.js'), 'install', '--scope', 'user'])).toMatchObject({ code: 0 });
    expect(fs.readdirSync(box.project)).toEqual([]);

    const conversation = await project.converse();
    box.write(`${folder}/hooks.ts`, countingGuard('Edited.'));
    expect(await conversation.bash('forbidden')).toMatchObject({ denied: 'Edited.', told: '', runs: [project.dir] });
    expect(rulesOf(await project.cli('install', '--check', '--scope', 'user', '--json'))).toEqual(['bundle-outdated']);
    box.write(`${folder}/hooks.ts`, countingGuard());
    fs.rmSync(box.path('package'), { recursive: true });
    const other = await project.converse(box.project);
    expect(await other.bash('forbidden')).toMatchObject({ denied: 'No.', told: '', runs: [box.project] });

    await project.cli('uninstall');
    expect((await other.bash('forbidden')).denied).toBe('No.');
    await project.cli('uninstall', '--scope', 'user');
    expect(fs.readdirSync(box.path(folder))).toEqual(['hooks.ts', 'settings.json']);
    expect(JSON.parse(box.read(`${folder}/settings.json`))).toEqual({});
  });

  test("runs beside a project's hooks, and never with the project's Hookwright", async () => {
    const project = team();
    await project.install();
    project.box.write('home/.claude/hooks.ts', countingGuard('Mine.'));
    await project.install('--scope', 'user');
    expect((await (await project.converse()).bash('forbidden')).denied).toBe('Mine.,No.');
    const { toldAtStart } = await project.converse(project.dir, { env: { HOOKWRIGHT_SKIP: 'nothing' } });
    expect(toldAtStart.match(/"nothing", which is no handler/g)).toHaveLength(1);

    fs.rmSync(project.box.path('home/.claude/.hookwright/runtime.bin'));
    for (const name of ['runner', 'guards', 'prepare'])
      project.box.write(`project/node_modules/hookwright/dist/${name}.js`, 'process.exit(0)');
    expect((await (await project.converse(project.box.project)).bash('forbidden')).denied).toBe('Mine.');
  });

  test('is where --scope project points in the home folder', async () => {
    const { box, cli } = team();
    box.write('home/.claude/hooks.ts', countingGuard());
    fs.symlinkSync(box.path('home'), box.path('link'));
    for (const folder of ['home', 'link'])
      expect(await cli('install', '--scope', 'project', '--project', box.path(folder))).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('--scope user'),
      });
    expect(fs.readdirSync(box.path('home/.claude'))).toEqual(['hooks.ts']);
  });

  test('says where the file belongs when there is none', async () => {
    expect((await team().cli('install', '--scope', 'user')).stderr).toMatch(
      /home\/\.claude\/hooks\.ts.*init --scope user/,
    );
  });
});

describe('build', () => {
  const OTHER = { description: 'Mine', hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } };

  async function built(files = {}) {
    const project = team(hooksFile(''));
    for (const [name, content] of Object.entries({ 'hooks/hooks.ts': countingGuard(), ...files }))
      project.box.write(`My Guards/${name}`, content);
    const root = project.box.path('My Guards');
    expect(await project.cli('build', root)).toMatchObject({ code: 0, stderr: '' });
    return { project, root };
  }

  test("makes a plugin that needs only Node, and works in its user's project", async () => {
    const { project, root } = await built();
    const shipped = project.box.path('cache/1.0');
    fs.cpSync(root, shipped, { recursive: true, filter: (path) => !path.endsWith('.ts') });
    expect(fs.readdirSync(`${shipped}/hooks`)).toEqual(['hooks.json', 'hookwright.cjs']);
    const conversation = await project.converse(project.dir, { pluginDirs: [shipped] });
    expect(conversation.session.snapshot.plugins).toMatchObject([{ id: 'my-guards@inline' }]);
    expect(await conversation.bash('ls')).toMatchObject({ denied: '', told: '', runs: [project.dir] });
    expect((await conversation.bash('forbidden')).denied).toBe('No.');
    expect((await project.cli('check', root, '--json')).json().diagnostics).toEqual([]);
  });

  test("keeps the plugin's manifest and other hooks, and changes nothing the second time", async () => {
    const { project, root } = await built({
      'hooks/hooks.json': OTHER,
      '.claude-plugin/plugin.json': '{"name":"own"}',
    });
    expect(JSON.parse(fs.readFileSync(`${root}/hooks/hooks.json`))).toMatchObject(OTHER);
    expect(fs.readFileSync(`${root}/.claude-plugin/plugin.json`, 'utf8')).toBe('{"name":"own"}');
    expect((await project.cli('build', root, '--json')).json().changed).toBe(false);
    expect(await project.cli('build', root, '--check')).toMatchObject({ code: 0 });
  });

  test('an edit that was not built is found by every check, and told by the plugin', async () => {
    const { project, root } = await built();
    fs.writeFileSync(`${root}/hooks/hooks.ts`, countingGuard('Edited.'));
    for (const args of [
      ['build', root, '--check'],
      ['check', root],
      ['check', '--project', root],
    ])
      expect(rulesOf(await project.cli(...args, '--json'))).toEqual(['bundle-outdated']);
    expect((await project.converse(project.dir, { pluginDirs: [root] })).toldAtStart).toContain('hookwright build');
  });

  test('refuses a manifest without a name', async () => {
    const { project, root } = await built();
    fs.writeFileSync(`${root}/.claude-plugin/plugin.json`, '');
    expect(await project.cli('build', root)).toMatchObject({ code: 1, stderr: expect.stringContaining('no "name"') });
  });

  test('writes nothing for hooks that do not load', async () => {
    const { box, cli } = team();
    box.write('plugin/hooks/hooks.ts', "throw new Error('no');");
    expect(await cli('build', box.path('plugin'))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('hooks.ts:1'),
    });
    expect(fs.readdirSync(box.path('plugin'), { recursive: true })).toEqual(['hooks', 'hooks/hooks.ts']);
  });
});
