// Loaded into every Node process of a conversation. In the bridge it notes the request and the reply.
const fs = require('node:fs');

if (process.argv[1]?.endsWith('/bridge.js')) {
  let request = '';
  const { emit } = process.stdin;
  process.stdin.emit = function (name, ...rest) {
    if (name === 'data') request += rest[0];
    return emit.call(this, name, ...rest);
  };
  const { write } = process.stdout;
  process.stdout.write = function (text, ...rest) {
    const { event, native } = JSON.parse(request);
    fs.appendFileSync(`${process.env.HOME}/../steps`, `${JSON.stringify({ event, native, ...JSON.parse(text) })}\n`);
    return write.call(this, text, ...rest);
  };
}
