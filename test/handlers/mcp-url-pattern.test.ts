import fc from 'fast-check';
import { expect, it } from 'vitest';
import { keepsItsForm, matchesServerUrl } from '../../src/cli/mcp/url-pattern.js';
import { expandVariables } from '../../src/cli/mcp/variables.js';

// Each was tried on Claude Code, with a server on loopback.
it.each([
  ['http://127.0.0.1:8123', true],
  ['http://127.0.0.1:8123/', false],
  ['http://127.0.0.1/*', false],
  ['http://127.0.0.1:*', true],
  ['http://127.*/a/b*', true],
  ['*://127.0.0.1:*/a/*', true],
  ['*', true],
  ['http://*', true],
  ['http://*/b*', false],
  ['http://127.0.0.1:8123/a/b', false],
  ['http://127.0.0.1:8123/A/*', false],
  ['HTTP://127.0.0.1:*/*', true],
])('the pattern %s covers a URL with a port and a query: %s', (pattern, covers) => {
  expect(matchesServerUrl(pattern, 'http://127.0.0.1:8123/a/b?q=1')).toBe(covers);
});

it("ignores a host's case and final dot", () => {
  expect(matchesServerUrl('https://Mcp.Example.test/*', 'https://mcp.example.test./api')).toBe(true);
});

it('never takes a path or a user name for a host', () => {
  const disguise = fc.constantFrom('https://other.test/NAME.example.test/', 'https://NAME.example.test@other.test/');
  fc.assert(
    fc.property(
      disguise,
      fc.stringMatching(/^[a-z]+$/),
      (url, name) => !matchesServerUrl('https://*.example.test/*', url.replace('NAME', name)),
    ),
  );
});

it.each([
  ['${ORIGIN}/*', false],
  ['http://${HOST}:*/*', true],
  ['http://${PATH}/*', false],
  ['http://host/${PATH}', true],
  ['http://host/a/${STAR}', false],
])('the allowlist entry %s keeps its form: %s', (pattern, keeps) => {
  const env = { ORIGIN: 'http://host', HOST: 'host', PATH: 'a/b', STAR: '*' };
  expect(keepsItsForm(pattern, (text) => expandVariables(text, (name) => env[name]))).toBe(keeps);
});
