import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isUrlAllowed } from '../../src/handlers/http/allowlist.js';

const allows = (pattern, url) => isUrlAllowed(new URL(url), false, { allowedHttpHookUrls: [pattern] });

it.each([
  ['*', 'https://a.test/x', true],
  ['https://a.test/*', 'https://A.test/x/y?z=1', true],
  ['https://A.test:443/*', 'https://a.test/x', true],
  ['https://a.test', 'https://a.test', true],
  ['http://localhost:*', 'http://localhost:8080/hook', true],
  ['https://*.a.test/*', 'https://hooks.a.test/x', true],
  ['https://a.test/größe/*', 'https://a.test/größe/1', true],
  ['https://a.test/*', 'https://me:pass@a.test/x', true],
  ['https://a.test', 'https://a.test/x', false],
  ['https://a.test/*', 'http://a.test/x', false],
  ['https://a.test/*', 'https://a.test:8443/x', false],
  ['https://a.test/*', 'https://aXtest/x', false],
  ['https://a.test/hooks/*', 'https://a.test/hooks/../admin', false],
  ['https://a.test/hooks/*', 'https://a.test/hooks/%2e%2e/admin', false],
  ['https://*.a.test/*', 'https://b.test/.a.test/', false],
  ['http://localhost:*', 'http://localhost:80@b.test/', false],
])('%s against %s is %s', (pattern, url, expected) => {
  expect(allows(pattern, url)).toBe(expected);
});

it('allows a URL that is listed as it is written', () => {
  fc.assert(fc.property(fc.webUrl({ withQueryParameters: true }), (url) => allows(url, url)));
});

it('lets no path stand in for a host', () => {
  fc.assert(fc.property(fc.webPath(), (path) => !allows('https://*.a.test/*', `https://b.test${path}/x.a.test/`)));
});
