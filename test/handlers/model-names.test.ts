import { expect, it } from 'vitest';
import { resolveModel } from '../../src/handlers/model/model-names.js';
import { providerOf } from '../../src/handlers/model/providers.js';

const PINNED = {
  ANTHROPIC_DEFAULT_HAIKU_MODEL: 'H',
  ANTHROPIC_DEFAULT_SONNET_MODEL: 'S',
  ANTHROPIC_DEFAULT_OPUS_MODEL: 'O[1m]',
  ANTHROPIC_DEFAULT_FABLE_MODEL: 'F',
};
const on = (...names) => Object.fromEntries(names.map((name) => [`CLAUDE_CODE_USE_${name}`, '1']));
const bedrock = (AWS_REGION, more) => ({ ...on('BEDROCK'), AWS_REGION, ...more });

it.each([
  [undefined, 'claude-haiku-5-5', 'H', false],
  ['default', 'claude-haiku-5-5', 'H', false],
  [' Sonnet ', 'claude-sonnet-5-6', 'S', false],
  ['sonnet[1m]', 'claude-sonnet-5-6', 'S', true],
  ['opusplan', 'claude-sonnet-5-6', 'S', false],
  ['opus', 'claude-opus-5-6', 'O', true],
  ['best', 'claude-opus-5-6', 'O', true],
  ['fable', 'claude-fable-5-2', 'F', false],
  ['mine[1M]', 'mine', 'mine', true],
  ['constructor', 'constructor', 'constructor', false],
])('resolves %j to %s, and to %s when pinned', (name, usual, pinned, hasLongContext) => {
  expect(resolveModel(name, {}).id).toBe(usual);
  expect(resolveModel(name, PINNED)).toEqual({ id: pinned, hasLongContext });
});

it.each([
  [undefined, { ...PINNED, ANTHROPIC_SMALL_FAST_MODEL: 'small' }, 'small'],
  [undefined, { ANTHROPIC_MODEL: 'opus' }, 'claude-haiku-5-5'],
  [undefined, { ANTHROPIC_MODEL: 'opus', ANTHROPIC_BASE_URL: 'http://127.0.0.1' }, 'claude-opus-5-6'],
  [undefined, bedrock('eu-west-1'), 'eu.anthropic.claude-sonnet-4-5-20250929-v1:0'],
  [undefined, bedrock('ca-central-1'), 'global.anthropic.claude-sonnet-5-6'],
  [undefined, { ...on('FOUNDRY'), ANTHROPIC_MODEL: 'deployment' }, 'deployment'],
  [undefined, on('MANTLE'), 'anthropic.claude-opus-5-6'],
  ['opus', bedrock('ap-northeast-1'), 'apac.anthropic.claude-opus-5-5'],
  ['opus', bedrock('us-gov-west-1', { ANTHROPIC_BEDROCK_REGION_PREFIX: 'eu' }), 'us-gov.anthropic.claude-opus-5-6'],
  ['haiku', on('VERTEX'), 'claude-haiku-4-5@20251001'],
])('resolves %j under %j to %s', (name, env, id) => {
  expect(resolveModel(name, env).id).toBe(id);
});

it('asks for no long context when that is turned off', () => {
  expect(resolveModel('opus[1m]', { CLAUDE_CODE_DISABLE_1M_CONTEXT: '1' }).hasLongContext).toBe(false);
});

it.each([
  [on('VERTEX', 'FOUNDRY', 'BEDROCK', 'MANTLE'), 'any', 'bedrock'],
  [on('BEDROCK', 'MANTLE'), 'anthropic.any', 'mantle'],
  [on('VERTEX', 'ANTHROPIC_AWS', 'FOUNDRY'), 'any', 'foundry'],
  [on('VERTEX', 'MANTLE'), 'any', 'mantle'],
  [{ CLAUDE_CODE_USE_VERTEX: ' Yes' }, 'any', 'vertex'],
  [{ CLAUDE_CODE_USE_BEDROCK: '0', CLAUDE_CODE_USE_VERTEX: 'junk' }, 'any', 'anthropic'],
])('under %j sends the model %s to %s', (env, id, provider) => {
  expect(providerOf(id, env)).toBe(provider);
});
