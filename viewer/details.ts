import { isObject } from '../src/protocol/json.js';
import { formatElapsed, formatLength, formatTokens } from '../src/trace/format.js';
import type { Span, Trace } from '../src/trace/types.js';
import { badge, type Child, element } from './dom.js';

const inWords = (key: string): string =>
  key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^./, (letter) => letter.toUpperCase());

function table(rows: [string, unknown][]): HTMLElement {
  const known = rows.filter(([, value]) => value !== undefined && value !== '');
  return element(
    'dl',
    {},
    ...known.flatMap(([term, value]) => [element('dt', {}, term), element('dd', {}, `${value}`)]),
  );
}

const isEmpty = (value: unknown): boolean =>
  value === '' || value === null || (Array.isArray(value) && value.length === 0);

/** An object is shown field by field, so that a text in it keeps its line breaks. */
function content(value: unknown): Child[] {
  const block = (item: unknown): HTMLElement =>
    element('pre', {}, typeof item === 'string' ? item : JSON.stringify(item, null, 2));
  if (!isObject(value)) return [block(value)];
  return Object.entries(value).flatMap(([key, item]) => (isEmpty(item) ? [] : [element('h4', {}, key), block(item)]));
}

function section(heading: string, children: Child[]): Child {
  return children.length > 0 && element('section', {}, element('h3', {}, heading), ...children);
}

function decisionOf({ name, details, summary }: Span): Child[] {
  return [element('h4', {}, `${name}: ${details?.decision}`), summary !== undefined && element('pre', {}, summary)];
}

function detailRow([key, value]: [string, unknown]): [string, unknown] {
  if (key.endsWith('Ms') && typeof value === 'number') return [inWords(key.slice(0, -2)), formatElapsed(value)];
  return [inWords(key), typeof value === 'boolean' ? (value ? 'yes' : 'no') : value];
}

export function renderDetails(span: Span, children: readonly Span[], trace: Trace): Child[] {
  const { kind, name, status, start, tokens, input, output } = span;
  const isRoot = span.parentId === undefined;
  const changes = trace.changes.filter(({ agentId }) => isRoot || (kind === 'subagent' && agentId === span.agentId));
  return [
    element('p', { class: 'kind', 'data-kind': kind }, element('span', { class: 'dot' }), kind),
    element('h2', {}, name, ' ', badge(status)),
    table([
      ['Started', isRoot ? new Date(start).toLocaleString() : `at ${formatElapsed(start - trace.start)}`],
      ['Time', formatLength(span)],
      ['Tokens', tokens && formatTokens(tokens)],
      ['From cache', tokens?.cacheRead ? tokens.cacheRead.toLocaleString('en') : undefined],
      ...Object.entries(span.details ?? {}).map(detailRow),
      ['Folder', isRoot ? trace.cwd : undefined],
      ['Id', span.sourceId],
    ]),
    section('Hooks', children.filter((child) => child.kind === 'hook').flatMap(decisionOf)),
    section('Input', input === undefined ? [] : content(input)),
    section('Output', output === undefined ? [] : content(output)),
    section(
      'Changed files',
      changes.flatMap(({ agent, files }) => content({ [agent]: files.join('\n') })),
    ),
    section(
      'Notes',
      (isRoot ? trace.diagnostics : []).map(({ file, line, message, fix }) =>
        element('pre', {}, `${[file, line].filter(Boolean).join(':')}\n${message} ${fix ?? ''}`),
      ),
    ),
  ];
}
