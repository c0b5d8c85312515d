import * as v from 'valibot';
import { type JsonObject, tryParseJson } from '../../protocol/json.js';
import type { Judgement } from '../../protocol/reply.js';

export const JUDGEMENT_SCHEMA: JsonObject = {
  type: 'object',
  properties: {
    ok: { type: 'boolean', description: 'Whether the condition is met.' },
    reason: { type: 'string', description: 'When it is not met: why, and what to do about it.' },
    impossible: { type: 'boolean', description: 'True only if no further work could ever meet it.' },
  },
  required: ['ok'],
  additionalProperties: false,
};

// Some providers fill an optional field with null.
const JUDGEMENT = v.object({ ok: v.boolean(), reason: v.nullish(v.string()), impossible: v.nullish(v.boolean()) });

export function toJudgement(value: unknown): Judgement | undefined {
  const parsed = v.safeParse(JUDGEMENT, value);
  if (!parsed.success) return undefined;
  const { ok, reason, impossible } = parsed.output;
  return { kind: 'judgement', ok, reason: reason ?? undefined, impossible: impossible ?? undefined };
}

/** Reads an answer that is the JSON alone, or holds it in its one code fence. */
export function readJudgement(text: string): Judgement | undefined {
  const fenced = text.slice(text.indexOf('```') + 3, text.lastIndexOf('```')).replace(/^\w*/, '');
  return toJudgement(tryParseJson(text.trim()) ?? (text.includes('```') ? tryParseJson(fenced) : undefined));
}
