import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { formatOnEdit, testsBeforeStop } from '../../src/guards/index.js';
import { team } from '../rollout/team.js';
import { bash, isRunning, texts } from '../support/sandbox.js';

/** An installed guard in a repository with one commit. */
async function using(call, files = {}) {
  const source = `import { formatOnEdit, testsBeforeStop } from 'hookwright/guards';\nexport default [${call}];`;
  const project = team(source, { 'src/a.txt': 'good\n', ...files });
  await project.rollOut();
  const { session } = await project.converse();
  return {
    ...project,
    session,
    /** Writes a file as the tool does, and gives what the model and the user are told. */
    async written(file, content, cwd = project.dir) {
      fs.writeFileSync(file, content);
      const fields = { cwd, tool_name: 'Write', tool_input: { file_path: file, content }, tool_response: {} };
      const { toModel, toUser } = await session.fire('PostToolUse', fields);
      return { model: texts(toModel).join(), user: texts(toUser).join() };
    },
    stop: () => session.fire('Stop', {}),
  };
}

describe('formatOnEdit', () => {
  const SHOUT = {
    'node_modules/.bin/shout':
      '#!/bin/sh\ngrep -q broken "$1" && { echo Line 1 is broken; exit 2; }\nsed -i "s/.*/\\U&/" "$1"; pwd > "$TMPDIR/cwd"\n',
  };

  test("formats in the worktree that holds the file, with the project's packages, and takes the name as text", async () => {
    const project = await using("formatOnEdit('shout')", SHOUT);
    project.git('worktree', 'add', '-q', project.box.path('apart'));
    const file = project.box.path("apart/src/-a $(touch x) 'b'.txt");
    expect((await project.written(file, 'quiet\n')).model).toContain('reformatted');
    expect([fs.readFileSync(file, 'utf8'), project.box.read('cwd').trim()]).toEqual([
      'QUIET\n',
      project.box.path('apart'),
    ]);
    expect(await project.written(file, 'LOUD\n')).toEqual({ model: '', user: '' });
  });

  test('tells the model what the formatter reports, and the user that it is missing', async () => {
    const project = await using("formatOnEdit({ command: 'shout' })", SHOUT);
    expect((await project.written(project.path('src/a.txt'), 'broken')).model).toContain('Line 1 is broken');
    fs.rmSync(project.path('node_modules'), { recursive: true });
    expect(await project.written(project.path('src/a.txt'), 'a')).toEqual({
      model: '',
      user: expect.stringContaining('not formatted'),
    });
  });

  test('leaves alone what its globs leave out, and files outside the project', async () => {
    const project = await using("formatOnEdit('shout', { files: ['*.txt'], allow: ['src/made/**'] })", {
      ...SHOUT,
      'src/made/a.txt': '',
    });
    const files = [
      project.path('src/a.txt'),
      project.path('src/a.md'),
      project.path('src/made/a.txt'),
      project.box.path('a.txt'),
    ];
    for (const file of files) await project.written(file, 'a\n');
    expect(files.map((file) => fs.readFileSync(file, 'utf8').trim())).toEqual(['A', 'a', 'a', 'a']);
  });
});

describe('testsBeforeStop', () => {
  const GATE =
    "testsBeforeStop('pwd >> \"$TMPDIR/tested\"; grep good src/a.txt || { echo It is bad; exit 1; }', { tries: 2, allow: ['*.md'] })";
  const tested = ({ box }) => (box.exists('tested') ? box.read('tested').trim().split('\n') : []);

  test('tests the worktree that was edited until it passes, and then no more', async () => {
    const project = await using(GATE);
    const worktree = project.worktree();
    await project.written(`${worktree}/src/a.txt`, 'bad', worktree);
    expect(await project.stop()).toMatchObject({
      blocked: true,
      toModel: [{ text: expect.stringContaining('It is bad') }],
    });
    fs.writeFileSync(`${worktree}/src/a.txt`, 'good');
    expect([(await project.stop()).blocked, (await project.stop()).blocked]).toEqual([false, false]);
    expect(tested(project)).toEqual([worktree, worktree]);
  });

  test('notices what a shell command changed, and runs nothing after a turn that changed nothing that counts', async () => {
    const project = await using(GATE);
    await project.session.fire('PreToolUse', bash('ls'));
    await project.written(project.path('README.md'), 'Docs');
    project.worktree();
    expect([(await project.stop()).blocked, tested(project)]).toEqual([false, []]);
    await project.session.fire('PreToolUse', bash('./change.sh'));
    project.write('src/a.txt', 'bad');
    expect((await project.stop()).blocked).toBe(true);
  });

  test.each([
    'cd .claude/worktrees/feature && ./change.sh',
    'sed -i s/good/bad/ .claude/worktrees/feature/src/a.txt',
    'make -C .claude/worktrees/feature',
  ])('notices another checkout that is changed by: %s', async (line) => {
    const project = await using(GATE);
    const worktree = project.worktree();
    await project.session.fire('PreToolUse', bash(line));
    fs.writeFileSync(`${worktree}/src/a.txt`, 'bad');
    expect([(await project.stop()).blocked, tested(project)]).toEqual([true, [worktree]]);
  });

  test('notices a worktree that one line makes and changes, and what an MCP tool writes', async () => {
    const project = await using(GATE);
    await project.session.fire('PreToolUse', { tool_name: 'mcp__files__write', tool_input: {} });
    project.write('src/b.txt', 'new');
    await project.session.fire(
      'PreToolUse',
      bash('git worktree add .claude/worktrees/feature && cd .claude/worktrees/feature && ./change.sh'),
    );
    const worktree = project.worktree();
    await project.stop();
    expect(tested(project).sort()).toEqual([project.dir, worktree]);
  });

  test('gives up after its tries, and tells the user', async () => {
    const project = await using(GATE);
    await project.written(project.path('src/a.txt'), 'bad');
    const stops = [await project.stop(), await project.stop(), await project.stop()];
    expect(stops.map(({ blocked }) => blocked)).toEqual([true, true, false]);
    expect(texts(stops[2].toUser).join()).toContain('still fails');
  });

  test('tests that hang do not pass, and are ended with their children', async () => {
    const project = await using("testsBeforeStop('sleep 100 & echo $! > pid; wait', { timeout: 0.5 })");
    await project.written(project.path('src/a.txt'), 'a');
    expect(texts((await project.stop()).toModel).join()).toContain('did not finish');
    await expect.poll(() => isRunning(Number(project.read('pid'))), { timeout: 20_000 }).toBe(false);
  });

  test("runs at the project's place in the worktree, when that is a folder of a larger repository", async () => {
    const hooks = `import { testsBeforeStop } from 'hookwright/guards';\nexport default [${GATE}];`;
    const project = await using('', { 'app/.claude/hooks.ts': hooks, 'app/src/a.txt': 'good' });
    await project.install('--project', project.path('app'));
    const [worktree, { session }] = [project.worktree(), await project.converse(project.path('app'))];
    await session.fire('PostToolUse', {
      tool_name: 'Edit',
      tool_input: { file_path: `${worktree}/app/src/a.txt` },
      tool_response: {},
    });
    await session.fire('Stop', {});
    expect(tested(project)).toEqual([`${worktree}/app`]);
  });
});

test.each([
  [() => formatOnEdit(''), '"command" must be a string'],
  [() => formatOnEdit(['prettier']), 'must be an object'],
  [() => testsBeforeStop('make', { tires: 2 }), 'no option "tires"'],
  [() => testsBeforeStop({ timeout: '5' }), 'number above 0'],
])('a mistake in the options is refused: %#', (define, message) => {
  expect(define).toThrow(message);
});
