import type { Span } from '../src/trace/types.js';
import { element, fill } from './dom.js';
import { Outline } from './outline.js';
import { percent, ROW_HEIGHT, renderRow } from './row.js';
import { Timescale } from './timescale.js';

const SPARE_ROWS = 8;
const TICK_PIXELS = 75;

/** The tree beside its bars. Only the rows in sight exist, so its cost does not grow with the conversation. */
export class Waterfall {
  outline = new Outline();
  readonly scale = new Timescale();
  readonly ruler = element('div', { class: 'ruler' });
  readonly #rows = element('div', { class: 'rows', role: 'presentation' });
  readonly tree = element('div', { class: 'tree', role: 'tree', tabindex: 0, 'aria-label': 'Spans' }, this.#rows);
  readonly root = element(
    'div',
    { class: 'waterfall' },
    element(
      'div',
      { class: 'heading', 'aria-hidden': true },
      element('span', { class: 'label' }, 'Span'),
      element('span', { class: 'length' }, 'Time'),
      this.ruler,
    ),
    this.tree,
  );
  #frame?: number;

  constructor(private readonly onSelect: () => void) {
    this.tree.addEventListener('scroll', () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(this.tree);
  }

  get rowsInSight(): number {
    return Math.floor(this.tree.clientHeight / ROW_HEIGHT);
  }

  /** For another conversation. */
  reset(): void {
    this.outline = new Outline();
    this.scale.reset();
    this.tree.scrollTop = 0;
  }

  /** A reader who has scrolled to the end stays there as rows arrive. */
  show(spans: readonly Span[]): void {
    const { scrollTop, scrollHeight, clientHeight } = this.tree;
    const isAtEnd = scrollTop > 0 && scrollHeight - scrollTop - clientHeight < ROW_HEIGHT;
    this.outline.show(spans);
    if (spans[0]) this.scale.cover(spans[0]);
    this.#draw();
    if (isAtEnd) this.tree.scrollTop = this.tree.scrollHeight;
  }

  spanAt(clientY: number): Span | undefined {
    return this.outline.rows[Math.floor((clientY - this.#rows.getBoundingClientRect().top) / ROW_HEIGHT)];
  }

  select(span: Span | undefined): void {
    if (!span) return;
    this.outline.selectedId = span.id;
    this.#fitHeight();
    const top = this.outline.rows.indexOf(span) * ROW_HEIGHT;
    this.tree.scrollTop = Math.min(top, Math.max(this.tree.scrollTop, top + ROW_HEIGHT - this.tree.clientHeight));
    this.redraw();
    this.onSelect();
  }

  /** Zooms around the selected span, or around the middle when that is out of sight. */
  zoom(factor: number): void {
    const { selected } = this.outline;
    const anchor = selected ? this.scale.fractionOf((selected.start + selected.end) / 2) : -1;
    this.scale.zoom(factor, anchor >= 0 && anchor <= 1 ? anchor : 0.5);
    this.redraw();
  }

  /** With no span, the whole conversation. */
  zoomTo(span?: Span): void {
    if (span) this.scale.fit(span);
    else this.scale.reset();
    this.redraw();
  }

  redraw(): void {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      this.#draw();
    });
  }

  #fitHeight(): void {
    this.#rows.style.height = `${this.outline.rows.length * ROW_HEIGHT}px`;
  }

  #draw(): void {
    const { outline, scale, tree } = this;
    this.#fitHeight();
    const first = Math.max(0, Math.floor(tree.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const inSight = outline.rows.slice(first, first + this.rowsInSight + 2 * SPARE_ROWS);
    fill(this.#rows, ...inSight.map((span, index) => renderRow(span, first + index, outline, scale)));
    tree.setAttribute('aria-activedescendant', `span-${outline.selectedId}`);

    const ticks = scale.ticks(Math.max(2, this.ruler.clientWidth / TICK_PIXELS)).map(({ fraction, label }) => {
      const tick = element('span', { class: 'tick' }, label);
      tick.style.left = percent(fraction);
      return tick;
    });
    fill(this.ruler, ...ticks);
  }
}
