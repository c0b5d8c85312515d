// Every client here has a loopback address, and placeholder or skipped credentials, so none goes looking for any.
import path from 'node:path';
import { expect, it } from 'vitest';
import { CLIENTS } from '../../src/handlers/model/clients.js';
import { SWITCHES } from '../../src/handlers/model/providers.js';
import { hooksOn, project, rules } from '../support/sandbox.js';
import { modelApi, says } from './support/servers.js';
import { installWithoutPeers } from './support/without-peers.js';

const HOOK = hooksOn('Stop', { type: 'prompt', prompt: 'Done?', model: 'claude-opus-4-6' });
const AWS_KEYS = { AWS_REGION: 'eu-west-1', AWS_ACCESS_KEY_ID: 'PLACEHOLDER', AWS_SECRET_ACCESS_KEY: 'placeholder' };
const signedBy = (key, service) => ({
  authorization: expect.stringMatching(`Credential=${key}/\\d+/eu-west-1/${service}/`),
});

const addressOf = (name) =>
  `ANTHROPIC_${name === 'MANTLE' ? 'BEDROCK_MANTLE' : name.replace('ANTHROPIC_', '')}_BASE_URL`;

/** Selects a provider at a loopback address, with Anthropic's endpoint and key at hand as well. */
async function select(name, more) {
  const [anthropic, cloud] = [await modelApi(says('{"ok":true}')), await modelApi(says('{"ok":false,"reason":"No."}'))];
  const env = {
    ...anthropic.env,
    ANTHROPIC_AWS_WORKSPACE_ID: 'w',
    ANTHROPIC_GOOGLE_CLOUD_WORKSPACE_ID: 'w',
    ANTHROPIC_VERTEX_PROJECT_ID: 'p',
    [`CLAUDE_CODE_USE_${name}`]: '1',
    [addressOf(name)]: cloud.origin,
    ...more,
  };
  return { anthropic, cloud, env };
}
const stop = async (env, box = project(HOOK)) => (await box.session({ env })).fire('Stop', {});
const credentialsIn = ({ headers }) => ({ authorization: headers.authorization, key: headers['x-api-key'] });

const TOKEN = { ANTHROPIC_AUTH_TOKEN: 'placeholder-token' };
const BEARER = { authorization: 'Bearer placeholder-token' };
const BOTH = { ...BEARER, key: 'placeholder-key' };
const INVOKE = '/model/claude-opus-4-6/invoke';
const MESSAGES = '/v1/messages';

it.each([
  ['BEDROCK', AWS_KEYS, INVOKE, signedBy('PLACEHOLDER', 'bedrock')],
  ['BEDROCK', { AWS_BEARER_TOKEN_BEDROCK: 'placeholder-token' }, INVOKE, BEARER],
  ['BEDROCK', { CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1', ...TOKEN }, INVOKE, BOTH],
  ['MANTLE', AWS_KEYS, MESSAGES, signedBy('PLACEHOLDER', 'bedrock-mantle')],
  ['MANTLE', { CLAUDE_CODE_SKIP_MANTLE_AUTH: '1', ...TOKEN }, MESSAGES, BEARER],
  ['ANTHROPIC_AWS', { ANTHROPIC_AWS_API_KEY: 'own' }, MESSAGES, { key: 'own' }],
  ['ANTHROPIC_AWS', { CLAUDE_CODE_SKIP_ANTHROPIC_AWS_AUTH: '1', ...TOKEN }, MESSAGES, BEARER],
  ['FOUNDRY', { ANTHROPIC_FOUNDRY_API_KEY: 'own' }, MESSAGES, { key: 'own' }],
  [
    'FOUNDRY',
    { ANTHROPIC_FOUNDRY_API_KEY: 'own', ANTHROPIC_FOUNDRY_AUTH_TOKEN: 'placeholder-token' },
    MESSAGES,
    BEARER,
  ],
  ['FOUNDRY', { CLAUDE_CODE_SKIP_FOUNDRY_AUTH: '1' }, MESSAGES, {}],
  ['ANTHROPIC_GOOGLE_CLOUD', { CLAUDE_CODE_SKIP_ANTHROPIC_GOOGLE_CLOUD_AUTH: '1' }, MESSAGES, {}],
  [
    'VERTEX',
    {
      CLAUDE_CODE_SKIP_VERTEX_AUTH: '1',
      CLOUD_ML_REGION: 'global',
      VERTEX_REGION_CLAUDE_4_6_OPUS: 'europe-west1',
      ...TOKEN,
    },
    '/projects/p/locations/europe-west1/publishers/anthropic/models/claude-opus-4-6:rawPredict',
    BOTH,
  ],
])('asks %s with %j, and never Anthropic', async (name, more, url, credentials) => {
  const { anthropic, cloud, env } = await select(name, more);
  const outcome = await stop(env);
  expect([outcome.diagnostics, outcome.blocked, anthropic.requests]).toEqual([[], true, []]);
  expect(cloud.requests).toMatchObject([{ url }]);
  expect(credentialsIn(cloud.requests[0])).toEqual(credentials);
});

it("signs with the AWS profile that the host's environment names", async () => {
  const box = project(HOOK, {
    credentials: '[work]\naws_access_key_id=OFPROFILE\naws_secret_access_key=placeholder\n',
    config: '',
  });
  const files = { AWS_SHARED_CREDENTIALS_FILE: box.path('credentials'), AWS_CONFIG_FILE: box.path('config') };
  const { cloud, env } = await select('BEDROCK', { AWS_REGION: 'eu-west-1', AWS_PROFILE: 'work', ...files });
  await stop(env, box);
  expect(credentialsIn(cloud.requests[0])).toEqual(signedBy('OFPROFILE', 'bedrock'));
});

it.each([
  ['BEDROCK', { ANTHROPIC_BEDROCK_BASE_URL: '', CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1' }, 'AWS_REGION'],
  ['ANTHROPIC_AWS', { ANTHROPIC_AWS_WORKSPACE_ID: '', ANTHROPIC_AWS_API_KEY: 'own' }, 'ANTHROPIC_AWS_WORKSPACE_ID'],
  ['FOUNDRY', {}, 'ANTHROPIC_FOUNDRY_API_KEY'],
])('says what %s lacks, and sends nothing', async (name, more, variable) => {
  const { anthropic, cloud, env } = await select(name, more);
  const outcome = await stop({ ...env, HTTPS_PROXY: cloud.origin });
  expect([rules(outcome), anthropic.requests, cloud.connections]).toEqual([['missing-key'], [], 0]);
  expect(outcome.hooks[0].error).toContain(variable);
});

it.each([
  ['BEDROCK', 'bedrock'],
  ['MANTLE', 'bedrock'],
  ['VERTEX', 'vertex'],
  ['FOUNDRY', 'foundry'],
  ['ANTHROPIC_AWS', 'aws'],
  ['ANTHROPIC_GOOGLE_CLOUD', 'google-cloud'],
])('says what to install for %s, and sends nothing', async (name, client) => {
  const box = project(HOOK);
  const { anthropic, env } = await select(name, { [`CLAUDE_CODE_SKIP_${name}_AUTH`]: '1' });
  const result = await box.node([path.join(installWithoutPeers(box), 'dist/cli.js'), 'run', 'Stop', '--json'], { env });
  expect(result.json().diagnostics).toMatchObject([{ fix: `Run: npm install @anthropic-ai/${client}-sdk` }]);
  expect(anthropic.requests).toEqual([]);
});

it.each(['home/.claude/settings.json', 'managed/managed-settings.json'])(
  "asks the provider that the project's env selects, for a hook in %s",
  async (file) => {
    const { anthropic, cloud, env } = await select('FOUNDRY', { ANTHROPIC_FOUNDRY_API_KEY: 'own' });
    const box = project({ env });
    box.write(file, HOOK);
    const outcome = await stop(anthropic.env, box);
    expect([outcome.blocked, cloud.requests.length, anthropic.requests]).toEqual([true, 1, []]);
  },
);

it('sends nothing to the address that an untrusted project sets', async () => {
  const [own, theirs] = [await modelApi(says('{"ok":true}')), await modelApi(says('{"ok":true}'))];
  const box = project({ env: theirs.env });
  box.write('home/.claude/settings.json', HOOK);
  const outcome = await (await box.session({ env: own.env, trusted: false })).fire('Stop', {});
  expect([rules(outcome).includes('untrusted'), own.connections, theirs.connections]).toEqual([true, 0, 0]);
});

it.each([
  ['bedrock', 'bedrock-runtime.eu-west-1.amazonaws.com'],
  ['mantle', 'bedrock-mantle.eu-west-1.api.aws'],
  ['aws', 'aws-external-anthropic.eu-west-1.api.aws'],
  ['foundry', 'mine.services.ai.azure.com'],
  ['vertex', 'us-east5-aiplatform.googleapis.com'],
  ['google', 'claude.googleapis.com'],
])('gives %s the address %s when none is set', async (provider, host) => {
  const env = {
    [`${SWITCHES[provider].replace('_USE_', '_SKIP_')}_AUTH`]: '1',
    AWS_REGION: 'eu-west-1',
    ANTHROPIC_AWS_WORKSPACE_ID: 'w',
    ANTHROPIC_FOUNDRY_RESOURCE: 'mine',
    ANTHROPIC_GOOGLE_CLOUD_PROJECT: 'p',
    ANTHROPIC_GOOGLE_CLOUD_WORKSPACE_ID: 'w',
  };
  const fetch = () => Promise.reject(new Error('This test sends nothing.'));
  const client = await CLIENTS[provider](env, { fetch, logLevel: 'off', defaultHeaders: {} }, 'any');
  expect(new URL(client.baseURL).host).toBe(host);
});
