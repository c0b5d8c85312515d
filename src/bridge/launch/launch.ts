import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { isObject, tryParseJson } from '../../protocol/json.js';
import type { HostEdge } from '../host.js';
import { askBridge, replyWithoutBridge } from './ask-bridge.js';
import { projectAround } from './places.js';

export const USER_FLAG = '--user';

/** The whole of a launcher, for an agent whose hooks are commands: `node LAUNCHER EVENT [--user]`. It exits 0. */
export async function launch(host: HostEdge): Promise<void> {
  const [, launcher = '', event = '', flag] = process.argv;
  const scope = flag === USER_FLAG ? 'user' : 'project';
  const stepsUp = host.launcher.split('/').map(() => '..');
  const projectDir = scope === 'user' ? projectAround('.') : realpathSync(resolve(launcher, ...stepsUp));

  let text = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) text += chunk;
  const native = tryParseJson(text);
  const reply = isObject(native)
    ? await askBridge(host, { event, native, projectDir, scope })
    : replyWithoutBridge(host, { event, native: {}, projectDir, scope }, 'The event is not a JSON object.');
  process.stdout.write(reply);
}
