// The departures of docs/protocol.md that a generated case can meet. Each excuses as little as it can.
import { spawnSync } from 'node:child_process';
import { isDeepStrictEqual } from 'node:util';
import { unmetKeys } from '../test/conformance/lib/play.mjs';

const INVALID_REPLY = ['invalid-output', 'not-json', 'broken-json'];

const eventOf = (testCase) => testCase.input.hook_event_name;
const isSubset = (some = [], all = []) => some.every((marker) => all.includes(marker));
const hasBadSyntax = (line = '') => spawnSync('bash', ['-n'], { input: line }).status !== 0;
const isManaged = (file) => /^managed\/|^dotfiles\/(?:managed-settings|10-team)\.json$/.test(file);

function asJson(content) {
  try {
    return typeof content === 'string' ? JSON.parse(content.trim()) : content;
  } catch {
    return undefined;
  }
}

/** Without a hook, what comes of a worktree event is the agent's own doing. */
export function upToHooks({ input }, expect, got) {
  return input.hook_event_name.startsWith('Worktree') && got.sources.length === 0 ? { ran: expect.ran } : expect;
}

/** Each gives the case as Claude Code takes it, for the product to be played again; or nothing if it does not apply. */
const OTHER_SET_UPS = {
  'An invalid setting that is not about hooks'(testCase) {
    const isDropped = ([file, content]) => content.cleanupPeriodDays === 'soon' && !isManaged(file);
    const dropped = Object.entries(testCase.files).filter(isDropped);
    const [file] = dropped.find(([name]) => !name.endsWith('hooks/hooks.json')) ?? [];
    return file && { ...testCase, files: { ...testCase.files, [file]: {} } };
  },
  "A BOM in a plugin's files"(testCase) {
    const isDropped = ([file, content]) => /\/(?:hooks|more)\.json$/.test(file) && content[0] === '\uFEFF';
    const [file] = Object.entries(testCase.files).find(isDropped) ?? [];
    return file && { ...testCase, files: { ...testCase.files, [file]: {} } };
  },
  "Another file's `allowedHttpHookUrls` beside a managed list"(testCase) {
    const { files, flags = [] } = testCase;
    const file = Object.keys(files).find((name) => isManaged(name) && files[name].allowedHttpHookUrls);
    const lists = [...Object.values(files), ...flags].map((content) => asJson(content)?.allowedHttpHookUrls ?? []);
    return file && { ...testCase, files: { ...files, [file]: { ...files[file], allowedHttpHookUrls: lists.flat() } } };
  },
  '`"if": "WebFetch(domain:…)"`'(testCase) {
    const text = JSON.stringify(testCase);
    return text.includes('WebFetch(domain:') && JSON.parse(text.replaceAll('WebFetch(domain:', 'NoSuchTool('));
  },
};

/** Each gives the keys of `expect` that it accounts for in this result; or nothing if it does not apply. */
const OTHER_RESULTS = {
  'Two rewrites': ({ got }) => got.diagnostics.includes('competing-rewrites') && ['command', 'display', 'model'],
  'A rewrite beside an ask': ({ expect, got }) =>
    expect.permission === 'ask' && got.diagnostics.includes('permission-overruled') && ['command'],
  'Allow and deny on PermissionRequest': ({ got }) =>
    got.diagnostics.includes('permission-conflict') && ['permission', 'command', 'model', 'user', 'halted'],
  'Two denials': ({ expect, got }) =>
    got.permission === 'deny' && got.blocks > 1 && isSubset(expect.model, got.model) && ['model'],
  'A refused prompt': ({ testCase, expect, got }) =>
    eventOf(testCase) === 'UserPromptSubmit' &&
    expect.proceeds === false &&
    expect.ran.length > 0 &&
    isSubset(expect.ran, got.ran) && ['ran'],
  'An invalid reply'({ testCase, expect, got }) {
    if (!got.diagnostics.some((rule) => INVALID_REPLY.includes(rule))) return undefined;
    const blocks = JSON.stringify(testCase).includes('onFailure') || eventOf(testCase) === 'WorktreeCreate';
    const isCut = eventOf(testCase) === 'PreSkillShellCommand' && isSubset(expect.model, got.model);
    const isOneOfTwo = got.permission === 'deny' && got.blocks > 1;
    // Our own short quotation may end inside a marker.
    const saysLess = got.model.every((start) => expect.model?.some((marker) => marker.startsWith(start)));
    return blocks && (isCut || isOneOfTwo || saysLess) ? ['user', 'model'] : ['user'];
  },
  '`ask` on PreModelSwitch': ({ testCase, got }) =>
    eventOf(testCase) === 'PreModelSwitch' && got.permission === 'ask' && ['proceeds'],
  'A shell line with bad syntax': ({ testCase, expect, got }) =>
    hasBadSyntax(testCase.input.tool_input?.command) && isSubset(expect.ran, got.ran) && ['ran'],
  'The end of an agent hook': ({ testCase, expect, got }) =>
    eventOf(testCase) === 'SubagentStop' &&
    typeof testCase.verdict === 'string' &&
    testCase.name.includes('type=agent') &&
    isSubset(expect.ran, got.ran) &&
    isSubset(got.ran, expect.ran) && ['ran'],
  'CwdChanged in plugins alone': ({ testCase, expect, got }) =>
    eventOf(testCase) === 'CwdChanged' &&
    expect.ran.length === 0 &&
    got.sources.every((source) => source === 'plugin') && ['ran'],
  'A plugin that policy enables, not yet installed'({ expect, got }) {
    const asInstalled = (line) => line.replace(/\S*\/seed\/marketplaces\/([^/]+\/[^/\s]+)/, 'COPY/$1');
    const inCache = (line) => line.replace(/\S*\/plugins\/cache\/([^/]+\/[^/]+)\/unknown/, 'COPY/$1');
    return isDeepStrictEqual(expect.ran?.map(inCache), got.ran?.map(asInstalled)) && ['ran'];
  },
  'Context on Setup': ({ testCase, expect }) =>
    eventOf(testCase) === 'Setup' && isDeepStrictEqual(expect.model, []) && ['model'],
};

const DAMAGED_POLICY = 'A damaged managed file';

export const ROWS = [...Object.keys(OTHER_SET_UPS), ...Object.keys(OTHER_RESULTS), DAMAGED_POLICY];

/** The rows that together account for every difference, or nothing. */
export async function departuresBehind({ testCase, expect, failure, got }, play) {
  if (failure) return /managed (?:policy )?settings/i.test(failure) ? [DAMAGED_POLICY] : undefined;
  const unmetIn = (played) => unmetKeys(upToHooks(testCase, expect, played), played);
  const rows = [];
  let [asTaken, result] = [testCase, got];
  for (const [row, change] of Object.entries(OTHER_SET_UPS)) {
    const changed = change(asTaken);
    if (!changed) continue;
    const [before, after] = [result, await play(changed)];
    [asTaken, result] = [changed, after];
    if (unmetIn(after).length < unmetIn(before).length) rows.push(row);
  }
  let unmet = unmetIn(result);
  for (const [row, keysOf] of Object.entries(OTHER_RESULTS)) {
    const excused = keysOf({ testCase, expect, got: result }) || [];
    if (unmet.some((key) => excused.includes(key))) rows.push(row);
    unmet = unmet.filter((key) => !excused.includes(key));
  }
  return unmet.length === 0 ? rows : undefined;
}
