"""Makes a subject of Powertools for Python's Kafka consumer. docs/subjects.md has the protocol."""

import functools
import json
import math
import re
import sys
import tempfile
import warnings
from importlib import metadata, resources
from pathlib import Path

import avro.io
from aws_lambda_powertools.utilities.kafka import SchemaConfig, kafka_consumer
from aws_lambda_powertools.utilities.kafka.deserializer import deserializer
from google.protobuf import descriptor_pb2, message_factory
from google.protobuf.descriptor_pool import DescriptorPool
from grpc_tools import protoc

GREETING = {
    "protocol": 1,
    "name": "powertools-python",
    "packages": {name: metadata.version(name) for name in ("aws-lambda-powertools", "avro", "protobuf")},
    "capabilities": ["json", "avro", "protobuf", "key", "value", "headers", "confluent-framing"],
}


class Skip(Exception):
    """The case cannot be put to this consumer."""


def read_union(self, union, reader, decoder, read=avro.io.DatumReader.read_union):
    """Python does not say which branch it took, and the reference does: look at the index first."""
    start = decoder.reader.tell()
    index = decoder.read_long()
    decoder.reader.seek(start)
    value = read(self, union, reader, decoder)
    branch = union.schemas[index]
    return value if branch.type == "null" else {getattr(branch, "fullname", branch.type): value}


@functools.lru_cache(maxsize=64)
def message_class(name, files):
    with tempfile.TemporaryDirectory() as folder:
        for path, text in files:
            if Path(path).is_absolute() or ".." in Path(path).parts:
                raise Skip("an import lies outside the schema's folder")
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_text(text, encoding="utf-8")
        out, bundled = Path(folder, "descriptors"), resources.files("grpc_tools") / "_proto"
        if protoc.main(["protoc", f"-I{folder}", f"-I{bundled}", "--include_imports", f"-o{out}", files[0][0]]):
            raise Skip("protoc refuses the schema")
        pool = DescriptorPool()
        for file in descriptor_pb2.FileDescriptorSet.FromString(out.read_bytes()).file:
            pool.Add(file)
    try:
        return message_factory.GetMessageClass(pool.FindMessageTypeByName(name.lstrip(".")))
    except KeyError:
        raise Skip("the schema has no such message") from None


def configure(side, field):
    schema = field.get("schema")
    if field.get("type") == "protobuf" and schema:
        schema = message_class(field["message"], (("schema.proto", schema), *field.get("imports", {}).items()))
    return {
        f"{side}_schema_type": field.get("type", "").upper() or None,
        f"{side}_schema": schema,
        f"{side}_schema_wire_format": field.get("framing", "").upper() or None,
    }


def camel_case(value, message):
    """Gives a message's fields the names that protobufjs gives them."""
    if isinstance(value, list):
        return [camel_case(item, message) for item in value]
    if message is None or not isinstance(value, dict):
        return value
    if message.GetOptions().map_entry:
        return {key: camel_case(item, message.fields_by_name["value"].message_type) for key, item in value.items()}
    renamed = {}
    for name, item in value.items():
        field = message.fields_by_name.get(name)
        name = re.sub(r"(?<=.)_([a-z])", lambda m: m[1].upper(), name) if field else name
        renamed[name] = camel_case(item, field and field.message_type)
    return renamed


def datum(value):
    match value:
        case bytes():
            return {"$": "bytes " + value.hex()}
        case float() if not math.isfinite(value):
            return {"$": json.dumps(value)}
        case dict():
            return {"$" * name.startswith("$") + name: datum(item) for name, item in value.items()}
        case list():
            return [datum(item) for item in value]
        case None | bool() | int() | float() | str():
            return value
    return {"$": f"{type(value).__name__} {value}"}  # a logical type: datetime, Decimal or UUID


def read(record, name, config):
    value = getattr(record, name)
    if name == "headers":  # a dict of bytes here, and a list of one-member objects of text in the reference
        return [{key: item.decode("utf-8-sig", "replace")} for key, item in value.items()]
    return camel_case(value, getattr(config[f"{name}_schema"], "DESCRIPTOR", None))


def thrown(at, error):
    cause = error.__cause__ or error
    return {"at": at, "error": {"name": type(cause).__name__, "message": str(cause)[:300]}}


def observe(case):
    deserializer._deserializer_cache.clear()  # each case starts from a fresh process's state
    steps, at = [], "setup"

    def handle(event, _context):
        records = list(event.records)
        steps.append({"at": "event", "value": {}})
        for i in case.get("order", range(len(records))):
            for name in case["reads"] if 0 <= i < len(records) else ():
                try:
                    steps.append({"at": f"records[{i}].{name}", "value": datum(read(records[i], name, config))})
                except Exception as error:
                    steps.append(thrown(f"records[{i}].{name}", error))

    try:
        config = configure("key", case.get("key", {})) | configure("value", case.get("value", {}))
        handler = kafka_consumer(schema_config=SchemaConfig(**config))(handle)
        at = "event"
        handler(json.loads(case["event"]), None)
    except Skip as why:
        return {"skipped": str(why)}
    except Exception as error:
        steps.append(thrown(at, error))
    return {"steps": steps}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    avro.io.DatumReader.read_union = read_union
    print(json.dumps(GREETING), flush=True)
    for line in sys.stdin.buffer:
        print(json.dumps(observe(json.loads(line))), flush=True)
