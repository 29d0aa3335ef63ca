'use strict';

// createObserver returns a function from a case to its observation, as JSON text.
// docs/formats.md describes both. The host supplies:
//   load(name)      a package of the reference
//   reset()         forgets the package's state
//   bundled(path)   the text of a .proto file that protobufjs ships
//   generated()     the exports of the user's pbjs module
//   hurried         whether to save the reference from repeating its work on a schema
function createObserver(host) {
  const PROTO_ROOT = '(schema).proto';
  const DEEPEST = 2500; // past anything that Go gives, and short of the stack's end
  const quote = JSON.stringify;
  const { kafkaConsumer } = host.load('@aws-lambda-powertools/kafka');

  let logged = [];
  let calls = [];
  let parses = 0;
  let reenter;
  let stateMayHaveMoved = false;
  console.error = (message, error) => logged.push({ message, error: error?.name });

  // The package parses an Avro schema for every record. A campaign's findings are confirmed without this.
  if (host.hurried) {
    const avro = host.load('avro-js');
    const parse = avro.parse;
    const parsed = new Map();
    avro.parse = (schema) => {
      if (parsed.size >= 64) parsed.clear();
      if (!parsed.has(schema)) {
        try {
          parsed.set(schema, { type: parse(schema) });
        } catch (error) {
          parsed.set(schema, { error });
        }
      }
      const { type, error } = parsed.get(schema);
      if (error) throw error;
      return type;
    };
  }

  // Data

  function datum(v, ancestors) {
    switch (typeof v) {
      case 'string':
        return quote(v);
      case 'boolean':
        return v ? 'true' : 'false';
      case 'number':
        if (!Number.isFinite(v)) return `{"$":"${v}"}`;
        return Object.is(v, -0) ? '-0' : String(v);
      case 'bigint':
        return String(v);
      case 'object':
        if (v === null) return 'null';
        if (ArrayBuffer.isView(v)) return `{"$":"bytes ${Buffer.from(v).toString('hex')}"}`;
        return container(v, ancestors);
      default:
        return `{"$":"${typeof v}"}`;
    }
  }

  function container(v, ancestors) {
    if (ancestors.length > DEEPEST) return '{"$":"deeper"}';
    if (ancestors.includes(v)) return '{"$":"cycle"}';
    ancestors.push(v);
    let text = '';
    const isArray = Array.isArray(v);
    if (isArray) {
      for (let i = 0; i < v.length; i++) text += (i ? ',' : '') + datum(v[i], ancestors);
    } else {
      for (const name of Object.keys(v)) {
        text += (text ? ',' : '') + quote(name[0] === '$' ? `$${name}` : name) + ':' + datum(v[name], ancestors);
      }
    }
    ancestors.pop();
    return isArray ? `[${text}]` : `{${text}}`;
  }

  function thrown(error) {
    // Of protobufjs's dump of the type, which is a boundary, only the start is kept.
    const message = String(error?.message ?? error).replace(/(, messageType: \{.{24})[^]+/, '$1…');
    const cause = error?.cause === undefined ? '' : `,"cause":${datum(error.cause, [])}`;
    return `"error":{"name":${quote(String(error?.name))},"message":${quote(message)}${cause}}`;
  }

  function step(at, read) {
    let text;
    try {
      text = `"value":${datum(read(), [])}`;
    } catch (error) {
      text = thrown(error);
    }
    if (logged.length) text += `,"logged":${datum(logged.splice(0), [])}`;
    if (calls.length) text += `,"calls":${datum(calls.splice(0), [])}`;
    return `{"at":"${at}",${text}}`;
  }

  // Protobuf types

  const types = new Map();

  function* groupTypes(namespace) {
    for (const field of namespace.fieldsArray ?? []) if (field.delimited) yield field.resolvedType;
    for (const nested of namespace.nestedArray ?? []) yield* groupTypes(nested);
  }

  function protoType(side, { schema, imports = {}, message }) {
    const id = quote([side, schema, imports, message]);
    if (!types.has(id)) {
      const protobuf = host.load('protobufjs');
      const files = { ...imports, [PROTO_ROOT]: schema };
      protobuf.util.fs = { readFileSync: (path) => (Object.hasOwn(files, path) ? files[path] : host.bundled(path)) };
      const root = new protobuf.Root();
      root.resolvePath = (_, path) => path;
      root.loadSync(PROTO_ROOT);
      if (types.size >= 64) types.delete(types.keys().next().value);
      const type = root.lookupType(message);
      if (host.hurried) type.toJSON = () => ({}); // its dump, at the end of each error
      types.set(id, { type, groups: [...groupTypes(root)] });
    }
    // A group's first decoding is unlike the rest, so each case starts with none done.
    // Printing a type prepares its decoder too.
    const { type, groups } = types.get(id);
    for (const group of groups) {
      delete group.decode;
      delete group.toObject;
    }
    return type;
  }

  // A static module nests its classes by name, and a JSON module is a root.
  function generatedType(message) {
    const exported = host.generated();
    const root = exported.default ?? exported;
    const type = root.lookupType?.(message) ?? message.split('.').reduce((scope, name) => scope?.[name], root);
    if (typeof type?.decode !== 'function') throw new Error(`the pbjs module has no ${message}.decode`);
    return type;
  }

  // Makes own properties of the defaults that a handler would read from the prototype.
  function takeDefaults(message) {
    for (const field of message.$type.fieldsArray) {
      const v = message[field.name];
      if (field.resolvedType?.fieldsArray) {
        (field.map || field.repeated ? Object.values(v) : [v]).forEach((inner) => inner && takeDefaults(inner));
      } else if (!field.partOf) {
        message[field.name] = v;
      }
    }
  }

  function plain(v, field) {
    if (field?.type !== 'protobuf' || typeof v?.toJSON !== 'function') return v;
    if (field.defaults) takeDefaults(v);
    return v.toJSON();
  }

  // Hooks. internal/subject/hooks.go has their twins.

  function refuse() {
    throw new Error('refused');
  }

  const parsers = {
    count: (v) => ({ value: [++parses, v] }),
    erase: () => ({ value: undefined }),
    lookup: (v) => ({ value: v.constructor !== undefined }),
    reject: () => ({ issues: [{ message: 'too small', path: ['items', 0] }, { message: 'required', path: [] }] }),
    'reject-silently': () => ({ issues: [] }),
    throw: refuse,
  };

  function decoder(name) {
    let inside = false;
    return {
      name,
      decode(source, length) {
        const [buffer, pos] = source.buf ? [source.buf, source.pos] : [source, 0];
        calls.push([buffer, pos, length ?? source.len - pos]);
        if (name === 'throw' || (name !== 'accept' && buffer[pos] !== 0x08)) refuse();
        if (name !== 'reenter' || inside) return pos;
        inside = true;
        try {
          return [pos, reenter()];
        } finally {
          inside = false;
        }
      },
    };
  }

  function configure(side, field) {
    if (!field) return undefined;
    const config = { type: field.type, schema: field.schema };
    if (field.decoder) config.schema = decoder(field.decoder);
    else if (field.generated) config.schema = generatedType(field.message);
    else if (field.type === 'protobuf' && field.schema) config.schema = protoType(side, field);
    if (field.parser) config.parserSchema = { '~standard': { validate: (v) => parsers[field.parser](plain(v, field)) } };
    return config;
  }

  // Twists: what only JavaScript can do to a consumer, once it is set up.

  function wrapValidator(config, wrap) {
    const standard = config.value.parserSchema['~standard'];
    standard.validate = wrap(standard.validate);
  }

  const twists = {
    'async-validator': (config) => wrapValidator(config, (validate) => async (v) => validate(v)),
    'config-changed': (config) => (config.value = undefined),
    'cyclic-value': (config) =>
      wrapValidator(config, (validate) => (v) => {
        const result = validate(v);
        result.value[1] = result.value;
        return result;
      }),
  };

  // Reads

  const SET_BY_CONSUMER = ['originalKey', 'originalValue', 'originalHeaders', 'keySchemaMetadata', 'valueSchemaMetadata'];
  const NOT_PASSED_THROUGH = new Set([...SET_BY_CONSUMER, 'key', 'value', 'headers']);

  function undecoded(record) {
    const names = Object.keys(record).filter((name) => !NOT_PASSED_THROUGH.has(name));
    return Object.fromEntries(names.concat(SET_BY_CONSUMER).map((name) => [name, record[name]]));
  }

  function handle(c, steps, { records, ...fields }) {
    steps.push(step('event', () => fields));
    reenter = () => records.at(-1).value;
    for (const i of c.order ?? records.keys()) {
      if (!(i in records)) continue;
      for (const read of c.reads ?? ['record', 'key', 'value', 'headers']) {
        steps.push(
          step(read === 'record' ? `records[${i}]` : `records[${i}].${read}`, () => {
            const v = read === 'record' ? undecoded(records[i]) : plain(records[i][read], c[read]);
            return c.printed ? JSON.stringify(v) : v;
          }),
        );
      }
    }
  }

  return async function observe(c) {
    const steps = [];
    let at = 'setup';
    parses = 0;
    try {
      if (c.key?.type === 'protobuf' || c.value?.type === 'protobuf') {
        if (stateMayHaveMoved) host.reset();
        stateMayHaveMoved = !host.hurried || /schemaId|\\u/.test(c.event);
      }
      const config = c.key || c.value ? { key: configure('key', c.key), value: configure('value', c.value) } : undefined;
      const handler = kafkaConsumer((event) => handle(c, steps, event), config);
      if (Object.hasOwn(twists, c.twist)) twists[c.twist](config);
      at = 'event';
      await handler(JSON.parse(c.event), {});
    } catch (error) {
      steps.push(`{"at":"${at}",${thrown(error)}}`);
    }
    return `{"steps":[${steps.join(',')}]}`;
  };
}
