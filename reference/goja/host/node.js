'use strict';

// imitateNode sets the globals that the packages expect, and returns Node's own modules by name.
function imitateNode(native) {
  const Buffer = createBuffer(native);

  class TextDecoder {
    decode(bytes) {
      const hasBOM = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
      return native.decodeUTF8(hasBOM ? bytes.subarray(3) : bytes);
    }
  }

  Object.assign(globalThis, {
    Buffer,
    TextDecoder,
    console: {},
    global: globalThis,
    // protobufjs has loadSync only where there is a version of Node.
    process: { env: {}, versions: { node: 'goja' } },
  });

  const parseWithReviver = JSON.parse;
  JSON.parse = (text, reviver) => (reviver ? parseWithReviver(text, reviver) : native.parseJSON(text));

  // avro-js derives classes from these when it loads, and decoding uses none of them.
  function Inert() {}

  return {
    buffer: { Buffer },
    // A protocol's fingerprint is taken as it is parsed, and only its RPC would read it.
    crypto: { createHash: () => ({ end() {}, read: () => Buffer.alloc(16) }) },
    events: { EventEmitter: Inert },
    fs: {
      // avro-js takes some schemas for paths. Here no file exists.
      readFileSync(path) {
        throw new Error(`ENOENT: no such file or directory, open '${path}'`);
      },
    },
    path: { sep: '/' },
    stream: { Duplex: Inert, Transform: Inert },
    util: createUtil(),
    zlib: {},
  };
}
