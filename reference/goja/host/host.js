'use strict';

// start loads the bundle, and returns a function from a case's line to a promise
// of its observation. native.go and bundle.go make the two arguments.
function start(functions, bundle) {
  const native = { ...functions }; // a Go map is slow to read
  const builtins = imitateNode(native);
  const packages = {};

  function load(name) {
    const builtin = name.replace(/^node:/, '');
    if (Object.hasOwn(builtins, builtin)) return builtins[builtin];
    if (Object.hasOwn(packages.exports, name)) return packages.exports[name]();
    throw new Error(`Cannot find module '${name}'`);
  }

  // The stateful module is run again when it is first required after a reset.
  let stateful;
  function reloadable(module, run) {
    Object.defineProperty(module, 'exports', {
      get() {
        if (!stateful) {
          const fresh = { exports: {} };
          run.call(fresh.exports, fresh, fresh.exports);
          stateful = fresh;
        }
        return stateful.exports;
      },
    });
  }

  bundle(packages, load, reloadable);

  // Scripts cannot catch a stack overflow in goja, so it ends the worker. A record that
  // contains itself causes one with no payload at all, as can a default, so there it becomes Node's error.
  if (packages.exports['avro-js']) {
    const avro = load('avro-js');
    const overflowed = () => {
      throw new RangeError('Maximum call stack size exceeded');
    };
    for (const [owner, name] of [[avro.types.Type.prototype, 'fromBuffer'], [avro, 'parse']]) {
      const original = owner[name];
      owner[name] = function (...args) {
        return native.onOverflow(() => original.apply(this, args), overflowed);
      };
    }
  }

  const observe = createObserver({
    load,
    hurried: native.hurried,
    reset() {
      stateful = undefined;
    },
    bundled(file) {
      try {
        return native.bundledProto(file);
      } catch (error) {
        throw new Error(error.message); // not a GoError, since its name is observed
      }
    },
  });
  return (line) => observe(JSON.parse(line));
}
