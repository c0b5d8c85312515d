import type { Span } from '../src/trace/types.js';
import type { Waterfall } from './waterfall.js';

export const ZOOM_STEP = 1.6;
const PAN_STEP = 0.2;

function keyActions(waterfall: Waterfall, span: Span | undefined): Record<string, () => void> {
  const { outline, scale, rowsInSight } = waterfall;
  const { rows } = outline;
  const index = span ? rows.indexOf(span) : -1;
  const goTo = (to: number) => (): void => waterfall.select(rows[Math.max(0, Math.min(rows.length - 1, to))]);
  const isOpen = span && outline.isOpen(span);
  const toggle = (): void => span && outline.toggle(span);
  const toParent = (): void => waterfall.select(rows.find(({ id }) => id === span?.parentId));
  return {
    ArrowDown: goTo(index + 1),
    ArrowUp: goTo(index - 1),
    PageDown: goTo(index + rowsInSight),
    PageUp: goTo(index - rowsInSight),
    Home: goTo(0),
    End: goTo(rows.length),
    ArrowLeft: isOpen && !outline.matches ? toggle : toParent,
    ArrowRight: isOpen === false ? toggle : goTo(isOpen ? index + 1 : index),
    'Shift+ArrowLeft': () => scale.pan(-PAN_STEP),
    'Shift+ArrowRight': () => scale.pan(PAN_STEP),
    Enter: () => waterfall.zoomTo(span),
    '+': () => waterfall.zoom(ZOOM_STEP),
    '=': () => waterfall.zoom(ZOOM_STEP),
    '-': () => waterfall.zoom(1 / ZOOM_STEP),
    '0': () => waterfall.zoomTo(),
  };
}

export function listenToKeys(waterfall: Waterfall): void {
  waterfall.tree.addEventListener('keydown', (event) => {
    const actions = keyActions(waterfall, waterfall.outline.selected);
    const action = (event.shiftKey && actions[`Shift+${event.key}`]) || actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
    waterfall.redraw();
  });
}

/** Rows are replaced at each draw, so the listeners are on the tree and find a row by its position. */
export function listenToPointer(waterfall: Waterfall): void {
  const { tree, ruler, scale } = waterfall;
  const isOnCaret = ({ target }: Event): boolean => target instanceof Element && target.matches('.caret');
  let dragX: number | undefined;

  tree.addEventListener('pointerdown', (event) => {
    const span = waterfall.spanAt(event.clientY);
    if (event.target === tree || !span) return;
    if (isOnCaret(event)) waterfall.outline.toggle(span);
    waterfall.select(span);
    dragX = event.clientX >= ruler.getBoundingClientRect().left ? event.clientX : undefined;
    tree.setPointerCapture(event.pointerId);
  });
  tree.addEventListener('pointermove', ({ clientX }) => {
    if (dragX === undefined) return;
    scale.pan((dragX - clientX) / ruler.clientWidth);
    dragX = clientX;
    waterfall.redraw();
  });
  tree.addEventListener('lostpointercapture', () => {
    dragX = undefined;
  });
  tree.addEventListener('dblclick', ({ clientY }) => waterfall.zoomTo(waterfall.spanAt(clientY)));

  const onWheel = (event: WheelEvent): void => {
    const { left, width } = ruler.getBoundingClientRect();
    const anchor = Math.max(0, (event.clientX - left) / width);
    // A pinch on a touchpad arrives as a wheel with Ctrl.
    if (event.ctrlKey || event.metaKey) scale.zoom(Math.exp(-event.deltaY / 200), anchor);
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) scale.pan(event.deltaX / width);
    else return;
    event.preventDefault();
    waterfall.redraw();
  };
  waterfall.root.addEventListener('wheel', onWheel, { passive: false });
}
