import { describe, expect, it } from 'vitest';
import { own } from '../support/sandbox.js';
import { assistant, HOSTS, openSession, refusesSecrets, user } from './hosts.js';

const system = { role: 'system', content: 'Be brief.' };
const textsOf = ({ messages }) => messages.map(({ text, content }) => text ?? content[0].text ?? content);

describe.each(Object.keys(HOSTS))('%s', (name) => {
  async function start(script, hook = refusesSecrets) {
    const opened = await openSession();
    opened.session.on('UserPromptSubmit', hook);
    return { ...opened, ...HOSTS[name](opened.session, script, () => 'ok') };
  }

  it.each([
    ['a system message', [system]],
    ['a prefill', [assistant('Sure:')]],
    ['both', [assistant('Sure:'), system]],
  ])('guards a prompt that has %s after it', async (_, after) => {
    const { send, heard, prompts } = await start(['unused']);
    const turn = await send([user('old'), assistant('Hello.'), user('secret'), ...after]);
    expect([turn.ended, heard, prompts()]).toEqual(['blocked', [], ['secret']]);
    expect(textsOf(turn)).toEqual(['old', 'Hello.', ...after.map(({ content }) => content)]);
  });

  it('keeps a prefill last when hooks add context', async () => {
    const { send } = await start(['done'], () => own('UserPromptSubmit', { additionalContext: 'note' }));
    const turn = await send([user('go'), assistant('Sure:')]);
    expect(textsOf(turn)).toEqual(['go', expect.stringContaining('note'), 'Sure:', 'done']);
  });

  it('fires for the same words said again, and for no old prompt or context', async () => {
    const { send, prompts } = await start(['a', 'b', 'c'], () =>
      own('UserPromptSubmit', { additionalContext: 'note' }),
    );
    const first = await send([user('yes')]);
    const second = await send([...first.messages, user('yes')]);
    await send(second.messages);
    expect(prompts()).toEqual(['yes', 'yes']);
  });

  it('does not fire again for a prompt whose turn failed', async () => {
    const { send, prompts } = await start([new Error('down'), 'done']);
    await expect(send([user('one')])).rejects.toThrow('down');
    await send([user('one'), user('two')]);
    expect(prompts()).toEqual(['one', 'two']);
  });

  it('keeps a refused prompt from the model when a restored session is sent it again', async () => {
    const { send, engine, session } = await start(['unused']);
    await send([user('secret')]);
    const restored = HOSTS[name](engine.session({ restore: session.save() }), ['done'], () => 'ok');
    await restored.send([user('secret'), user('hi'), assistant('Hello.'), user('next')]);
    expect(restored.heard).toEqual([['hi', 'next']]);
  });

  it('finds new text that is slipped into the history', async () => {
    const { send, heard } = await start(['a', 'b']);
    await send([user('one')]);
    const turn = await send([user('one'), assistant('a'), user('secret'), assistant('Noted.'), user('two')]);
    expect([turn.ended, heard.length]).toEqual(['blocked', 1]);
    expect(textsOf(turn)).not.toContain('secret');
  });

  it.each([
    ['last', ['Summary: all is well.', 'secret'], 'Summary: all is well.'],
    ['first', ['secret', 'Thanks.'], 'Thanks.'],
  ])('removes only what was refused, when that comes %s', async (_, said, kept) => {
    const { send, heard, prompts } = await start(['done']);
    const turn = await send(said.map(user));
    expect(textsOf(turn)).toEqual([kept]);
    await send([...turn.messages, user('next')]);
    expect([heard, prompts().at(-1)]).toEqual([[[kept, 'next']], 'next']);
  });

  it('keeps earlier messages under a hook that refuses everything, and checks them later', async () => {
    let isClosed = true;
    const { send, prompts } = await start(['done'], () => (isClosed ? { decision: 'block', reason: 'Later.' } : {}));
    const turn = await send([user('notes'), user('go')]);
    isClosed = false;
    await send([...turn.messages, user('go')]);
    expect([textsOf(turn), prompts().at(-1)]).toEqual([['notes'], 'notes\n\ngo']);
  });

  it('drops a refused prompt that a client sends again with its history', async () => {
    const { send, heard } = await start(['done']);
    await send([user('secret')]);
    expect((await send([user('secret'), user('hello')])).ended).toBe('done');
    expect(heard).toEqual([['hello']]);
  });

  it("takes a compaction's summary and context for no prompt", async () => {
    const { session, send, prompts } = await start([]);
    session.on('SessionStart', () => own('SessionStart', { additionalContext: 'rules' }));
    const { summary, context } = await session.compact({ summarise: () => 'All is well.' });
    const turn = await send([user(`So far: ${summary}`), user(context), user('secret')]);
    expect([prompts(), textsOf(turn)]).toEqual([['secret'], ['So far: All is well.', context]]);
  });
});
