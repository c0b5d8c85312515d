import type Anthropic from '@anthropic-ai/sdk';
import { HookwrightError } from '../../protocol/diagnostic.js';
import { isObject, valueAt } from '../../protocol/json.js';
import { excerpt } from '../../protocol/text.js';
import type { HandlerHost } from '../call.js';
import { describeCause, importPeer, redact } from '../errors.js';
import { ConnectionPool } from '../http/pool.js';
import type { Model, ModelAnswer, ModelMessage, ModelRequest } from '../options.js';

type Environment = HandlerHost['env'];

const MAX_TOKENS = 8192;

const ALIASES = new Map([
  ['haiku', 'claude-haiku-5-5'],
  ['sonnet', 'claude-sonnet-5-6'],
  ['opus', 'claude-opus-5-6'],
]);

const KEY_FIX = 'Check ANTHROPIC_API_KEY.';
const STATUS_FIXES = new Map<unknown, string>([
  [undefined, 'Check the network and ANTHROPIC_BASE_URL.'],
  [400, 'Check the hook\'s "model", and pick a part of a large event with $ARGUMENTS[field].'],
  [401, KEY_FIX],
  [403, KEY_FIX],
  [404, 'Check the hook\'s "model" and ANTHROPIC_BASE_URL.'],
  [429, 'The rate limit held through two retries. Narrow the matcher, so that the hook asks less often.'],
]);

/** The default model. Its connections belong to the session, and its settings come from the host's environment. */
export async function anthropicModel(host: HandlerHost): Promise<Model> {
  const { env } = host;
  const apiKey = env.ANTHROPIC_API_KEY || null;
  const authToken = apiKey ? null : env.ANTHROPIC_AUTH_TOKEN || null;
  if (!apiKey && !authToken) {
    const fix = 'Set it, or pass a model of your own in the option "model".';
    throw new HookwrightError('missing-key', 'ANTHROPIC_API_KEY is not set.', fix);
  }
  const { default: Client } = await importPeer('@anthropic-ai/sdk', () => import('@anthropic-ai/sdk'));
  const { fetch } = host.resource(
    'model-connections',
    () => new ConnectionPool(env),
    (pool) => pool.close(),
  );
  // null, unlike undefined, keeps the client from reading process.env.
  const client = new Client({ apiKey, authToken, baseURL: env.ANTHROPIC_BASE_URL || null, fetch, logLevel: 'off' });
  return async (request) => {
    try {
      return toAnswer(await client.messages.create(toParams(request, env), { signal: request.signal }));
    } catch (error) {
      throw explain(error, [apiKey ?? authToken ?? '', env.ANTHROPIC_BASE_URL]);
    }
  };
}

function modelId(name: string, env: Environment): string {
  const usual = ALIASES.get(name);
  return usual ? env[`ANTHROPIC_DEFAULT_${name.toUpperCase()}_MODEL`] || usual : name;
}

function toParams(
  { model, system, messages, tools, schema }: ModelRequest,
  env: Environment,
): Anthropic.MessageCreateParamsNonStreaming {
  return {
    model: modelId(model || 'haiku', env),
    max_tokens: MAX_TOKENS,
    system,
    // The API refuses an empty turn, though a model may give one.
    messages: messages.map(toMessage).filter(({ content }) => content.length > 0),
    tools: tools?.map(({ name, description, inputSchema }) => ({
      name,
      description,
      input_schema: { ...inputSchema, type: 'object' },
    })),
    output_config: schema && { format: { type: 'json_schema', schema } },
  };
}

function toMessage(message: ModelMessage): Anthropic.MessageParam {
  if (message.role === 'user') return { role: 'user', content: message.text };
  // Thinking blocks must go back exactly as they came.
  if (message.role === 'assistant') return { role: 'assistant', content: message.raw as Anthropic.ContentBlockParam[] };
  return {
    role: 'user',
    content: message.results.map(({ id, text, isError }) => ({
      type: 'tool_result',
      tool_use_id: id,
      content: text,
      is_error: isError,
    })),
  };
}

function toAnswer({ content }: Anthropic.Message): ModelAnswer {
  if (!Array.isArray(content)) throw new Error('the answer is not a message');
  return {
    text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    toolCalls: content
      .filter((block) => block.type === 'tool_use')
      .map(({ id, name, input }) => ({ id, name, input: isObject(input) ? input : {} })),
    raw: content,
  };
}

function explain(error: unknown, secrets: readonly (string | undefined)[]): HookwrightError {
  const status = valueAt(error, 'status');
  const detail = excerpt(redact(String(valueAt(error, 'error.error.message') ?? describeCause(error)), secrets), 300);
  return new HookwrightError(
    status === 429 ? 'rate-limited' : 'model-error',
    `${status === undefined ? 'The request failed' : `The API answered ${status}`} (${detail}).`,
    STATUS_FIXES.get(status) ?? 'Try again later.',
  );
}
