import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fillPrompt } from '../../src/handlers/model/fill-prompt.js';
import { readJudgement } from '../../src/handlers/model/judgement.js';
import { hooksOn, project, rules, texts } from '../support/sandbox.js';
import { modelApi, says } from './support/servers.js';

const stop = async (options) =>
  (await project(hooksOn('Stop', { type: 'prompt', prompt: 'Done? $ARGUMENTS' })).session(options)).fire('Stop', {});

describe('the prompt', () => {
  const input = { name: 'a', tool_input: { path: 'b' } };
  const all = JSON.stringify(input);

  it.each([
    ['Safe? $ARGUMENTS.', `Safe? ${all}.`, []],
    ['Safe?', `Safe?\n\nARGUMENTS: ${all}`, []],
    ['$ARGUMENTS[tool_input.path] $ARGUMENTS[tool_input]', 'b {"path":"b"}', []],
    ['$ARGUMENTS[0] $0', 'a a', []],
    ['\\$1 \\$ARGUMENTS $HOME', `$1 $ARGUMENTS $HOME\n\nARGUMENTS: ${all}`, []],
    ['Over $100?', `Over $100?\n\nARGUMENTS: ${all}`, ['missing-field']],
    ['$ARGUMENTS[absent]', `$ARGUMENTS[absent]\n\nARGUMENTS: ${all}`, ['missing-field']],
  ])('%s', (prompt, expected, reported) => {
    const diagnostics = [];
    expect([fillPrompt(prompt, input, diagnostics), rules({ diagnostics })]).toEqual([expected, reported]);
  });

  it("leaves the event's own text as it is", () => {
    const text = fc.array(fc.oneof(fc.string(), fc.constantFrom('$ARGUMENTS', '$0', '$&', '\\$')));
    fc.assert(fc.property(text, (parts) => fillPrompt('$ARGUMENTS[a]', { a: parts.join('') }, []) === parts.join('')));
  });
});

describe('the verdict', () => {
  it('is accepted in a code fence', async () => {
    const { env } = await modelApi(says('```json\n{"ok":true}\n```'));
    expect(await stop({ env })).toMatchObject({ blocked: false, hooks: [{ status: 'ok' }], diagnostics: [] });
  });

  it('is quoted in the error when it is unusable', async () => {
    const { env } = await modelApi(says('I think not'));
    const outcome = await stop({ env });
    expect([outcome.blocked, rules(outcome)]).toEqual([false, ['unusable-answer']]);
    expect(outcome.hooks[0].error).toContain('"I think not"');
  });

  it('reads the same bare or fenced, whatever its reason holds', () => {
    const reason = fc.array(fc.oneof(fc.string(), fc.constant('```'))).map((parts) => parts.join(''));
    const wrap = fc.constantFrom(['', ''], ['```', '```'], ['```JSON\r\n', '\r\n```\n'], ['So:\n```\n', '\n```\nBye']);
    fc.assert(
      fc.property(fc.record({ ok: fc.boolean(), reason }), wrap, (value, [before, after]) => {
        expect(readJudgement(before + JSON.stringify(value) + after)).toMatchObject(value);
      }),
    );
  });

  it.each(['', 'true', '[]', '{"ok":"no"}', '{"decision":"block"}', '```{"ok":true}``` or ```{"ok":false}```'])(
    'is not %j',
    (text) => expect(readJudgement(text)).toBeUndefined(),
  );
});

describe("a host's own model", () => {
  it('is given the prompt and the schema, and needs no key', async () => {
    const requests = [];
    const model = (request) => {
      requests.push(request);
      return { text: '{"ok":false,"reason":"No tests ran.","impossible":null}' };
    };
    const outcome = await stop({ model });
    expect([outcome.blocked, texts(outcome.toModel)]).toEqual([true, ['No tests ran.']]);
    expect(requests).toMatchObject([
      { schema: { required: ['ok'] }, messages: [{ text: expect.stringMatching(/^Done\? \{.*"Stop"/) }] },
    ]);
  });

  it.each([
    ['model-error', () => Promise.reject(new Error('offline'))],
    ['model-error', () => '{"ok":false}'],
    ['unusable-answer', () => undefined],
  ])('fails the hook with %s', async (rule, model) => {
    expect(await stop({ model })).toMatchObject({ blocked: false, diagnostics: [{ rule }] });
  });
});
