import { HookwrightError } from '../../protocol/diagnostic.js';

export type Encoding = 'json' | 'protobuf';

export interface Destination {
  /** An OTLP/HTTP receiver. `/v1/traces` is added unless the URL ends in it. */
  endpoint: string;
  /** Default: `json`. */
  encoding?: Encoding;
  headers?: Record<string, string>;
  /** Also sends prompts, answers, and the input and output of tools and hooks. */
  content?: boolean;
  /** `service.name` of the resource. Default: `claude-code`. */
  service?: string;
  /** How long one request is tried. Default: 10,000. */
  timeoutMs?: number;
}

const TRACES_PATH = '/v1/traces';

export function tracesUrl(endpoint: string): string {
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new HookwrightError('invalid-endpoint', 'The endpoint is not an HTTP URL.', 'Write it as http://host:4318.');
  if (url.username || url.password)
    throw new HookwrightError(
      'invalid-endpoint',
      'The endpoint has credentials in it.',
      'Put them in HOOKWRIGHT_OTLP_HEADERS, as Authorization=….',
    );
  const path = url.pathname.replace(/\/+$/, '');
  url.pathname = path.endsWith(TRACES_PATH) ? path : path + TRACES_PATH;
  return url.href;
}

/** Reads `name=value` pairs. The error never quotes one, since it may be a key. */
export function parseHeaders(pairs: readonly string[]): Record<string, string> {
  const entries = pairs.map((pair, index) => {
    const [, name, value] = /^\s*([\w.!#$%&'*+^`|~-]+)\s*=([\t\x20-\x7e]*)$/.exec(pair) ?? [];
    if (name && value !== undefined) return [name, value.trim()];
    throw new HookwrightError(
      'invalid-header',
      `Header ${index + 1} is not name=value.`,
      'Write it on one line, in ASCII.',
    );
  });
  return Object.fromEntries(entries);
}
