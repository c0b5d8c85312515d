import { type Diagnostic, describeError, diagnose, HookwrightError, type RuleName } from '../../protocol/diagnostic.js';

/** The `error` of a response. */
export interface RpcError {
  code: number;
  message: string;
  data: Diagnostic;
}

/** The library throws only on bad usage or bad input, so this is the code of every rule that is not listed below. */
const INVALID_PARAMS = -32602;

const CODES: Partial<Record<RuleName, number>> = {
  'invalid-line': -32700,
  'invalid-message': -32600,
  'line-too-long': -32600,
  'unknown-method': -32601,
  internal: -32603,
  'no-answer': -32000,
  // This one is the Language Server Protocol's, as is the name `$/cancelRequest`.
  'request-cancelled': -32800,
};

export function toRpcError(error: unknown): RpcError {
  const data =
    error instanceof HookwrightError
      ? error.diagnostic
      : diagnose('error', 'internal', `The request failed: ${describeError(error)}.`, 'Report it, with the request.');
  return { code: CODES[data.rule] ?? INVALID_PARAMS, message: data.message, data };
}

export function cancelled(): HookwrightError {
  return new HookwrightError('request-cancelled', 'The request was cancelled.', 'Send it again if it is still wanted.');
}
