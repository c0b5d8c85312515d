// A project in which Claude Code talks to a scripted model, and the built command line can be called.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { markersIn, openSandbox } from '../../test/conformance/lib/sandbox.mjs';
import './isolation.mjs';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const PROJECT = "my project's";
export const DONE = [{ type: 'text', text: 'finished' }];
let calls = 0;
export const call = (name, input) => [{ type: 'tool_use', id: `toolu_${++calls}`, name, input }];
export const bash = (command) => call('Bash', { command });

/** Runs `work` in a project whose model gives the answers of `script` in turn. An answer may be a function. */
export async function inProject(files, script, work) {
  const requests = [];
  const inProjectFolder = Object.entries(files).map(([name, content]) => [`${PROJECT}/${name}`, content]);
  const box = await openSandbox({ project: PROJECT, files: Object.fromEntries(inProjectFolder) }, (request) => {
    if (request.max_tokens <= 1) return DONE;
    const answer = script[requests.push(request) - 1] ?? DONE;
    return typeof answer === 'function' ? answer(project) : answer;
  });
  const env = { ...box.env, HOOKWRIGHT_MANAGED_DIR: `${box.root}/managed` };
  const project = {
    box,
    made: (name) => fs.existsSync(`${box.project}/${name}`),
    /** The markers that the model had been shown by its request with this index. */
    seenBy: (index) => markersIn(requests[index].messages),
    cli: (...args) => JSON.parse(execFileSync(process.execPath, [CLI, ...args, '--json'], { cwd: box.project, env })),
  };
  try {
    return await work(project);
  } finally {
    project.cli('serve', '--stop');
    box.close();
  }
}
