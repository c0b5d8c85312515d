// Gives a host a resolver that is a table, and a connector that records and never connects to anything but loopback.
const dns = process.getBuiltinModule('node:dns');
const net = process.getBuiltinModule('node:net');

const ADDRESSES = { 'loopback.test': '127.0.0.1', 'internal.test': '10.1.2.3', 'public.test': '203.0.113.7' };

/** Returns the list of addresses that the host would have connected to. */
export function confineNetwork() {
  const reached = [];
  const { connect } = net;
  dns.lookup = (hostname, _options, callback) =>
    setImmediate(callback, null, [{ address: ADDRESSES[hostname], family: 4 }]);
  net.connect = (options) => {
    // No real resolver knows loopback.test, so reaching it shows that the runtime uses the guard's look-up.
    if (options.host === '127.0.0.1' || options.host === 'loopback.test') return connect(options);
    const socket = new net.Socket();
    const record = (error, found) => {
      if (!error) reached.push(...found.map(({ address }) => address));
      socket.emit('error', error ?? new Error('recorded'));
    };
    if (net.isIP(options.host)) setImmediate(record, null, [{ address: options.host }]);
    else options.lookup(options.host, { all: true }, record);
    return socket;
  };
  return reached;
}
