import { APIError } from '@anthropic-ai/sdk';
import { expect, it } from 'vitest';
import { classifyApiError } from '../../../src/engine/turn/api-error.js';

const LOW_CREDIT = 'Your credit balance is too low to access the Anthropic API.';

it.each([
  [404, 'model: none', 'model_not_found'],
  [400, LOW_CREDIT, 'billing_error'],
  [402, 'payment required', 'billing_error'],
  [413, 'too large', 'invalid_request'],
  [403, 'forbidden', 'authentication_failed'],
  [529, 'Overloaded', 'server_error'],
])('names the status %i with "%s" %s, from each client', (status, message, name) => {
  const ofAnthropic = APIError.generate(status, { error: { message } }, undefined, new Headers());
  const ofAiSdk = Object.assign(new Error(message), { statusCode: status });
  const afterRetries = Object.assign(new Error('failed'), { lastError: ofAiSdk });
  expect([ofAnthropic, ofAiSdk, afterRetries].map(classifyApiError)).toEqual([name, name, name]);
});
