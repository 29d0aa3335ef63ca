// The Node side of the worker protocol: a greeting, then one observation a line
// for each case a line. It runs in the folder that holds node_modules.
(async () => {
  const fs = require('node:fs');
  const path = require('node:path');
  const load = require('node:module').createRequire(path.resolve('worker.js'));
  const installed = (...parts) => path.resolve('node_modules', ...parts);
  const PACKAGE = '@aws-lambda-powertools/kafka';

  // Stack traces are most of the cost of an error, and nothing compares them.
  Error.stackTraceLimit = 0;

  // A campaign soon drops each schema's code, so compiling it at length does not pay.
  const hurried = process.env.KAFKAPARITY_HURRIED === '1';
  if (hurried) require('node:v8').setFlagsFromString('--no-turbo-inlining');

  // Writes are synchronous, so that a death falls on the first unanswered case.
  function send(line) {
    const bytes = Buffer.from(`${line}\n`);
    for (let sent = 0; sent < bytes.length; ) sent += fs.writeSync(1, bytes, sent);
  }

  function* lines() {
    const chunk = Buffer.allocUnsafe(1 << 18);
    let pending = [];
    for (let n; (n = fs.readSync(0, chunk)) > 0; ) {
      let rest = chunk.subarray(0, n);
      for (let end; (end = rest.indexOf(10)) >= 0; rest = rest.subarray(end + 1)) {
        yield Buffer.concat([...pending, rest.subarray(0, end)]).toString();
        pending = [];
      }
      pending.push(Buffer.from(rest));
    }
  }

  // The package's one piece of state is in its Protobuf module, which it requires for each record.
  const stateful = path.join(path.dirname(load.resolve(PACKAGE)), 'deserializer', 'protobuf.js');
  function reset() {
    const loaded = load.cache[stateful];
    if (!loaded) return;
    delete load.cache[stateful];
    loaded.parent.children = loaded.parent.children.filter((child) => child !== loaded);
  }

  // The module's own requires find the reference's protobufjs, as they would in the user's bundle.
  let generated;
  function loadGenerated() {
    const file = process.env.KAFKAPARITY_PBJS;
    if (!file) throw new Error('this case is about a pbjs module: give --pbjs');
    const module = { exports: {} };
    new Function('module', 'exports', 'require', fs.readFileSync(file, 'utf8'))(module, module.exports, load);
    return module.exports;
  }

  const observe = createObserver({
    load,
    generated: () => (generated ??= loadGenerated()),
    reset,
    hurried,
    bundled(file) {
      if (!/^google\/protobuf\/\w+\.proto$/.test(file)) throw new Error(`the case has no file ${file}`);
      return fs.readFileSync(installed('protobufjs', file));
    },
  });

  const packages = {};
  for (const name of [PACKAGE, 'avro-js', 'protobufjs']) {
    const manifest = installed(name, 'package.json');
    if (fs.existsSync(manifest)) packages[name] = JSON.parse(fs.readFileSync(manifest)).version;
  }
  // These are tried, since a version does not say: Node 26.10 has the first, and 26.15 does not.
  function runtimeQuirks() {
    const found = Buffer.from('\u0141\u0141', 'base64').length ? ['node-base64-low-byte'] : [];
    Object.create(Buffer.alloc(0))[0] = { valueOf: () => found.push('node-buffer-index') };
    try {
      Buffer.from('a').utf8Slice(2, 1);
    } catch {
      found.push('node-slice-past-end');
    }
    return found.join();
  }

  const { node } = process.versions;
  const note = mendEscapedNames()
    ? `JSON.parse in Node ${node} can misread a property name that has an escape (nodejs/node#63785). That is by chance, so it was corrected and not compared`
    : undefined;
  send(JSON.stringify({ protocol: 1, name: 'node', node, packages, quirks: runtimeQuirks(), note }));
  for (const line of lines()) send(await observe(JSON.parse(line)));
})();
