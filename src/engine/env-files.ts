import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readConfigFile } from '../config/files.js';
import type { HandlerHost } from '../handlers/call.js';
import { quoteForShell } from '../handlers/command-line.js';
import { findProgram } from '../process/find-program.js';
import { type Diagnostic, describeError, diagnose, HookwrightError } from '../protocol/diagnostic.js';
import type { Hook } from '../protocol/hook.js';
import { LIMITS } from '../protocol/limits.js';
import { excerpt } from '../protocol/text.js';
import { identityOf } from '../select/duplicates.js';

const RESOLVE_TIMEOUT_MS = 30_000;
const SHELLS_OWN = new Set(['_', 'SHLVL', 'PWD', 'OLDPWD']);

/** What hooks wrote to their `CLAUDE_ENV_FILE`, in the order in which they were started. */
export class EnvFiles {
  readonly #scripts = new Map<string | Hook, { text: string }>();

  constructor(private readonly tempDir: () => string) {}

  /** A hook that runs again replaces what it wrote before. A fault here is reported, and does not cost the hook its reply. */
  open(hook: Hook, diagnostics: Diagnostic[]): { path: string; done(): void } | undefined {
    const report = (problem: string): void => {
      const fix = 'Check the temporary folder (TMPDIR), and what the hook does with the file.';
      diagnostics.push(diagnose('error', 'invalid-env-file', `The hook's CLAUDE_ENV_FILE is lost: ${problem}`, fix));
    };
    let path: string;
    try {
      path = join(mkdtempSync(join(this.tempDir(), 'hookwright-env-')), 'env.sh');
      writeFileSync(path, '', { mode: 0o600 });
    } catch (error) {
      report(describeError(error));
      return undefined;
    }
    const identity = identityOf(hook);
    const key = identity === undefined ? hook : hook.event + identity;
    const script = { text: this.#scripts.get(key)?.text ?? '' };
    this.#scripts.delete(key);
    this.#scripts.set(key, script);
    return {
      path,
      done() {
        const content = readConfigFile(path) ?? '';
        rmSync(dirname(path), { recursive: true, force: true });
        if (typeof content !== 'string') report(content.message);
        else script.text = content.replaceAll('\r\n', '\n').trim();
      },
    };
  }

  prelude(): string {
    return [...this.#scripts.values()].map(({ text }) => (text ? `${text}\n` : '')).join('');
  }

  /** Runs the prelude in a shell, and returns the variables that it set or changed. */
  async resolve({ env: inherited, launch }: HandlerHost, cwd: string): Promise<Record<string, string>> {
    const prelude = this.prelude();
    if (!prelude) return {};
    const env = Object.fromEntries(
      Object.entries(inherited).filter((entry): entry is [string, string] => entry[1] !== undefined),
    );
    // The prelude may change PATH, and whatever it prints must not mix with the listing.
    const input = Buffer.from(`eval ${quoteForShell(`${prelude}:`)} >&2 </dev/null && command -p env -0\n`);
    const output = { stdout: '', stderr: '' };
    const shell = launch(
      { file: findProgram('bash', env.PATH) ?? '/bin/sh', args: [], cwd, env, input, outputLimit: LIMITS.outputBytes },
      (stream, text) => {
        output[stream] += text;
      },
    );
    const timer = setTimeout(shell.end, RESOLVE_TIMEOUT_MS);
    const { exitCode, error } = await shell.exited;
    clearTimeout(timer);
    if (exitCode !== 0 || !output.stdout) {
      const message = `The lines that hooks wrote to CLAUDE_ENV_FILE cannot be run: ${excerpt(error?.message ?? output.stderr, 200)}`;
      throw new HookwrightError('invalid-env-file', message, 'Write only lines such as export NAME=value.');
    }
    const entries = output.stdout
      .split('\0')
      .map((entry) => [entry.slice(0, entry.indexOf('=')), entry.slice(entry.indexOf('=') + 1)] as const);
    return Object.fromEntries(entries.filter(([name, value]) => name && !SHELLS_OWN.has(name) && env[name] !== value));
  }
}
