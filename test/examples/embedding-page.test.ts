import { expect, it } from 'vitest';
import { codeBlocks, withPackage } from '../support/docs.js';

const [settings] = codeBlocks('docs/embedding.md', 'json');
const [first, loop, rules, twoSteps, mapping, transcript, subagent, compaction, restore, executor, prestart] =
  codeBlocks('docs/embedding.md', 'js');

const SESSION = `import { createEngine } from 'hookwright';
const engine = await createEngine({ projectDir: '.', trusted: true });
const session = engine.session();`;

/** Runs a program in a project with the page's settings, and returns what it prints. */
async function run(...parts) {
  const box = withPackage({ 'project/.claude/settings.json': settings, 'project/agent.mjs': parts.join('\n') });
  const { code, stdout, stderr } = await box.node(['agent.mjs']);
  expect(code, stderr).toBe(0);
  return stdout;
}

it('blocks a tool call on the first screen', async () => {
  expect(await run(first)).toBe('denied Nothing is deleted here.\n');
});

it('runs a whole turn', async () => {
  const host = `const [prompt, messages, tools] = ['go', [], { Bash: () => 'ran' }];
    const replies = [{ calls: [{ name: 'Bash', input: { command: 'rm a' } }] }, { text: 'Kept.', calls: [] }];
    const callModel = async () => replies.shift();`;
  const report = "console.log(next.ended, messages.map(({ content }) => content).join(' / '));";
  expect(await run(SESSION, host, loop, report)).toBe('done go / Nothing is deleted here.\n');
});

it('sets up rules, mappings and a transcript', async () => {
  const use = `const askTheUser = () => true;
    const call = async (session, name, input) => console.log((await session.runTool({ name, input, execute: () => 'ran' })).text);
    await call(guarded, 'write_file', { path: '.env' });
    await call(guarded, 'write_file', { path: 'a' });
    await call(mapped, 'run', { lines: ['ls', 'rm a'] });
    await recorded.submitPrompt('noted');
    console.log(JSON.parse((await import('node:fs')).readFileSync('transcripts/today.jsonl')).message.content);`;
  expect(await run(SESSION, rules, mapping, transcript, use)).toBe(
    'Secrets are off limits.\nran\nNothing is deleted here.\nnoted\n',
  );
});

it('takes a call in two steps, and runs a subagent', async () => {
  expect(await run(SESSION, twoSteps, subagent)).toBe('Your tool has run: ls\ntrue done\n');
});

it('compacts, and goes on after a restore', async () => {
  const host = "const [messages, summarise] = [['a', 'b'], (all) => `${all.length} messages`];";
  const report = 'console.log(JSON.stringify(messages), resumed.id === session.id);';
  expect(await run(SESSION, host, compaction, restore, report)).toBe('[{"role":"user","content":"2 messages"}] true\n');
});

it('runs hooks through an executor, and with prestart', async () => {
  const host = `import { spawn } from 'node:child_process';
    const settingsOfTheProject = ${settings};
    const startInSandbox = (_, { file, args, env }) => (console.log(env.TENANT, env.HOME), spawn(file, args, { env }));`;
  const use = `for (const each of [tenant, eager.session()])
    console.log((await each.runTool({ name: 'Bash', input: { command: 'rm a' } })).status);`;
  expect(await run(SESSION, host, executor, prestart, use)).toBe('acme undefined\ndenied\ndenied\n');
});
