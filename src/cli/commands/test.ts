import type { Command } from 'commander';
import { rewriteFile } from '../../install/settings-file.js';
import { loadScenarios } from '../../testing/scenarios/load.js';
import { addExecutionFlags, type ExecutionFlags, projectDirOf } from '../flags.js';
import { renderJunit } from '../testing/junit.js';
import { selectScenarios, testScenarios } from '../testing/scenarios.js';
import { withSetup } from '../testing/with-setup.js';

interface TestFlags extends ExecutionFlags {
  name?: string;
  junit?: string;
}

export function define(command: Command): void {
  addExecutionFlags(command)
    .argument('[files...]', 'scenario files or folders; default: *.hooks.yaml under .claude/, test/ and tests/')
    .option('--name <text>', 'only the scenarios with this in their name')
    .option('--junit <file>', 'also write a JUnit report')
    .addHelpText('after', '\nExits 1 when a scenario fails, is invalid, or none is found.')
    .action(test);
}

async function test(files: string[], flags: TestFlags): Promise<void> {
  const scenarios = selectScenarios(loadScenarios(projectDirOf(flags), files), flags.name);
  await withSetup(flags, async (setup) => {
    const cases = await testScenarios(scenarios, setup, flags.json);
    if (flags.junit) await rewriteFile(flags.junit, renderJunit(cases));
    if (cases.some(({ failure }) => failure)) process.exitCode = 1;
  });
}
