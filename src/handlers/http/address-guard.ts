import dns, { type LookupAddress, type LookupAllOptions } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import type { buildConnector } from 'undici';
import { HookwrightError } from '../../protocol/diagnostic.js';

export type Resolver = (
  hostname: string,
  options: LookupAllOptions,
  callback: (error: NodeJS.ErrnoException | null, addresses: LookupAddress[]) => void,
) => void;

/** By the names of ipaddr.js. */
const REFUSED_RANGES = new Map([
  ['private', 'private'],
  ['linkLocal', 'link-local'],
  ['carrierGradeNat', 'shared'],
  ['unspecified', 'unspecified'],
  ['uniqueLocal', 'unique-local'],
]);

/** The kind of an address that hooks may not reach. An IPv4-mapped address counts as the one it holds. */
export function refusedRange(address: string): string | undefined {
  return REFUSED_RANGES.get(ipaddr.process(address.replace(/%.*/, '')).range());
}

function refusal(hostname: string, addresses: readonly string[]): HookwrightError | undefined {
  const address = addresses.find(refusedRange);
  if (address === undefined) return undefined;
  const subject = address === hostname ? address : `${hostname} resolves to ${address}, which`;
  return new HookwrightError(
    'address-refused',
    `${subject} is in the ${refusedRange(address)} range, where HTTP hooks may not connect.`,
    'Use a public or loopback address, or a proxy (HTTPS_PROXY).',
  );
}

/**
 * A connector that refuses internal addresses. The check sits inside the socket's own look-up, so a name cannot
 * resolve one way for the check and another for the connection. A literal address has no look-up, and is checked first.
 */
export function guardConnector(
  build: (options: { lookup: LookupFunction }) => buildConnector.connector,
  resolve: Resolver = dns.lookup,
): buildConnector.connector {
  const connect = build({
    lookup: (hostname, options, callback) =>
      resolve(hostname, { ...options, all: true }, (error, found = []) => {
        const addresses = found.map(({ address }) => address);
        const problem = error ?? refusal(hostname, addresses);
        if (problem) callback(problem, []);
        else if (options.all) callback(null, found);
        else callback(null, addresses[0] ?? '', found[0]?.family);
      }),
  });
  return (target, callback) => {
    const refused = isIP(target.hostname) ? refusal(target.hostname, [target.hostname]) : undefined;
    if (refused) return queueMicrotask(() => callback(refused, null));
    connect(target, (error, socket) => {
      if (error) return callback(error, null);
      // A runtime that only imitates Node may ignore `lookup`. Then this keeps the request from being sent.
      const reached = socket.remoteAddress && refusal(target.hostname, [socket.remoteAddress]);
      if (!reached) return callback(null, socket);
      socket.destroy();
      callback(reached, null);
    });
  };
}
