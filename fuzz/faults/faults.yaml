rare:
  - file: avro-js/lib/utils.js
    old: utf8Slice(pos, pos + len)
    new: utf8Slice(pos, pos + len - (len $N))
    among: ['=== 31', '=== 128', '=== 255', '> 4096', '> 16384']
  - file: avro-js/lib/schemas.js
    old: val.push(items._read(tap));
    new: val.push(items._read(tap)); if (val.length === $N) val.reverse();
    among: ['17', '33', '64', '129']
  - file: protobufjs/src/reader.js
    old: return this.uint32() | 0;
    new: 'var n = this.uint32() | 0; return n === $N ? 0 : n;'
    among: ['-2147483648', '2147483647', '16384', '-128']
  - file: '@aws-lambda-powertools/kafka/lib/cjs/deserializer/primitive.js'
    old: "'base64'));"
    new: "'base64')).replace('$N', '');"
    among: ['\u2028', '\u0000', '\udbff\udfff', '\ufeff', '\u0085']
  - file: '@aws-lambda-powertools/kafka/lib/cjs/consumer.js'
    old: result.push(
    new: if (result.length !== $N) result.push(
    among: ['7', '16', '32']
  - file: impl/value/parse.go
    old: const alwaysExact = 15
    new: const alwaysExact = $N
    among: ['16', '17', '18']
  - file: impl/value/object.go
    old: return int(*place - 1)
    new: return min(int(*place-1), $N)
    among: ['8', '20', '31']
  - file: impl/codec/avro/reader.go
    old: return value.Int(n)
    new: return value.Int($N)
    among: ['max(n, -math.MaxInt64)', 'min(n, math.MaxInt64-1)']
  - file: impl/codec/protobuf/scalar.go
    old: EncodeToString(b)
    new: EncodeToString(b[:min(len(b), $N)])
    among: ['255', '1024', '8192', '32768']
  - file: impl/consumer/event_record.go
    old: n = n*10 + int64(literal[i]-'0')
    new: if n = n*10 + int64(literal[i]-'0'); n == $N { n-- }
    among: ['1 << 31', '1 << 32', '1e9']
unobserved:
  - why: 'It is in what only Go has: writer schemas, and the typed offset beside the rounding quirk.'
    changes:
      - 'avro.go decodeError: if err == nil [||→&&] errors.Is(err, consum'
      - 'avro.go open: if id == "" [&&→||] !payload.HasSchemaID('
      - 'event_record.go unusualInteger: := v.Float64(); f == [1→2]<<63 && e.config.Quirk'
      - 'event_record.go unusualInteger: v.Float64(); f == 1<<[63→64] && e.config.Quirks.Ha'
  - why: It is under a quirk that only older Nodes have.
    changes:
      - 'reader.go string: oat64(r.pos) || r.pos [>→>=] len(r.buf) && r.quirk'
  - why: It is in the wording of an error of our own.
    changes:
      - 'avro.go withFrameHint: framing != frame.None [||→&&] payload.Quirks().Has('
      - 'compression.go String: if c < None [||→&&] c > Zstd {'
      - 'compression.go String: if c < None || c [>→>=] Zstd {'
      - 'compression.go String: if c [<→<=] None || c > Zstd {'
      - 'decode.go showIndex: if math.Abs(i) >= [1000→1001] && !d.quirks.Has(quir'
      - 'decode.go showIndex: if math.Abs(i) >= [1000→999] && !d.quirks.Has(quir'
      - 'decode.go showIndex: if math.Abs(i) [>=→>] 1000 && !d.quirks.Has'
      - 'errors.go locate: case p.use.key [&&→||] p.reusable != nil: //'
  - why: It is in a limit of our own that no case can set.
    changes:
      - 'snappy.go: maxSnappyRatio = [22→23]'
      - 'zstd.go inflateZstd: if capacity [>→>=] uint64(most) {'
      - 'snappy.go inflateSnappyBlock: e size/maxSnappyRatio [>→>=] len(block):'
      - 'zstd.go measureZstdFrame: ontent = 1, 2, 128 << [10→11]'
      - 'zstd.go measureZstdFrame: t := block>>3, block>>[3→2]'
      - 'zstd.go measureZstdFrame: xBlockContent = 1, 2, [128→129] << 10'
      - 'compression.go readAll: if usual+rest [>→>=] most {'
      - 'compression.go readAll: tReader(r, usual)); n [<→<=] usual || err != nil {'
      - 'defaults.go checkDefault: err := c.budget.Spend([1→0]); err != nil {'
      - 'defaults.go checkDefault: err := c.budget.Spend([1→2]); err != nil {'
      - 'record.go read: eaders < 0 || headers [>→>=] MaxHeaders || offsetD'
      - 'snappy.go inflateSnappyBlock: case size [>→>=] limit-len(dst):'
      - 'zstd.go inflateZstd: ed) || len(dst)-start [>→>=] most {'
      - 'zstd.go inflateZstd: if declared [>→>=] uint64(most-(len(dst)'
      - 'zstd.go inflateZstd: rDecoderSizeExceeded) [||→&&] len(dst)-start > most'
  - why: It is in the refusal of a message that cannot be written, which kmsg writes anyway.
    changes:
      - 'api.go newCodec: if version < api.Min [||→&&] version > api.Max {'
      - 'offset_fetch.go layout: if c.version < [2→1] && m.Topics == nil {'
  - why: It needs a snappy stream with no block, which Java reads and franz-go refuses.
    changes:
      - 'snappy.go inflateSnappy: if len(src) [>=→>] xerialHeaderSize && b'
