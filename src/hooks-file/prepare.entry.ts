// What the launcher needs only when something has changed.
import { writeOwnFile } from './own-files.js';
import { buildRuntime } from './runtime.js';
import { packRuntime, type Runtime } from './runtime-format.js';

export { compileHooksFile } from './compile.js';

export async function renewRuntime(projectDir: string): Promise<Runtime> {
  const runtime = buildRuntime(projectDir);
  try {
    writeOwnFile(projectDir, 'runtime.bin', packRuntime(runtime));
  } catch (error) {
    console.error('hookwright: the runtime could not be saved, so each event builds it again:', error);
  }
  return runtime;
}
