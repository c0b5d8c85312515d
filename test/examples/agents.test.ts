import fs from 'node:fs';
import path from 'node:path';
import { Agent, setTracingDisabled, tool, webSearchTool } from '@openai/agents';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runWithHooks } from '../../examples/openai-agents/hooks.mjs';
import { scriptedModel } from '../../examples/openai-agents/scripted-model.mjs';
import { startScriptedModel } from '../../examples/shared/scripted-model.mjs';
import { openSession, refusesSecrets, schema, writes } from '../adapters/hosts.js';
import { hooksOn, own, prints, project, REPO, sandbox } from '../support/sandbox.js';

const EXPECTED = `to model Write demo/hello.sh, which greets the user.
to model <hook event="UserPromptSubmit">
         This project writes its scripts in POSIX sh.
         </hook>
hook     A shebang was added to the script.
to model Secrets are edited by hand.
to model Wrote demo/hello.sh.
to model #!/bin/sh
         echo hello
to model <hook event="Stop">
         Describe your change in demo/CHANGES.md.
         </hook>
to model Wrote demo/CHANGES.md.
answer   The script is written, and the change is described.
`;

const agent = (name) => path.join(REPO, 'examples', name, 'agent.mjs');

async function listen(script) {
  const [heard, keys] = [[], new Set()];
  const model = await startScriptedModel(script, (text, headers) => {
    heard.push(text);
    keys.add(headers['x-api-key'] ?? headers.authorization?.replace('Bearer ', ''));
  });
  onTestFinished(model.close);
  return { heard, keys, env: { ANTHROPIC_API_KEY: 'made-up', ANTHROPIC_BASE_URL: model.url } };
}

describe.each(['coding-agent', 'ai-sdk', 'langchain'])('%s', (name) => {
  it('honours the guard, the rewrite, the context hook and the Stop gate, and uses no key unasked', async () => {
    const [box, { heard, env }] = [sandbox(), await listen(['unused'])];
    fs.cpSync(path.join(REPO, 'examples/shared/project'), box.project, { recursive: true });
    expect(await box.node([agent(name), '--project', '.'], { env })).toMatchObject({ code: 0, stdout: EXPECTED });
    expect(fs.readdirSync(box.path('project/demo')).sort()).toEqual(['CHANGES.md', 'hello.sh']);
    expect(box.read('project/demo/hello.sh')).toBe('#!/bin/sh\necho hello\n');
    expect(heard).toEqual([]);
  });

  it("talks to the API with --live, where its own deny rule beats a hook's allow", async () => {
    const box = project(hooksOn('PreToolUse', prints(own('PreToolUse', { permissionDecision: 'allow' }))));
    const calls = [
      { name: 'shell', input: { command: 'echo allowed' } },
      { name: 'write_file', input: { path: '../outside', text: 'a' } },
    ];
    const { heard, keys, env } = await listen([calls, 'Done.']);
    const run = await box.node([agent(name), '--live', '--project', '.', 'Try', 'it.'], { env });
    expect(run).toMatchObject({ code: 0, stdout: 'answer   Done.\n' });
    expect(heard).toEqual(['Try it.', 'allowed\n', 'Only files in the project may be used.']);
    expect([...keys]).toEqual(['made-up']);
    expect(box.exists('outside')).toBe(false);
  });
});

it('does not let the scripted model write over files of the project', async () => {
  const box = sandbox({ 'project/demo/.env': 'mine' });
  expect((await box.node([agent('coding-agent'), '--project', '.'])).code).not.toBe(0);
  expect(box.read('project/demo/.env')).toBe('mine');
});

it("runs the demo project by default, without the user's own hooks, and leaves nothing behind", async () => {
  const box = sandbox({ 'home/.claude/settings.json': hooksOn('Stop', prints({ systemMessage: 'mine' })) });
  expect(await box.node([agent('coding-agent')])).toMatchObject({ code: 0, stdout: EXPECTED });
  expect(fs.readdirSync(box.root).sort()).toEqual(['home', 'managed', 'project']);
});

it('says what --live needs', async () => {
  const run = await sandbox().node([agent('coding-agent'), '--live']);
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining('needs a key in ANTHROPIC_API_KEY') });
});

describe('openai-agents', () => {
  setTracingDisabled(true);

  async function start(script, execute = () => 'ok') {
    const [opened, heard] = [await openSession(), []];
    const tools = [tool({ name: 'write_file', description: '', parameters: schema, execute, errorFunction: null })];
    const coder = new Agent({ name: 'coder', model: scriptedModel(script, (text) => heard.push(text)), tools });
    return { ...opened, heard, say: (prompt, options) => runWithHooks(opened.session, coder, prompt, options) };
  }

  it("honours the project's hooks, and the subagent's guard inside it alone", async () => {
    const box = sandbox();
    fs.cpSync(path.join(REPO, 'examples/shared/project'), box.project, { recursive: true });
    const review = 'to model Review demo/hello.sh.\nto model A reviewer only reads.\nto model It is fine.\n';
    const stdout = EXPECTED.replace(/to model #!.*\n.*\n/, review);
    expect(await box.node([agent('openai-agents'), '--project', '.'])).toMatchObject({ code: 0, stdout, stderr: '' });
    expect(box.read('project/demo/hello.sh')).toBe('#!/bin/sh\necho hello\n');
  });

  it('keeps a refused prompt from the model, and ends the turn at a halt', async () => {
    const { session, say, heard } = await start([writes('a'), 'unused']);
    session.on('UserPromptSubmit', refusesSecrets);
    session.on('PostToolUse', () => ({ continue: false }));
    expect(await say('secret')).toMatchObject({ ended: 'blocked', history: [] });
    expect([(await say('go')).ended, heard]).toEqual(['halted', ['go']]);
  });

  it("fires the events of a tool's failure and of the model's", async () => {
    const { say, heard, fired } = await start([writes('a'), new Error('down')], () =>
      Promise.reject(new Error('disk full')),
    );
    await expect(say('go')).rejects.toThrow('down');
    expect([heard, fired().slice(3)]).toEqual([
      ['go', 'disk full'],
      ['PostToolUseFailure', 'PostToolBatch', 'StopFailure'],
    ]);
  });

  it('fires no Stop for a call whose input the SDK refuses', async () => {
    const { say, fired } = await start([[{ name: 'write_file', input: '{' }], 'done']);
    expect((await say('go')).text).toBe('done');
    expect(fired().filter((event) => event === 'Stop')).toHaveLength(1);
  });

  it('ends at its limit of steps', async () => {
    await expect((await start([writes('a'), 'unused'])).say('go', { maxSteps: 1 })).rejects.toThrow('more than 1');
  });

  it('refuses a tool that hooks would not see', async () => {
    const searcher = new Agent({ name: 'searcher', model: scriptedModel([]), tools: [webSearchTool()] });
    await expect(runWithHooks((await openSession()).session, searcher, 'go')).rejects.toThrow('only function tools');
  });

  it('takes under 30 lines of glue, with those that start the subagent', () => {
    const read = (file) => fs.readFileSync(path.join(REPO, 'examples/openai-agents', file), 'utf8');
    const glue = `${read('hooks.mjs')}${read('agent.mjs')
      .match(/.*subagent[(.,].*\n/g)
      .join('')}`;
    expect(glue.split('\n').filter((line) => /^\s*[^\s/]/.test(line)).length).toBeLessThan(30);
  });
});
