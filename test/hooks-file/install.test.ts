import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bash, REPO, texts } from '../support/sandbox.js';
import { hooksFile, hooksProject } from './project.js';

const GUARD = "on('PreToolUse', { matcher: 'Bash', onFailure: 'block' }, () => deny('No.')),";
const SEVERAL = hooksFile(`${GUARD}
  on('PreToolUse', { matcher: 'Bash|Write' }, () => {}),
  on('PostToolUse', { matcher: 'mcp__a__.*' }, () => {}),
  on('PostToolUse', { matcher: 'Edit' }, () => {}),
  on('PermissionRequest', () => {}),
  on('PermissionRequest', { matcher: 'Bash', onFailure: 'block' }, () => {}),
  on('FileChanged', { matcher: 'Makefile' }, () => {}),
  on('FileChanged', { matcher: '.env' }, () => {}),
  on('UserPromptSubmit', () => {}),
  on('SessionEnd', () => {}),
  on('Stop', { timeout: 700 }, () => {}),`);

describe('install', () => {
  test('writes just the events and matchers in use, out of git, and changes nothing the second time', async () => {
    const project = hooksProject(SEVERAL);
    project.git('init');
    const { hooks } = await project.install();
    expect(
      hooks.map(({ event, matcher, handler }) =>
        [event, matcher, handler.onFailure, handler.timeout].filter(Boolean).join(' '),
      ),
    ).toEqual([
      'PreToolUse Write 65',
      'PreToolUse Bash block 65',
      'PostToolUse mcp__a__.*|^(?:Edit)$ 65',
      'PermissionRequest ^(?!.*(?:^(?:Bash)$)) 65',
      'PermissionRequest Bash block 65',
      'FileChanged Makefile 65',
      'FileChanged .env 65',
      'UserPromptSubmit 35',
      'SessionEnd 35',
      'Stop 705',
      'SessionStart 35',
    ]);
    expect(project.git('status', '--porcelain', '-uall')).toBe('?? .claude/hooks.ts\n');
    expect((await project.install()).changed).toBe(false);
    expect(await project.fire('PreToolUse', bash('ls'))).toMatchObject({
      permission: 'deny',
      hooks: [{ status: 'blocked' }],
      diagnostics: [],
    });
  });

  test.each([[[]], [['--scope', 'project']], [['--resident']]])('what it writes passes check: %j', async (flags) => {
    const project = hooksProject(SEVERAL);
    await project.install(...flags);
    expect((await project.cli('check', '--json')).json().diagnostics).toEqual([]);
  });

  test('keeps formatting and other entries, and uninstall gives the same bytes back', async () => {
    const other = '{ "hooks": [{"type":"command","command":"node hookwright.js"}] }';
    const before = `\uFEFF{\r\n\t"model":   "a",\r\n\t"hooks": {\r\n\t\t"PreToolUse": [${other}]\r\n\t}\r\n}\r\n`;
    const project = hooksProject(SEVERAL, { '.claude/settings.local.json': before });
    await project.install();
    expect(project.read('.claude/settings.local.json')).toContain(other);
    await project.cli('uninstall', '--dry-run');
    expect(project.exists('.claude/.hookwright')).toBe(true);
    await project.cli('uninstall');
    expect(project.read('.claude/settings.local.json')).toBe(before);
    expect(fs.readdirSync(project.path('.claude'))).toEqual(['hooks.ts', 'settings.local.json']);
  });

  test.each([
    ['--dry-run', SEVERAL, '{}', ['--dry-run', '--resident'], 0, /^$/],
    ['settings that do not parse', SEVERAL, '{\n"a": 1,\n}', [], 1, /settings\.local\.json:\d.*left as it is/],
    ['hooks that do not compile', 'export default [', '{}', [], 1, /hooks\.ts:1/],
    ['a secret for a shared file', SEVERAL, '{}', ['--resident', '--scope', 'project'], 1, /secret/],
  ])('writes nothing on %s', async (_, source, settings, flags, code, stderr) => {
    const project = hooksProject(source, { '.claude/settings.local.json': settings });
    expect(await project.cli('install', ...flags)).toMatchObject({ code, stderr: expect.stringMatching(stderr) });
    expect(project.read('.claude/settings.local.json')).toBe(settings);
    expect(fs.readdirSync(project.path('.claude'))).toEqual(['hooks.ts', 'settings.local.json']);
  });

  test("a copy of the project asks for an install instead of running the original's hooks", async () => {
    const project = hooksProject(hooksFile(GUARD));
    await project.install();
    const [copy, link] = [project.box.path('copy'), project.box.path('link')];
    fs.cpSync(project.dir, copy, { recursive: true });
    fs.symlinkSync(project.dir, link);
    const fire = async (projectDir) => (await project.box.session({ projectDir })).fire('PreToolUse', bash('ls'));
    expect(await fire(copy)).toMatchObject({ blocked: true, toModel: [{ text: expect.stringContaining('a copy') }] });
    expect(texts((await fire(link)).toModel)).toEqual(['No.']);
    await project.box.cli(['install'], { cwd: copy });
    expect(texts((await fire(copy)).toModel)).toEqual(['No.']);
  });
});

describe('an installed file', () => {
  test('answers well whatever handlers print, throw or leave behind', async () => {
    const project = hooksProject(
      hooksFile(
        `on('PreToolUse', () => { console.log('{'); writeSync(1, 'a'); execSync('echo b', { stdio: 'inherit' }); }),
        on('PreToolUse', () => { throw new Error('broken'); }),
        on('PreToolUse', () => process.exit(0)),
        on('PreToolUse', { timeout: 0.2 }, () => { for (;;); }),
        on('PreToolUse', { timeout: 0.2 }, () => { Promise.reject(new Error('stray')); return new Promise(() => {}); }),
        on('PreToolUse', { if: 'Write(*.ts)' }, ({ tool_input }) => { setInterval(() => {}, 1000); return rewrite({ content: tool_input.content + '!' }); }),`,
        "import { execSync } from 'node:child_process'; import { writeSync } from 'node:fs';",
      ),
    );
    await project.install();
    const tool_input = { file_path: project.path('a.ts'), content: 'é'.repeat(1_000_000) };
    const outcome = await project.fire('PreToolUse', { tool_name: 'Write', tool_input });
    expect(outcome.updatedInput.content === `${tool_input.content}!`).toBe(true);
    expect(outcome.toUser[0].text.split('\n\n')).toEqual([
      expect.stringMatching(/hooks\.ts:5: .*broken/),
      expect.stringMatching(/hooks\.ts:6: .*process\.exit/),
      expect.stringMatching(/hooks\.ts:7: .*timed out/),
      expect.stringMatching(/hooks\.ts:8: .*timed out/),
      expect.stringMatching(/left running threw an error \(stray\)/),
    ]);
  });

  test('follows edits, also of an imported file, and keeps the last good code over a broken one', async () => {
    const source = hooksFile("on('PreToolUse', () => deny(reason))", "import { reason } from './reason.js';");
    const project = hooksProject(source, { '.claude/reason.ts': "export const reason = 'one';" });
    await project.install();
    const fire = () => project.fire('PreToolUse', bash('ls'));
    project.write('.claude/reason.ts', "export const reason = 'two';");
    expect(await fire()).toMatchObject({ toModel: [{ text: 'two' }], toUser: [] });
    for (const broken of ['export default [', "throw new Error('no');"]) {
      project.edit(broken);
      expect(await fire()).toMatchObject({
        toModel: [{ text: 'two' }],
        toUser: [{ text: expect.stringMatching(/hooks\.ts:1.*still in use/) }],
      });
    }
    project.edit(hooksFile("on('PreToolUse', () => deny('three'))"));
    fs.mkdirSync(project.path('node_modules'));
    fs.symlinkSync(REPO, project.path('node_modules/hookwright'));
    for (const cache of ['runtime.bin', 'compiled.json']) project.write(`.claude/.hookwright/${cache}`, 'damaged');
    expect(await fire()).toMatchObject({ toModel: [{ text: 'three' }], toUser: [] });
  });

  test('says when an edit needs another install, and only then', async () => {
    const first = "on('PreToolUse', { matcher: 'Bash|Read' }, () => {}),";
    const project = hooksProject(hooksFile(first));
    await project.install();
    const toldAfterAdding = async (handlers) => {
      project.edit(hooksFile(first + handlers));
      return texts((await project.fire('PreToolUse', bash('ls'))).toUser).join();
    };
    expect(await toldAfterAdding("on('PreToolUse', { matcher: 'Read', timeout: 20 }, () => {})")).toBe('');
    const told = await toldAfterAdding(`${GUARD} on('Stop', () => {}), on('PreToolUse', { matcher: 'Write' }, () => {}),
      on('PreToolUse', { matcher: 'Read', timeout: 900 }, () => {})`);
    expect(told).toMatch(/fail closed.*on Stop.*not yet call.*too little time.*`hookwright install` again/s);
    expect((await project.cli('list')).stdout).toContain('install-needed');
    await project.install();
    expect((await project.fire('PreToolUse', bash('ls'))).toUser).toEqual([]);
  });
});
