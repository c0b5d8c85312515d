import { sandbox } from '../../support/sandbox.js';

export const call = (name, input, more = {}) => ({ name, input, id: 't1', execute: () => 'ran', ...more });

/** An engine and a session, with all that they fire and tell. */
export async function openHost(box = sandbox(), sessionOptions = {}, engineOptions = {}) {
  const [notices, events] = [[], []];
  const engine = await box.engine(engineOptions);
  engine.observe((input) => void events.push(input));
  const open = (more = {}) =>
    engine.session({ onNotice: (notice) => notices.push(notice), ...sessionOptions, ...more });
  return {
    engine,
    open,
    session: open(),
    events,
    fired: () => events.map(({ hook_event_name }) => hook_event_name),
    warnings: () =>
      notices.filter(({ diagnostic }) => diagnostic && diagnostic.severity !== 'info').map(({ text }) => text),
  };
}
