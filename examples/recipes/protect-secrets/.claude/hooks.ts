// Keeps secrets out of the conversation, and keeps the agent's hands off files that it should not write.
import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { ask, block, deny, isInside, on, type SimpleCommand, simpleCommands } from 'hookwright/sdk';

/** A name may also follow : or @, as in `git show HEAD:.env` and `curl -d @.env`. */
const SECRET_FILE = /(^|[/:@])(\.env(\.[^/]+|\*)?|\.netrc|id_(rsa|ecdsa|ed25519)|[^/]+\.(pem|p12|pfx))$/i;
const TEMPLATE = /\.(example|sample|template)$/;
const SECRET_FOLDERS = ['~/.ssh', '~/.aws', '~/.gnupg'];
/** Programs that can be given a secret's name without showing what is in it. */
const HARMLESS = ['ls', 'stat', 'test', '[', 'echo', 'printf', 'touch', 'chmod'];
const HARMLESS_GIT = ['check-ignore', 'ls-files', 'rm'];
/** Programs whose first word is a pattern, as in `grep .env .gitignore`. */
const SEARCHERS = ['grep', 'rg', 'jq'];

const LOCK_FILE = /(^|\/)(package-lock\.json|pnpm-lock\.yaml|(yarn|bun|uv|poetry|Cargo)\.lock)$/;
const CREDENTIAL = /-----BEGIN [A-Z ]*PRIVATE KEY-----|\bAKIA[0-9A-Z]{16}\b|\bgh[pousr]_\w{36}|\bsk-ant-[\w-]{20}/;

function isSecret(path: string, cwd: string): boolean {
  const file = resolve(cwd, path);
  // A link with an innocent name may lead to a secret.
  const names = existsSync(file) ? [file, realpathSync(file)] : [file];
  if (names.some((name) => SECRET_FILE.test(name) && !TEMPLATE.test(name))) return true;
  return SECRET_FOLDERS.some((folder) => isInside(path, folder, cwd));
}

function refuseSecrets(paths: string[], cwd: string) {
  const secret = paths.find((path) => isSecret(path, cwd));
  return secret ? deny(`${secret} holds secrets. Use its example file, or ask the user for what you need.`) : undefined;
}

/** The arguments that may name a file whose content is shown. */
function operands({ name, args }: SimpleCommand): string[] {
  if (HARMLESS.includes(name) || (name === 'git' && HARMLESS_GIT.includes(args[0] ?? ''))) return [];
  // --env-file hands the file to a program, not the model.
  const words = args.filter((arg, index) => !arg.startsWith('-') && args[index - 1] !== '--env-file');
  const startsWithPattern = SEARCHERS.includes(name) && !args.some((arg) => /^-(e|f|-regexp|-file)/.test(arg));
  return startsWithPattern ? words.slice(1) : words;
}

export default [
  on('PreToolUse', { matcher: 'Read|Edit|Write|Grep', name: 'secret files', onFailure: 'block' }, (call, { cwd }) => {
    if (call.tool_name !== 'Grep') return refuseSecrets([call.tool_input.file_path], cwd);
    const { path = '.', glob = '.' } = call.tool_input;
    return refuseSecrets([path, glob], cwd);
  }),

  on('PreToolUse', { matcher: 'Bash', name: 'secrets in the shell', onFailure: 'block' }, ({ tool_input }, { cwd }) => {
    const paths = simpleCommands(tool_input.command)
      .flatMap((command) => [...operands(command), ...command.redirects])
      .map((word) => word.replace(/^\$(HOME\b|\{HOME\})/, '~'))
      // A word with a space is a message, unless there is such a file.
      .filter((word) => !/\s/.test(word) || existsSync(resolve(cwd, word)));
    return refuseSecrets(paths, cwd);
  }),

  on('PreToolUse', { matcher: 'Edit|Write', name: 'protected files', onFailure: 'block' }, (call, { projectDir }) => {
    const file = call.tool_input.file_path;
    if (LOCK_FILE.test(file)) return deny('A lock file is generated. Run the package manager instead.');
    if (isInside(file, '.git', projectDir)) return deny('Change the repository with git, not by editing .git.');
    return isInside(file, '.claude', projectDir) ? ask("This changes the agent's own rules.") : undefined;
  }),

  on('UserPromptSubmit', { name: 'credentials in a prompt' }, ({ prompt }) =>
    CREDENTIAL.test(prompt)
      ? block('The prompt seems to hold a key, so it was not sent. Take the key out.')
      : undefined,
  ),
];
