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
harmless:
  - why: It moves only the size of a buffer, or the point at which another way to the same result is taken.
    changes:
      - 'plan.go message: if f.number [<→<=] commonNumbers {'
      - 'object.go mergeRepeats: const worthHashing = [12→11]'
      - 'object.go mergeRepeats: const worthHashing = [12→13]'
      - "object.go arrayIndex: 0' > 9 || len(name) > [10→11] || name[0] == '0' &&"
      - 'utf.go Units: if r > [0xFFFF→65534] {'
      - 'partition.go Murmur2: var tail [[4→5]]byte'
      - 'codec.go array: = make([]T, 0, min(n, [64→65]))'
      - 'codec.go array: = make([]T, 0, min(n, [64→63]))'
      - 'event.go group: .storage.records.Take([1→2])[0]'
      - 'reader.go number: && n > -1<<52 && n < [1→0]<<52 {'
      - 'scan.go AppendBytes: igits < 1 || digits > [3→4] || digits > 1 && text'
      - 'string.go printable: xt) >= 8; text = text[[8→7]:] {'
      - 'render.go clearOneofs: var few [[8→7]]*field'
      - 'plan.go message: const commonNumbers = [256→257]'
      - "scan.go appendUsualBytes: if byte(w>>[16→15]) == ',' {"
      - "object.go arrayIndex: = \"\" || name[0]-'0' > [9→10] || len(name) > 10 ||"
      - "event_record.go integer: == '.' || literal[i]|[0x20→33] == 'e' || literal[0]"
      - 'event_record.go integer: if i == 0 || i [>→>=] alwaysExact || i == l'
      - 'zstd.go: std.WithWindowSize(1<<[20→21]))'
      - 'zstd.go: ithDecoderConcurrency([0→1]))'
      - 'scan.go AppendBytes: end - s.Pos; digits < [1→2] || digits > 3 || digi'
      - 'utf.go Repair: out.Grow(len(s) + [8→7])'
      - 'slab.go Take: if n [>→>=] len(s.spare) || s.spa'
      - 'scan.go appendUsualBytes: if (w|(w+[0x060606→394759]))&0xFFF0F0F0 != 0 ||'
      - "scan.go AppendBytes: ext) && text[end]-'0' [<=→<] 9; end++ {"
  - why: No value lies between the two bounds.
    changes:
      - 'reader.js:162 for (; i < [5→6]; ++i) {'
      - "string.go Quoted: len(text) || text[i] [<→<=] ' ' {"
      - "stringify.go appendFloat: ndFloat(dst, f, 'f', -[1→2], 64)"
      - 'stringify.go appendFloat: case math.IsInf(f, -[1→0]):'
      - 'render.go clearOneofs: 2) bool { return at < [0→1] }))]'
      - 'parse.go number: v.ParseFloat(literal, [64→63]) // out of range is i'
      - 'base64.go PaddedBase64: for ; len(s) > [8→7] && len(rest) > 6; s,'
      - 'record.go read: , at := varint(b, at, [32→33])'
      - 'record.go varintSize: .Len64(uint64(n<<1^n>>[63→62])|1) + 6) / 7 }'
      - 'schemas.js:1294 if (n < [0→1]) {'
      - 'utils.js:332 } while (h && k < [28→27]);'
      - 'string.go escapedUnit: seUint(text[2:6], 16, [16→17])'
      - 'stringify.go appendFloat: "e-0"), []byte("e-"), [1→2])...)'
  - why: The sign that the shift keeps is clear, or is masked off afterwards.
    changes:
      - 'reader.js:92 is.pos] & 127) << 21) [>>>→>>] 0; if (this.buf[this.'
      - 'longbits.js:151 this.lo [>>>→>>] 8  & 255,'
      - 'reader.js:151 s++] & 127) << i * 7) [>>>→>>] 0;'
      - 'reader.js:157 & 127) << i * 7 + 3) [>>>→>>] 0;'
      - 'reader.js:167 & 127) << i * 7 + 3) [>>>→>>] 0;'
      - 'longbits.js:178 his.hi << 31) ^ mask) [>>>→>>] 0;'
      - 'longbits.js:152 this.lo [>>>→>>] 16 & 255,'
  - why: It acts only under an option that reading a record never passes.
    changes:
      - 'schemas.js:879 if (wrap === [1→0] && obj === undefined)'
      - 'converter.js:219 i = [0→1];'
      - 'converter.js:228 for (i = [0→1]; i < repeatedFields.l'
      - 'converter.js:187 util.LongBits(m%s.low[>>>→>>]0,m%s.high>>>0).toNumb'
      - 'converter.js:235 ("if(o.objects[||→&&]o.defaults){");'
      - 'converter.js:236 for (i = [0→1]; i < mapFields.length'
      - 'converter.js:244 for (i = [0→1]; i < normalFields.len'
      - 'schemas.js:110 if (attrs.logicalType [&&→||] !LOGICAL_TYPE) {'
      - 'converter.js:187 il.LongBits(m%s.low>>>[0→1],m%s.high>>>0).toNumbe'
  - why: It is in the bundler's glue, and gives the same function.
    changes:
      - 'consumer.js:28 if (mod [&&→||] mod.__esModule) retur'
  - why: It needs bytes that no text of an event has, since that is Unicode.
    changes:
      - 'utf.go Next: [1]&0xE0 == 0xA0 && s[[2→1]]&0xC0 == 0x80 {'
      - 'base64.go: s = func() (table [4][[256→255]]uint32) {'
  - why: It is a value that is returned beside an error, and never read.
    changes:
      - 'batch.go firstBatch: return nil, [0→1], malformedBatch(base,'
      - 'zstd.go measureZstdFrame: return 0, [0→1], 0, err'
      - 'record.go varint: return [0→1], failed'
      - 'zstd.go measureZstdFrame: return [0→1], 0, 0, io.ErrUnexpect'
      - 'zstd.go measureZstdFrame: return 0, [0→1], 0, io.ErrUnexpectedE'
      - 'batch.go firstBatch: return nil, [0→1], fmt.Errorf("offset %'
  - why: It acts only when values are sorted, resolved against another schema, or built with a field left out, which reading never does.
    changes:
      - 'schemas.js:1941 return -[1→2];'
      - 'schemas.js:1941 return -[1→0];'
      - 'schemas.js:1934 iases = attrs.aliases [||→&&] [];'
      - 'schemas.js:1939 return [1→0];'
      - 'schemas.js:1943 return [0→1];'
      - "schemas.js:1461 e + ' = d' + ds.length[ + → - ]'(); ';"
  - why: What it changes is clamped, masked off, past the end of any payload, or given only after a failure.
    changes:
      - 'reader.go uint64: r.outOfRange([1→0])'
      - 'reader.go lenientUint64: r.outOfRange([1→0])'
      - 'reader.go skipVarint: r.outOfRange([1→0])'
      - 'reader.go fixed64: return [0→1]'
      - 'reader.go string: , r.lost = len(r.buf)+[1→2], true'
      - 'base64.go PaddedBase64: een, t := out, uint32([0→1]), &digitBits'
      - 'scan.go Peek: return [0→1]'
      - 'reader.go length: nt64(min(r.word(), 1<<[32→33])) }'
  - why: It is a first value that is written over before it is read, or a name that nothing uses.
    changes:
      - 'frame.go confluentIndexLength: nt := int64(0), int64([0→1]); read <= count; read'
      - 'reader.js:87 var value = [4294967295→4294967294]; // optimizer type-hi'
      - 'decoder.js:19 "l", "e"], mtype.name[ + → - ]"$decode")'
