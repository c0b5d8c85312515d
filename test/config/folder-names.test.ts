import { expect, test } from 'vitest';
import { command, hooksOn, sandbox } from '../support/sandbox.js';

const skill = (name) =>
  `---\ndescription: a\nhooks:\n  Stop: [{ hooks: [{ type: command, command: "true ${name}" }] }]\n---`;
const FILES = Object.fromEntries(
  ['.claude', '.acme'].flatMap((name) => [
    ...['home/@/settings.json', 'project/@/settings.json', 'project/@/settings.local.json'].map((file) => [
      file.replace('@', name),
      hooksOn('Stop', command(`true ${file.replace('@', name)}`)),
    ]),
    [`project/${name}/skills/one/SKILL.md`, skill(name)],
  ]),
);

async function labelsWith(folderNames) {
  const engine = await sandbox(FILES).engine({ folderNames });
  const session = engine.session();
  await session.activateSkill('one');
  return {
    labels: session.hooks.map(({ label }) => label.slice('true '.length)),
    rules: engine.diagnostics.map(({ rule }) => rule),
  };
}

test("beside .claude, the settings of both add up, and the later folder's skill wins", async () => {
  expect((await labelsWith(['.claude', '.acme'])).labels).toEqual([
    'home/.claude/settings.json',
    'home/.acme/settings.json',
    'project/.claude/settings.json',
    'project/.acme/settings.json',
    'project/.claude/settings.local.json',
    'project/.acme/settings.local.json',
    '.acme',
  ]);
});

test('in place of .claude, the hooks that are left there are said to be unread', async () => {
  expect(await labelsWith(['.acme'])).toEqual({
    labels: ['home/.acme/settings.json', 'project/.acme/settings.json', 'project/.acme/settings.local.json', '.acme'],
    rules: ['settings-unread', 'settings-unread', 'settings-unread'],
  });
});

test.each([[[]], ['.acme'], [['../up']], [['..']]])('%j is refused', async (folderNames) => {
  await expect(sandbox().engine({ folderNames })).rejects.toThrow('folderNames');
});
