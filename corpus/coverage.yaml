# The reference's code that the corpus must reach, and the blocks in it that no event can.
# A test compares these lines with V8's block coverage, in both directions.
- file: '@aws-lambda-powertools/kafka/lib/cjs/index.js'
  unreachable:
    - lines: [5]
      why: The getter that exports SchemaType, which decoding does not use.
- file: '@aws-lambda-powertools/kafka/lib/cjs/constants.js'
- file: '@aws-lambda-powertools/kafka/lib/cjs/consumer.js'
  unreachable:
    - lines: [2, 9, 13, 15, 19, 29]
      why: TypeScript's import helpers, for old engines and for modules that it did not compile.
- file: '@aws-lambda-powertools/kafka/lib/cjs/errors.js'
- file: '@aws-lambda-powertools/kafka/lib/cjs/deserializer/primitive.js'
- file: '@aws-lambda-powertools/kafka/lib/cjs/deserializer/json.js'
- file: '@aws-lambda-powertools/kafka/lib/cjs/deserializer/avro.js'
  unreachable:
    - lines: [3]
      why: TypeScript's import helper, were avro-js an ES module.
- file: '@aws-lambda-powertools/kafka/lib/cjs/deserializer/protobuf.js'
- file: '@aws-lambda-powertools/commons/lib/cjs/fromBase64.js'
  unreachable:
    - lines: [32]
      why: The package always names an encoding.
- file: avro-js/lib/files.js
  functions: parse|loadSchema
- file: avro-js/lib/schemas.js
  functions: createType|Type|\w+Type|Field|.*\.(_read|_copy|_createReader|_createConstructor|fromBuffer)|readValue|getOpts|resolveNames|unqualify|getTypeName|isPrimitive|readArraySize|isSafeLong|throwInvalidError
  unreachable:
    - lines: [103, 104, 121, 1719, 1767, 1785, 1806, 1854, 1868, 1894, 2010]
      why: Hooks, logical types, custom longs and resolvers need options, and the package passes none.
    - lines: [649, 659, 862, 879, 880, 894]
      why: Ways of copying a value that only clone, toString and fromString ask for.
    - lines: [1472, 1475, 1476, 1478, 1479, 1480]
      why: Methods that a decoded record inherits; see the prototypes boundary.
- file: avro-js/lib/utils.js
  functions: Tap|Tap\.(isValid|read.*|skipInt.*)|hasDuplicates
- file: protobufjs/src/reader.js
  functions: indexOutOfRange|Reader|create_.*|read.*|skip|Reader\.skipType
  unreachable:
    - lines: [47, 50, 314, 320, 329]
      why: For engines without Buffer, and for input that is not one.
- file: protobufjs/src/reader_buffer.js
  functions: BufferReader|read_string_buffer
  unreachable:
    - lines: [41]
      why: For a Buffer without utf8Slice.
- file: protobufjs/src/decoder.js
  unreachable:
    - lines: [44]
      why: A map key type with no default, which the parser does not allow.
- file: protobufjs/src/converter.js
  functions: toObject|genValuePartial_toObject
- file: protobufjs/src/wrappers.js
  functions: toObject
  unreachable:
    - lines: [90]
      why: A loaded type's full name always begins with a dot.
- file: protobufjs/src/util/longbits.js
  functions: LongBits|from|toLong|toHash|zzDecode
  unreachable:
    - lines: [82, 84, 118]
      why: For when the long package, a dependency, is missing, and for encoding.
