import { matchesWildcards } from '../../protocol/text.js';

const PARTS = /^([^/]*):\/\/([^/]*)(.*)$/s;

/** Whether a `serverUrl` pattern covers a URL. Each part is matched apart, so that no path can pose as a host. */
export function matchesServerUrl(pattern: string, address: string): boolean {
  if (!URL.canParse(address)) return matchesWildcards(pattern, address);
  const url = new URL(address);
  const path = url.pathname + url.search;
  const [, scheme, host, wantedPath] = PARTS.exec(pattern) ?? [];
  if (scheme === undefined || host === undefined) return matchesWildcards(pattern, url.origin + path);

  const hostname = url.hostname.replace(/\.$/, '');
  const withPort = `${hostname}:${url.port || (/^(?:https|wss):$/.test(url.protocol) ? 443 : 80)}`;
  const wantedHost = host.toLowerCase().replace(/\.(?=:|$)/, '');
  return (
    matchesWildcards(`${scheme.toLowerCase()}:`, url.protocol) &&
    (matchesWildcards(wantedHost, withPort) || (url.port === '' && matchesWildcards(wantedHost, hostname))) &&
    matchesWildcards(wantedPath || '*', path)
  );
}

/** Whether variables leave a pattern's form alone: they bring no wildcard, and no value reaches past its part. */
export function keepsItsForm(pattern: string, expand: (text: string) => string): boolean {
  const expanded = expand(pattern);
  if (expanded === pattern) return true;
  const [, scheme, host] = PARTS.exec(pattern) ?? [];
  if (scheme === undefined || host === undefined) return false;
  return !/[/?#@]/.test(expand(scheme + host)) && expanded.split('*').length === pattern.split('*').length;
}
