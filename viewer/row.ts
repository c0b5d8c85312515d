import { formatLength } from '../src/trace/format.js';
import type { Span } from '../src/trace/types.js';
import { badge, element } from './dom.js';
import type { Outline } from './outline.js';
import type { Timescale } from './timescale.js';

export const ROW_HEIGHT = 26;

export const percent = (fraction: number): string => `${fraction * 100}%`;

function renderBar(span: Span, scale: Timescale): HTMLElement | undefined {
  const [from, to] = [scale.fractionOf(span.start), scale.fractionOf(span.end)];
  if (to < 0 || from > 1) return undefined;
  const bar = element('span', { class: 'bar', 'data-approximate': span.approximate });
  bar.style.left = percent(Math.max(0, from));
  bar.style.width = percent(Math.min(1, to) - Math.max(0, from));
  return bar;
}

export function renderRow(span: Span, index: number, outline: Outline, scale: Timescale): HTMLElement {
  const row = element(
    'div',
    {
      id: `span-${span.id}`,
      class: 'row',
      role: 'treeitem',
      'aria-level': span.depth + 1,
      'aria-expanded': outline.isOpen(span),
      'aria-selected': span.id === outline.selectedId,
      'data-kind': span.kind,
      'data-status': span.status,
      'data-match': outline.matches?.has(span),
    },
    element(
      'span',
      { class: 'label' },
      element('span', { class: 'caret' }),
      element('span', { class: 'dot' }),
      element('span', { class: 'name' }, span.name),
      element('span', { class: 'summary' }, span.summary),
      span.status !== 'ok' && badge(span.status),
    ),
    element('span', { class: 'length' }, formatLength(span)),
    element('span', { class: 'track' }, renderBar(span, scale)),
  );
  row.style.top = `${index * ROW_HEIGHT}px`;
  row.style.setProperty('--depth', String(span.depth));
  return row;
}
