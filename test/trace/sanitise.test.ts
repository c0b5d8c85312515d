import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sanitise, sanitiseText } from '../../src/trace/capture/sanitise.js';

const S = 'Zq7'.repeat(12);

test.each([
  [`key sk-ant-api03-${S} here`, 'key [redacted] here'],
  [`ghp_${S}`, '[redacted]'],
  [`AKIA${'Z7'.repeat(8)}`, '[redacted]'],
  [`xoxb-1-${S}`, '[redacted]'],
  [`eyJ${S}.eyJ${S}.${S}`, '[redacted]'],
  [`"one\\nghp_${S}"`, '"one\\n[redacted]"'],
  [`curl -H "Authorization: Bearer ${S}" x`, 'curl -H "Authorization: Bearer [redacted]" x'],
  ['postgres://app:hunter2@db/main', 'postgres://app:[redacted]@db/main'],
  [`export AWS_SECRET_ACCESS_KEY=${S}; ls`, 'export AWS_SECRET_ACCESS_KEY=[redacted]; ls'],
  ['{"password": "two words", "a": 1}', '{"password": "[redacted]", "a": 1}'],
  ['curl -s -u bob:hunter2 host', 'curl -s -u bob:[redacted] host'],
  ['curl -H "Cookie: sid=abc; a=b" host', 'curl -H "Cookie: [redacted]" host'],
  [`DB_PASS=hunter2 STRIPE_KEY="${S}" run`, 'DB_PASS=[redacted] STRIPE_KEY="[redacted]" run'],
  ['mysql --password hunter2 db', 'mysql --password [redacted] db'],
  ['db:\n  password: hunter2\n', 'db:\n  password: [redacted]\n'],
  [`a\n-----BEGIN RSA PRIVATE KEY-----\n${S}\n-----END RSA PRIVATE KEY-----\nb`, 'a\n[redacted]\nb'],
  [`-----BEGIN PRIVATE KEY-----\n${S}`, '[redacted]'],
])('redacts %s', (text, safe) => {
  expect(sanitiseText(text)).toBe(safe);
  expect(sanitiseText(safe)).toBe(safe);
});

test.each([
  'const token = await read();',
  'TOKEN=$GITHUB_TOKEN',
  'max_tokens: 1000',
  'docker run -u 1000:1000 image',
  'sort_key=name',
  'task-of-a-rather-long-name',
  '감마 γ',
])('leaves %s', (text) => expect(sanitiseText(text)).toBe(text));

test('redacts by key, at any depth', () => {
  expect(sanitise({ a: [{ apiKey: 'x', tokens: 3 }] })).toEqual({ a: [{ apiKey: '[redacted]', tokens: 3 }] });
  expect(sanitise({ password: 4711, hasSecret: true })).toEqual({ password: '[redacted]', hasSecret: true });
});

test('leaves nothing of a secret, wherever the cut falls', () => {
  fc.assert(
    fc.property(fc.integer({ min: 7900, max: 8050 }), (length) => {
      const safe = sanitiseText(`${'x'.repeat(length)} ghp_${S} ${'y'.repeat(9000)}`);
      expect(safe).not.toContain('ghp_');
      expect(safe.length).toBeLessThanOrEqual(8000);
      expect(safe).toMatch(/cut from \d+ characters\]$/);
    }),
  );
});

test('caps a large value, and keeps the short fields beside it', () => {
  const safe = sanitise({ texts: Array(20).fill('x'.repeat(1e6)), file_path: '/a', many: Array(1e5).fill(1) });
  expect(JSON.stringify(safe).length).toBeLessThan(45_000);
  expect(safe.file_path).toBe('/a');
  expect(safe.many.at(-1)).toBe('[left out]');
});

test('makes JSON of what a host may pass', () => {
  const value = { big: 1n, when: new Date(0) };
  value.self = value;
  expect(JSON.parse(JSON.stringify(sanitise(value)))).toMatchObject({ big: '1', when: '1970-01-01T00:00:00.000Z' });
});
