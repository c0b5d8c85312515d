import type { Rule } from './rule.js';
import { absentField } from './rules/absent-field.js';
import { allowByDefault } from './rules/allow-by-default.js';
import { asyncGuard } from './rules/async-guard.js';
import { badShebang } from './rules/bad-shebang.js';
import { bashOnly } from './rules/bash-only.js';
import { blockIgnored } from './rules/block-ignored.js';
import { competingRewrites } from './rules/competing-rewrites.js';
import { duplicateKey } from './rules/duplicate-key.js';
import { endsEarly } from './rules/ends-early.js';
import { eventMangled } from './rules/event-mangled.js';
import { execForm } from './rules/exec-form.js';
import { exit1 } from './rules/exit-1.js';
import { exitSwallowed } from './rules/exit-swallowed.js';
import { hooksDisabled } from './rules/hooks-disabled.js';
import { httpVariable } from './rules/http-variable.js';
import { ifOtherTool } from './rules/if-other-tool.js';
import { ifPattern } from './rules/if-pattern.js';
import { invalidJson } from './rules/invalid-json.js';
import { invalidReply } from './rules/invalid-reply.js';
import { inventedVariable } from './rules/invented-variable.js';
import { LOADING_RULES } from './rules/loading.js';
import { matcherAgent } from './rules/matcher-agent.js';
import { matcherIgnored } from './rules/matcher-ignored.js';
import { matcherModel } from './rules/matcher-model.js';
import { matcherPluginServer } from './rules/matcher-plugin-server.js';
import { matcherSyntax } from './rules/matcher-syntax.js';
import { matcherUnknown } from './rules/matcher-unknown.js';
import { matcherUnwatched } from './rules/matcher-unwatched.js';
import { misplacedHooks } from './rules/misplaced-hooks.js';
import { missingProgram } from './rules/missing-program.js';
import { missingScript } from './rules/missing-script.js';
import { ifWithoutTool, invalidIf, invalidMatcher, outOfScope, unsupportedType } from './rules/never-runs.js';
import { neverTrue } from './rules/never-true.js';
import { noWorktreePath } from './rules/no-worktree-path.js';
import { notAnalysed } from './rules/not-analysed.js';
import { notExecutable } from './rules/not-executable.js';
import { onFailureIgnored } from './rules/on-failure-ignored.js';
import { onceIgnored } from './rules/once-ignored.js';
import { optionInShell } from './rules/option-in-shell.js';
import { packagePerCall } from './rules/package-per-call.js';
import { pluginPath } from './rules/plugin-path.js';
import { reasonOnStdout } from './rules/reason-on-stdout.js';
import { relativePath } from './rules/relative-path.js';
import { scriptCrlf } from './rules/script-crlf.js';
import { moduleType, scriptSyntax } from './rules/script-faults.js';
import { shellSyntax } from './rules/shell-syntax.js';
import { invalidSilence, unusedSilence } from './rules/silences.js';
import { slowMatcher } from './rules/slow-matcher.js';
import { startsAgent } from './rules/starts-agent.js';
import { stderrUnread } from './rules/stderr-unread.js';
import { stdinReadTwice } from './rules/stdin-read-twice.js';
import { stdoutUnread } from './rules/stdout-unread.js';
import { stopLoop } from './rules/stop-loop.js';
import { strayText } from './rules/stray-text.js';
import { streamByPath } from './rules/stream-by-path.js';
import { timeoutInMs } from './rules/timeout-in-ms.js';
import { twinDiffers, twinDisarms } from './rules/twins.js';
import { unescapedReply } from './rules/unescaped-reply.js';
import { unknownEvent } from './rules/unknown-event.js';
import { unknownField } from './rules/unknown-field.js';
import { unquotedPath } from './rules/unquoted-path.js';
import { unreadFile } from './rules/unread-file.js';
import { urlNotAllowed } from './rules/url-not-allowed.js';
import { variableNotHere } from './rules/variable-not-here.js';

/** In the order of docs/rules.md. */
export const RULES: readonly Rule[] = [
  invalidJson,
  ...LOADING_RULES,
  unknownEvent,
  duplicateKey,
  misplacedHooks,
  unreadFile,
  hooksDisabled,
  invalidSilence,
  unusedSilence,
  unknownField,
  timeoutInMs,
  onceIgnored,
  onFailureIgnored,
  unsupportedType,
  outOfScope,
  httpVariable,
  urlNotAllowed,
  twinDisarms,
  twinDiffers,
  invalidMatcher,
  slowMatcher,
  matcherSyntax,
  matcherUnknown,
  matcherAgent,
  matcherModel,
  matcherPluginServer,
  matcherUnwatched,
  matcherIgnored,
  ifWithoutTool,
  invalidIf,
  ifOtherTool,
  ifPattern,
  missingScript,
  missingProgram,
  notExecutable,
  scriptCrlf,
  badShebang,
  unquotedPath,
  relativePath,
  pluginPath,
  execForm,
  optionInShell,
  shellSyntax,
  bashOnly,
  scriptSyntax,
  moduleType,
  absentField,
  neverTrue,
  streamByPath,
  eventMangled,
  inventedVariable,
  variableNotHere,
  stdinReadTwice,
  startsAgent,
  packagePerCall,
  notAnalysed,
  exit1,
  exitSwallowed,
  endsEarly,
  allowByDefault,
  reasonOnStdout,
  blockIgnored,
  asyncGuard,
  stdoutUnread,
  stderrUnread,
  noWorktreePath,
  invalidReply,
  unescapedReply,
  strayText,
  stopLoop,
  competingRewrites,
];
