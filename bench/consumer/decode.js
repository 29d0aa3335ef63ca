// Prints what `parity decode EVENT --value SPEC` does.
const fs = require('node:fs');
const { kafkaConsumer } = require('@aws-lambda-powertools/kafka');
const [eventFile, spec] = process.argv.slice(1);
const [type, file, message] = spec.split(':');
let schema;
if (type === 'avro') schema = fs.readFileSync(file, 'utf8');
if (type === 'protobuf') schema = require('protobufjs').loadSync(file).lookupType(message);
kafkaConsumer(({ records }) => {
  const lines = records.map(({ topic, partition, offset, key, value, headers }) => JSON.stringify({ topic, partition, offset, key, value, headers }));
  process.stdout.write(lines.join('\n') + '\n');
}, { value: { type, schema } })(JSON.parse(fs.readFileSync(eventFile, 'utf8')));
