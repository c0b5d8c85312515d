import { plural } from '../src/protocol/text.js';
import type { Listed } from '../src/trace/view/messages.js';
import { badge, element, fill } from './dom.js';

const WHEN = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: 'numeric' });

export class ConversationList {
  readonly #list = element('ul');
  readonly root = element('nav', { 'aria-label': 'Conversations' }, element('h2', {}, 'Conversations'), this.#list);
  #shown = '';

  constructor(private readonly onChoose: (name: string) => void) {}

  show(conversations: readonly Listed[], current: string | undefined): void {
    const state = JSON.stringify([conversations, current]);
    if (state === this.#shown) return;
    this.#shown = state;
    const focused = document.activeElement?.getAttribute('data-name');
    const buttons = conversations.map((conversation) => this.#render(conversation, conversation.name === current));
    fill(this.#list, ...buttons.map((each) => element('li', {}, each)));
    buttons.find(({ dataset }) => dataset.name === focused)?.focus();
  }

  #render({ name, host, title, state, cwd, end, totals }: Listed, isCurrent: boolean): HTMLElement {
    const folder = cwd?.split(/[\\/]/).at(-1);
    const choice = element(
      'button',
      { type: 'button', 'data-name': name, 'aria-current': isCurrent },
      element('span', { class: 'title' }, title || name),
      element(
        'span',
        { class: 'about' },
        badge(state),
        [host, folder, plural(totals.turns, 'turn')].filter(Boolean).join(' · '),
      ),
      end > 0 && element('span', { class: 'about' }, WHEN.format(end)),
    );
    choice.addEventListener('click', () => this.onChoose(name));
    return choice;
  }
}
