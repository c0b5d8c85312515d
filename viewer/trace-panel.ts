import { plural } from '../src/protocol/text.js';
import { formatTotals } from '../src/trace/format.js';
import type { Span, Trace } from '../src/trace/types.js';
import { listenToKeys, listenToPointer, ZOOM_STEP } from './controls.js';
import { renderDetails } from './details.js';
import { badge, button, element, fill } from './dom.js';
import { Waterfall } from './waterfall.js';

const KEYS = {
  '↑ ↓': 'move',
  '← →': 'fold',
  Enter: 'zoom to span',
  '+ − 0': 'zoom',
  'Shift ← →': 'pan',
  '/': 'search',
};

function switchTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
}

/** One conversation: its heading, tools, waterfall, and the details of the selected span. */
export class TracePanel {
  readonly #waterfall = new Waterfall(() => this.#showDetails());
  readonly #heading = element('div', { class: 'overview' });
  readonly #notice = element('p', { class: 'notice', role: 'alert' });
  readonly #search = element('input', { type: 'search', placeholder: 'Search spans', 'aria-label': 'Search spans' });
  readonly #count = element('output');
  readonly details = element('aside', { 'aria-label': 'Span details', tabindex: 0 });
  readonly root = element(
    'main',
    {},
    element('header', {}, this.#heading, button('◐', 'Switch between light and dark', switchTheme)),
    this.#notice,
    element(
      'div',
      { class: 'tools' },
      this.#search,
      this.#count,
      button('−', 'Zoom out', () => this.#waterfall.zoom(1 / ZOOM_STEP)),
      button('+', 'Zoom in', () => this.#waterfall.zoom(ZOOM_STEP)),
      button('Fit', 'Fit the whole conversation', () => this.#waterfall.zoomTo()),
    ),
    this.#waterfall.root,
    element(
      'footer',
      {},
      ...Object.entries(KEYS).map(([keys, what]) => element('span', {}, element('kbd', {}, keys), what)),
      element('span', {}, '~ approximate'),
    ),
  );
  #trace?: Trace;
  #detailed?: Span;

  constructor() {
    listenToKeys(this.#waterfall);
    listenToPointer(this.#waterfall);
    this.#search.addEventListener('input', () => {
      this.#applySearch();
      const { matches, selected } = this.#waterfall.outline;
      this.#waterfall.select(matches ? [...matches][0] : selected);
    });
    this.#search.addEventListener('keydown', ({ key }) => {
      if (key === 'Enter' || key === 'ArrowDown') this.#waterfall.tree.focus();
    });
    document.addEventListener('keydown', (event) => {
      if (event.key !== '/' || event.target === this.#search) return;
      event.preventDefault();
      this.#search.focus();
    });
  }

  show(trace: Trace): void {
    const isOther = trace.id !== this.#trace?.id;
    this.#trace = trace;
    if (isOther) this.#waterfall.reset();
    this.#waterfall.show(trace.spans);
    this.#applySearch();
    this.#showDetails();
    const notes = trace.diagnostics.length > 0 ? ` · ${plural(trace.diagnostics.length, 'note')} on the first row` : '';
    fill(
      this.#heading,
      element('h1', {}, element('span', {}, trace.title || trace.id), badge(trace.state)),
      element('p', {}, formatTotals(trace.totals), notes),
    );
    if (document.activeElement === document.body) this.#waterfall.tree.focus();
  }

  /** An empty text takes the notice away. */
  notify(text: string): void {
    if (this.#notice.textContent !== text) this.#notice.textContent = text;
  }

  #applySearch(): void {
    const { outline } = this.#waterfall;
    outline.search(this.#search.value);
    this.#count.value = outline.matches ? `${plural(outline.matches.size, 'span')} found` : '';
    this.#waterfall.redraw();
  }

  /** Left alone while the span is the same, so that an update does not undo scrolling or a selection of text. */
  #showDetails(): void {
    const { outline } = this.#waterfall;
    const span = outline.selected;
    if (!span || !this.#trace || span === this.#detailed) return;
    if (span.id !== this.#detailed?.id) this.details.scrollTop = 0;
    this.#detailed = span;
    fill(this.details, ...renderDetails(span, outline.childrenOf(span), this.#trace));
  }
}
