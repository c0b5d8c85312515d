export type Child = Node | string | false | undefined;

/** The one way that the page makes elements. Strings become text nodes, so captured text is never read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number | boolean | undefined> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(name, String(value));
  }
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function button(text: string, label: string, onClick: () => void): HTMLButtonElement {
  const made = element('button', { type: 'button', class: 'tool', title: label, 'aria-label': label }, text);
  made.addEventListener('click', onClick);
  return made;
}

/** A status or a state, in words as well as colour. */
export function badge(word: string): HTMLElement {
  return element('span', { class: 'badge', 'data-word': word }, word);
}
