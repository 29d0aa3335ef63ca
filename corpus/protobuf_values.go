package corpus

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// protoField reads the message M of a file.
func protoField(schema string) diff.Field {
	field := diff.Field{Type: "protobuf", Schema: schema, Message: "M"}
	if strings.Contains(schema, "package p;") {
		field.Message = "p.M"
	}
	return field
}

func proto2(body string) diff.Field { return protoField(`syntax = "proto2"; ` + body) }

func proto3(body string) diff.Field { return protoField(`syntax = "proto3"; ` + body) }

// bare is a record whose metadata has no schema id, so that all of it is the message.
func bare(payload string) string { return members(valueOf(payload), `"valueSchemaMetadata":{}`) }

func delimited(number uint64, body string) string {
	return varint(number<<3|2) + varint(uint64(len(body))) + body
}

// protoHex adds rows of payloads, in hex, for one type.
func (r *rows) protoHex(prefix string, field diff.Field, table string) {
	for name, payload := range lines(table) {
		r.value(prefix+"."+name, field, bare(unhex(payload)))
	}
}

// scalarTypes gives each type's wire type and a typical value, in hex.
const scalarTypes = `
	int32     0 07
	uint32    0 07
	sint32    0 07
	bool      0 01
	int64     0 07
	uint64    0 07
	sint64    0 07
	E         0 01
	fixed32   5 07 00 00 80
	sfixed32  5 07 00 00 80
	float     5 cd cc cc 3d
	fixed64   1 07 00 00 00 00 00 00 80
	sfixed64  1 07 00 00 00 00 00 00 80
	double    1 9a 99 99 99 99 99 b9 3f
	string    2 02 c3 a9
	bytes     2 02 ff 00
`

const protoEnum = ` enum E { ZERO = 0; ONE = 1; MINUS = -1; }`

func eachScalar(add func(kind string, wire uint64, sample string)) {
	for kind, rest := range lines(scalarTypes) {
		add(kind, uint64(rest[0]-'0'), unhex(rest[1:]))
	}
}

var protobufValueTables = []Table{
	{diff.Protobuf, "scalars", "Each scalar type at its extremes, with overlong and unfinished varints, and with each wrong wire type.", func(r *rows) {
		eachScalar(func(kind string, wire uint64, sample string) {
			field, tag := proto3("message M { "+kind+" v = 1; int32 w = 2; }"+protoEnum), varint(8|wire)
			var extremes []string
			switch wire {
			case 0:
				for _, n := range []uint64{0, 1, 2, 127, 128, 1 << 14, 1 << 21, 1 << 28, math.MaxInt32, 1 << 31, math.MaxUint32, 1 << 32, 1 << 35, 1<<53 + 1, math.MaxInt64, 1 << 63, math.MaxUint64} {
					extremes = append(extremes, bare(tag+varint(n)), bare(tag+varint(n)+"\x10\x01\x10\x02\x10\x03"))
				}
				for size := 1; size <= 11; size++ {
					run := tag + "\x81" + strings.Repeat("\x80", size-1)
					r.value(fmt.Sprint(kind, ".continued-", size), field, bare(run), bare(run+"\x00"), bare(run+"\x7f\x10\x01\x10\x02\x10\x03"))
				}
			case 5:
				for bits := range strings.FieldsSeq("00000000 00000080 ffffffff ffffff7f 0000807f 000080ff 01000000") {
					extremes = append(extremes, bare(tag+unhex(bits)))
				}
			case 1:
				for bits := range strings.FieldsSeq("0000000000000000 0000000000000080 ffffffffffffffff ffffffffffffff7f 000000000000f07f 000000000000f0ff 0100000000002000") {
					extremes = append(extremes, bare(tag+unhex(bits)))
				}
			default:
				for _, size := range []int{0, 1, 2, 3, 127, 128} {
					extremes = append(extremes, bare(delimited(1, strings.Repeat("x", size))))
				}
				r.protoHex(kind, field, "past-the-end 0a 05 61 62\n huge-length 0a ff ff ff ff 0f 61\n length-past-32-bits 0a 81 80 80 80 10 61")
			}
			r.value(kind+".extremes", field, extremes...)
			r.value(kind+".last-wins", field, bare(tag+sample+"\x10\x01"+tag+strings.Repeat("\x00", []int{0: 1, 1: 8, 2: 1, 5: 4}[wire])))
			r.value(kind+".cut", field, bare(tag), bare(tag+sample[:len(sample)-1]))
			for other, body := range []string{"\x02", "12345678", "\x02\x10\x00", "\x0c", "", "1234", "\x00", "\x00"} {
				r.value(fmt.Sprint(kind, ".wire-type-", other), field, bare(varint(8|uint64(other))+body))
			}
		})
		for name, sample := range lines(utf8Samples) {
			r.value("string."+name, userProto, bare(delimited(2, unhex(sample))))
		}
	}},
	{diff.Protobuf, "repeated", "Each repeated type packed, unpacked and both, empty, and with a run that ends inside a value.", func(r *rows) {
		eachScalar(func(kind string, wire uint64, sample string) {
			body, one := "message M { repeated "+kind+" v = 1; optional int32 w = 2; }"+protoEnum, varint(8|wire)+sample
			for syntax, field := range []diff.Field{proto2(body), proto3(body)} {
				name := fmt.Sprint("proto", syntax+2, ".", kind)
				r.value(name+".unpacked", field, bare(one), bare(one+"\x10\x01"+one))
				r.value(name+".packed", field, bare(delimited(1, sample+sample)), bare(one+delimited(1, sample)+one), bare(delimited(1, "")))
				r.value(name+".overrun", field, bare(delimited(1, sample+"\x80")+"\x10\x01\x10\x02\x10\x03\x10\x04"), bare("\x0a\x20"+sample))
			}
		})
	}},
	{diff.Protobuf, "maps", "Each key and value type; entries with parts missing, repeated, reversed or unknown; keys that JavaScript treats specially.", func(r *rows) {
		eachScalar(func(kind string, wire uint64, sample string) {
			key, item := varint(8|wire)+sample, varint(16|wire)+sample
			r.value("value-"+kind, proto3("message M { map<string, "+kind+"> v = 1; }"+protoEnum), bare(delimited(1, "\x0a\x01k"+item)), bare(delimited(1, "\x0a\x01k")))
			if !slices.Contains([]string{"E", "float", "double", "bytes"}, kind) {
				r.value("key-"+kind, proto3("message M { map<"+kind+", int32> v = 1; }"), bare(delimited(1, key+"\x10\x01")+delimited(1, "\x10\x02")), bare(delimited(1, "")))
			}
		})
		r.protoHex("int32", proto3("message M { map<int32, string> v = 1; }"), `order 0a 02 08 05 0a 0b 08 ff ff ff ff ff ff ff ff ff 01 0a 02 08 02
			repeated-key 0a 05 08 01 12 01 61 0a 05 08 01 12 01 62
			reversed 0a 05 12 01 61 08 01
			parts-twice 0a 0a 08 01 12 01 61 08 02 12 01 62
			unknown-part 0a 07 08 01 18 05 12 01 61
			key-wrong-wire-type 0a 06 0a 01 07 12 01 61
			entry-as-varint 08 02 08 01
			entry-past-the-end 0a 09 08 01
			value-past-its-entry 0a 04 08 01 12 02 61 62`)
		r.protoHex("int64", proto3("message M { map<int64, bool> v = 1; }"), "zero 0a 02 08 00\n digits-as-bytes 0a 02 08 01 0a 0a 08 b1 e4 cc a1 d3 c6 cd 9b 38")
		r.protoHex("message", proto3("message M { map<string, I> v = 1; } message I { int32 a = 1; int32 b = 2; }"), `whole 0a 07 0a 01 6b 12 02 08 01
			empty 0a 05 0a 01 6b 12 00
			absent 0a 03 0a 01 6b
			absent-then-given 0a 03 0a 01 6b 0a 07 0a 01 6b 12 02 08 01
			in-parts 0a 0b 0a 01 6b 12 02 08 01 12 02 10 02
			replaced 0a 07 0a 01 6b 12 02 08 01 0a 07 0a 01 6b 12 02 10 02`)
		r.protoHex("fieldless-message", proto3("message M { map<string, I> v = 1; } message I {}"), "absent 0a 03 0a 01 6b")
		for kind, item := range lines("int32 10 01\n bytes 12 01 61\n M 12 00") {
			for keys := range strings.FieldsSeq("b,a b,2,1 __proto__ a,__proto__,b __proto__,__proto__ constructor,toString") {
				var payload strings.Builder
				for key := range strings.SplitSeq(keys, ",") {
					payload.WriteString(delimited(1, delimited(1, key)+unhex(item)))
				}
				r.value("keys-of-"+kind+"."+keys, proto3("message M { map<string, "+kind+"> v = 1; }"), bare(payload.String()))
			}
		}
	}},
	{diff.Protobuf, "messages", "Nested messages whole, in parts and overrunning; oneofs; groups; enum aliases; unknown fields of each wire type.", func(r *rows) {
		r.protoHex("nested", proto3("message M { M m = 1; int32 a = 2; repeated int32 b = 3; repeated M ms = 4; string s = 5; }"), `empty 0a 00
			twice-deep 0a 04 0a 02 10 01
			out-of-order 18 01 10 02 0a 00 18 03
			in-parts 0a 04 10 01 18 01 0a 02 18 02
			in-parts-deep 0a 04 0a 02 10 01 0a 04 0a 02 18 02
			list 22 02 10 01 22 00 22 02 10 02
			past-the-end 0a 05 10 01
			child-overruns 0a 01 10 01
			string-overruns 0a 02 2a 02 61 62
			as-varint 08 02 10 01`)
		r.protoHex("oneof", proto3("message M { oneof pick { int32 a = 1; string b = 2; M c = 3; } oneof other { bool d = 4; bool e = 5; } optional int32 f = 6; }"), `none
			zero 08 00
			same-twice 08 01 08 02
			two-members 12 01 78 08 01
			back-again 08 01 12 01 78 08 02
			two-oneofs 08 01 20 01 30 00
			message-in-parts 1a 02 08 01 1a 02 20 01
			message-displaced 1a 02 30 01 08 01 1a 02 20 01
			across-parts 1a 02 08 01 1a 03 12 01 78`)
		groups := proto2("message M { optional group My_Group = 1 { optional int32 a = 2; } repeated group Item = 3 { optional M m = 4; } optional group Far = 300000000 { optional int32 a = 1; } }")
		// The reference reads a type's first group differently, so each comes three times.
		for name, payload := range lines(`empty 0b 0c
			whole 0b 10 01 0c
			in-parts 0b 10 01 0c 0b 0c
			list 1b 1c 1b 22 02 0b 0c 1c
			unclosed 0b 10 01
			wrong-end 0b 10 01 1c
			stray-end 0c
			as-bytes 0a 02 10 01
			list-as-bytes 1a 00
			end-outside-its-message 1b 22 01 0b 0c 1c
			large-number 83 b0 8c f8 08 08 01 84 b0 8c f8 08`) {
			r.value("group."+name, groups, slices.Repeat([]string{bare(unhex(payload))}, 3)...)
		}
		r.protoHex("enum", proto3("message M { E v = 1; } enum E { option allow_alias = true; Z = 0; A = 1; B = 1; }"), "alias 08 01\n unknown 08 09")
		r.protoHex("closed-enum", proto2("message M { optional E v = 1; } enum E { A = 1; }"), "known 08 01\n unknown 08 00")
		r.protoHex("fieldless", proto3("message M {}"), "empty\n unknown 08 01")
		r.protoHex("unknown", userProto, `varint 18 ff 01 08 07
			varint-of-eleven 18 ff ff ff ff ff ff ff ff ff ff 01 08 07
			varint-cut 18 ff
			fixed64 19 00 00 00 00 00 00 00 00 08 07
			fixed64-cut 19 00
			bytes 1a 02 08 01 08 07
			bytes-cut 1a 02 08
			group 1b 08 01 23 24 1c 08 07
			group-wrong-end 1b 24 08 07
			group-unclosed 1b 08 01
			stray-end 1c
			fixed32 1d 00 00 00 00 08 07
			fixed32-cut 1d 00
			wire-type-6 1e 00
			wire-type-7 1f 00
			number-zero 08 07 00 00
			largest-number f8 ff ff ff 0f 00 08 07
			number-too-large 88 80 80 80 10 07
			overlong-tag 88 80 00 07
			tag-of-six 88 80 80 80 80 00 07 08 01 08 02`)
	}},
	{diff.Protobuf, "required", "proto2's required fields: missing at each level, and spread over a message's parts.", func(r *rows) {
		r.protoHex("fields", proto2("message M { required int32 second_one = 2; required string first = 1; optional I i = 3; repeated I is = 4; map<int32, I> m = 5; } message I { required int32 x = 1; required int32 y = 2; }"), `whole 0a 00 10 00
			none
			one 10 01
			other 0a 00
			wrong-wire-type 0a 00 12 00
			nested-whole 0a 00 10 00 1a 04 08 01 10 02
			nested-missing 0a 00 10 00 1a 02 08 01
			nested-before-outer 1a 00
			nested-in-parts 0a 00 10 00 1a 02 08 01 1a 02 10 02
			in-list 0a 00 10 00 22 04 08 01 10 02 22 00
			in-map 0a 00 10 00 2a 04 08 01 12 00
			map-value-absent 0a 00 10 00 2a 02 08 01
			then-cut 1a 00 10`)
	}},
	{diff.Protobuf, "defaults", "What absent fields read as, in proto2 and proto3, with and without declared defaults.", func(r *rows) {
		add := func(name string, field diff.Field, payloads ...string) {
			r.value(name+".as-json", field, bare(payloads[0]))
			field.Defaults = true
			for i, payload := range payloads {
				r.value(fmt.Sprint(name, ".as-properties-", i), field, bare(payload))
			}
		}
		eachScalar(func(kind string, wire uint64, sample string) {
			add("proto3."+kind, proto3("message M { "+kind+" v = 1; optional "+kind+" o = 2; }"+protoEnum), "", varint(8|wire)+sample)
			add("proto2."+kind, proto2("message M { optional "+kind+" v = 1; }"+protoEnum), "")
		})
		for declared := range strings.FieldsSeq(`int32=-7 uint32=4294967295 sint32=0x10 bool=true float=0.1 float=inf double=-inf double=nan double=1e-7 string="é\n" bytes="a!" bytes="abcd" E=MINUS
			int64=-9007199254740993 int64=9223372036854775807 sint64=5 uint64=9007199254740993 uint64=18446744073709551615 fixed64=18446744073709551615 sfixed64=-9223372036854775808`) {
			kind, given, _ := strings.Cut(declared, "=")
			add("declared."+declared, proto2("message M { optional "+kind+" v = 1 [default = "+given+"]; }"+protoEnum), "")
		}
		add("first-enum-value", proto2("message M { optional E v = 1; } enum E { B = 2; A = 1; }"), "")
		add("nested", proto3("message M { M m = 1; repeated M ms = 2; map<int32, M> kv = 3; oneof o { int32 a = 4; } int32 b = 5; }"), "", unhex("0a 00 12 00 1a 02 12 00 20 01"))
	}},
	{diff.Protobuf, "descriptors", "Field names, imports, extensions, editions and the well-known types, Any among them.", func(r *rows) {
		for name := range strings.FieldsSeq("user_id _user user_ a__b a_1 a_B A_b __a UserID class length") {
			r.value("name="+name, proto3("message M { int32 "+name+` = 1 [json_name = "other"]; }`), bare("\x08\x01"), bare(""))
		}
		imported := proto3(`package p; import "dir/i.proto"; message M { q.I i = 1; }`)
		imported.Imports = map[string]string{"dir/i.proto": `syntax = "proto2"; package q; message I { required int32 x_y = 1; }`}
		r.protoHex("import", imported, "whole 0a 02 08 01\n missing 0a 00")
		r.protoHex("extension", proto2(`package p; message M { optional int32 z = 20; extensions 1 to 9; } extend M { optional int32 top_level = 1; } message N { extend M { repeated N in_n = 2; } }`), "both a0 01 01 12 00 08 05")
		r.protoHex("custom-option", proto3(`import "google/protobuf/descriptor.proto"; extend google.protobuf.FieldOptions { bool secret = 50000; } message M { int32 v = 1 [(secret) = true]; }`), "plain 08 01")
		r.protoHex("edition", protoField(`edition = "2023"; message M { int32 a = 1 [features.field_presence = LEGACY_REQUIRED]; M inner_m = 2 [features.message_encoding = DELIMITED]; }`), "whole 08 00 13 08 01 14\n missing 13 14")
		for file, rest := range lines(`
			timestamp    Timestamp 08 80 a4 a7 da 06 10 01
			duration     Duration 08 ff ff ff ff ff ff ff ff ff 01
			empty        Empty
			wrappers     Int64Value 08 05
			wrappers     BytesValue 0a 01 ff
			field_mask   FieldMask 0a 03 61 5f 62
			struct       Struct 0a 07 0a 01 61 12 02 08 00 0a 0b 0a 01 62 12 06 32 04 0a 02 20 01
		`) {
			kind, payload, _ := strings.Cut(rest, " ")
			r.value("well-known."+kind, proto3(`import "google/protobuf/`+file+`.proto"; message M { google.protobuf.`+kind+` v = 1; }`), bare(delimited(1, unhex(payload))))
		}
		holder := proto2(`package p; import "google/protobuf/any.proto"; message M { optional google.protobuf.Any v = 1; message I { optional int32 id = 1; } } message R { required int32 need = 2; } service S { rpc Call(M) returns (M); }` + protoEnum)
		for url := range strings.FieldsSeq("type.googleapis.com/p.M.I a/b/p.M.I p.M.I /p.M.I x/.p.M.I x/M.I x/I x/p.I x/p.Nope x/Nope x/p.R x/p x/p.E x/p.M.v x/Call x/value x/toString x/ x/. x/p. x/p.M.v.w") {
			r.value("any."+url, holder, bare(delimited(1, delimited(1, url)+delimited(2, "\x08\x07"))))
		}
		inner := delimited(1, "x/p.M.I") + delimited(2, "\x08\x07")
		r.value("any.no-url", holder, bare(delimited(1, delimited(2, "\x08\x07"))), bare(delimited(1, "")))
		r.value("any.no-value", holder, bare(delimited(1, delimited(1, "x/p.M.I"))))
		r.value("any.malformed-value", holder, bare(delimited(1, delimited(1, "x/p.M.I")+delimited(2, "\x08"))), bare(delimited(1, delimited(1, "x/p.M.I")+delimited(2, "\x17"))))
		r.value("any.in-any", holder, bare(delimited(1, delimited(1, "x/google.protobuf.Any")+delimited(2, inner))))
		r.value("any.in-message-in-any", holder, bare(delimited(1, delimited(1, "x/p.M")+delimited(2, delimited(1, inner)))))
	}},
	{diff.Protobuf, "damage", "A message of every kind of field, cut at each length and with each byte changed.", func(r *rows) {
		field := proto3("message M { int32 a = 1; sint64 b = 2; string c = 3; bytes d = 4; float e = 5; repeated uint32 f = 6; map<string, M> g = 7; M h = 8; E i = 9; }" + protoEnum)
		whole := unhex("08 96 01 10 81 80 01 1a 02 c3 a9 22 01 ff 2d 00 00 80 3f 32 03 01 80 01 3a 07 0a 01 6b 12 02 08 01 42 02 48 01")
		r.value("whole", field, bare(whole))
		for name, payload := range damaged(whole) {
			r.value(name, field, bare(payload))
		}
	}},
	{diff.Protobuf, "limits", "Nested messages, unknown groups and items at and past their limits.", func(r *rows) {
		field := proto3("message M { M m = 1; repeated int32 v = 2; }")
		for _, depth := range []int{limit.DefaultDepth, limit.DefaultDepth + 1} {
			payload := ""
			for range depth - 1 {
				payload = delimited(1, payload)
			}
			within, groups := depth == limit.DefaultDepth, strings.Repeat("\x1b", depth-1)+strings.Repeat("\x1c", depth-1)
			r.bounded(fmt.Sprint("messages-", depth), field, limit.Limits{}, bare(payload), within, strings.Repeat(`{"m":`, depth-1)+"{}"+strings.Repeat("}", depth-1))
			r.bounded(fmt.Sprint("unknown-groups-", depth), field, limit.Limits{}, bare(groups), within, "{}")
		}
		for _, most := range []int{4, 5} {
			r.bounded(fmt.Sprint("five-items-limit-", most), field, limit.Limits{Items: most}, bare(unhex("0a 04 12 02 01 02 12 02 03 04")), most == 5, `{"m":{"v":[1,2]},"v":[3,4]}`)
		}
	}},
}
