// Times the reference. Each line asks for some milliseconds of one event, and is
// answered with how many invocations fitted, the CPU seconds they took, and their sum.
const fs = require('node:fs');
const { kafkaConsumer } = require('@aws-lambda-powertools/kafka');
const [eventFile, spec, kind] = process.argv.slice(1);
const [type, file, message] = spec.split(':');
let schema;
if (type === 'avro') schema = fs.readFileSync(file, 'utf8');
if (type === 'protobuf') schema = require('protobufjs').loadSync(file).lookupType(message);
const sumOf = { order: (v) => (v.id.toNumber?.() ?? v.id) + v.lines.length, shape: (v) => v.field0 }[kind];
const handler = kafkaConsumer(({ records }) => {
  let sum = 0;
  for (const { key, value, headers } of records) {
    sum += sumOf(value) + key.length;
    for (const header of headers) for (const name in header) sum += header[name].length;
  }
  return sum;
}, { value: { type, schema } });
const event = fs.readFileSync(eventFile);
require('node:readline').createInterface({ input: process.stdin }).on('line', async (milliseconds) => {
  const start = performance.now(), before = process.cpuUsage();
  let runs = 0, sum;
  do {
    sum = await handler(JSON.parse(event.toString()));
    runs++;
  } while (performance.now() - start < milliseconds);
  const { user, system } = process.cpuUsage(before);
  console.log(runs, (user + system) / 1e6, sum);
});
