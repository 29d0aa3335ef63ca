package corpus

import (
	"fmt"
	"math"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

func avroField(schema string) diff.Field { return diff.Field{Type: "avro", Schema: schema} }

// avroRecord returns a record whose fields, named a, b, c and so on, have those types.
func avroRecord(name string, types ...string) string {
	fields := make([]string, len(types))
	for i, t := range types {
		fields[i] = fmt.Sprintf(`{"name":"%c","type":%s}`, 'a'+i, t)
	}
	return fmt.Sprintf(`{"type":"record","name":%q,"fields":[%s]}`, name, strings.Join(fields, ","))
}

func avroArray(items string) string { return `{"type":"array","items":` + items + "}" }

func avroMap(values string) string { return `{"type":"map","values":` + values + "}" }

func avroString(s string) string { return zigzag(int64(len(s))) + s }

// avroHex adds rows of payloads, in hex, for one schema.
func (r *rows) avroHex(prefix, schema, table string) {
	for name, payload := range lines(table) {
		r.value(prefix+"."+name, avroField(schema), valueOf(unhex(payload)))
	}
}

const (
	avroEnum = `{"type":"enum","name":"E","symbols":["A","B"]}`
	avroList = `{"type":"record","name":"L","fields":[{"name":"next","type":["null","L"]}]}`
)

// oddVarints are overlong, oversized and unfinished.
var oddVarints = `
	empty
	cut                  80
	cut-odd              81
	zero-in-two          80 00
	one-in-five          82 80 80 80 00
	one-in-six           82 80 80 80 80 00
	one-in-ten           82 80 80 80 80 80 80 80 80 00
	one-in-eleven        82 80 80 80 80 80 80 80 80 80 00
	minus-one-in-five    81 80 80 80 00
	minus-one            01
	minus-two            03
	minus-sixty-four     7f
	not-a-number         ` + strings.Repeat("80", 150) + ` 00`

// hugeVarints are left out where they would be counts: each would only kill
// Node, slowly, as the witness of the items limit does on every run.
var hugeVarints = `
	cut-after-four       ff ff ff ff
	two-to-the-32        80 80 80 80 20
	tenth-byte-two       80 80 80 80 80 80 80 80 80 02
	eleven-full          ff ff ff ff ff ff ff ff ff ff 7f
	infinite             ` + strings.Repeat("ff", 150) + ` 01`

var avroValueTables = []Table{
	{diff.Avro, "integers", "Ints and longs on both sides of every power of two that matters to a varint or a float.", func(r *rows) {
		for _, kind := range []string{"int", "long"} {
			for _, bit := range []int{0, 6, 13, 20, 27, 30, 31, 34, 41, 51, 52, 53, 55, 62} {
				var records []string
				for _, n := range []int64{1<<bit - 2, 1<<bit - 1, 1 << bit, 1<<bit + 1} {
					records = append(records, valueOf(zigzag(n)), valueOf(zigzag(-n)))
				}
				r.value(fmt.Sprint(kind, "-near-bit-", bit), avroField(`"`+kind+`"`), records...)
			}
			for _, n := range []int64{math.MinInt64, math.MaxInt64, 1750000000123456789} {
				r.value(fmt.Sprint(kind, "=", n), avroField(`"`+kind+`"`), valueOf(zigzag(n)))
			}
		}
	}},
	{diff.Avro, "varints", "Overlong, oversized, negative and unfinished varints, in each place where one is read, alone and before another field.", func(r *rows) {
		for kind, schema := range lines(`int "int"` + "\n" + `long "long"` + "\n" + `string "string"` + "\n" + `bytes "bytes"` +
			"\nenum " + avroEnum + "\n" + `union ["null","int"]` + "\narray " + avroArray(`"int"`) + "\nmap " + avroMap(`"null"`)) {
			table := oddVarints
			if kind != "array" && kind != "map" {
				table += hugeVarints
			}
			for name, payload := range lines(table) {
				r.value(kind+"."+name, avroField(schema), valueOf(unhex(payload)), valueOf(unhex(payload)+"\x00"), valueOf(unhex(payload)+"\x00\x00"))
				r.value(kind+"."+name+".then-more", avroField(avroRecord("R", schema, `"int"`, `"string"`, `"float"`)),
					valueOf(unhex(payload)), valueOf(unhex(payload+"02 02 61 00 00 80 3f")), valueOf(unhex(payload+"02 61 00 00 80 3f")))
			}
		}
	}},
	{diff.Avro, "scalars", "Null, booleans, floats, doubles, bytes, fixed, strings and enums: right, short and long.", func(r *rows) {
		r.avroHex("null", `"null"`, "empty\n trailing 00")
		r.avroHex("boolean", `"boolean"`, "false 00\n true 01\n two 02\n all-bits ff\n empty\n trailing 01 00")
		r.avroHex("float", `"float"`, `zero 00000000
			minus-zero 00000080
			tenth cdcccc3d
			smallest 01000000
			largest ffff7f7f
			infinity 0000807f
			minus-infinity 000080ff
			nan 0000c07f
			signalling-nan 0100807f
			short 000080
			long 0000803f00`)
		r.avroHex("double", `"double"`, `zero 0000000000000000
			minus-zero 0000000000000080
			tenth 9a9999999999b93f
			smallest 0100000000000000
			largest ffffffffffffef7f
			two-to-the-63 000000000000e043
			infinity 000000000000f07f
			nan 010000000000f8ff
			short 00000000000000
			long 000000000000f03f00`)
		r.avroHex("bytes", `"bytes"`, "empty 00\n some 06 00 80 ff\n short 06 00\n long 02 00 00")
		r.avroHex("fixed", `{"type":"fixed","name":"F","size":2}`, "right 00 ff\n short 00\n empty\n long 00 00 00")
		r.avroHex("enum", avroEnum, "first 00\n last 02\n past-last 04")
		for name, sample := range lines(utf8Samples) {
			r.value("string."+name, avroField(`"string"`), valueOf(avroString(unhex(sample))))
		}
		for _, size := range []int{63, 64, 8191, 8192} {
			r.value(fmt.Sprint("string.", size, "-bytes"), avroField(`"string"`), valueOf(avroString(strings.Repeat("x", size))))
		}
		r.add("printed", diff.Case{
			Event: event(valueOf(unhex("04 00 ff 00 0000c07f 00000080 02 02 01"))), Reads: []diff.Read{diff.ReadValue}, Printed: true,
			Value: avroField(avroRecord("R", `"bytes"`, `"bytes"`, `"float"`, `"float"`, `["null","bytes"]`)),
		})
	}},
	{diff.Avro, "logical-types", "Logical types, which are read as the types beneath them.", func(r *rows) {
		for name, rest := range lines(`
			decimal            "bytes","precision":4,"scale":2|04 04 d2
			uuid               "string"|02 61
			date               "int"|f0 b8 02
			timestamp-millis   "long"|80 b0 d3 bf ee 65
			timestamp-nanos    "long"|aa b4 e6 f8 d1 b4 a0 c9 30
			duration           "fixed","name":"D","size":12|01000000 02000000 03000000
			unheard-of         "int"|02
		`) {
			rest, payload, _ := strings.Cut(rest, "|")
			schema := fmt.Sprintf(`{"logicalType":%q,"type":%s}`, name, rest)
			r.value(name, avroField(schema), valueOf(unhex(payload)))
			r.value(name+".in-union", avroField(`["null",`+schema+`]`), valueOf(unhex("02"+payload)))
		}
	}},
	{diff.Avro, "unions", "A union with a branch of every type, at each index.", func(r *rows) {
		union := `["null","boolean","int","long","float","double","bytes","string",` + avroArray(`"int"`) + "," + avroMap(`"int"`) + "," +
			avroEnum + `,{"type":"fixed","name":"x.F","size":1},` + avroRecord("y.z.R", `"int"`) + `,{"type":"error","name":"Oops","fields":[]}]`
		for i, payload := range strings.Split("|01|02|02|0000803f|000000000000f03f|02 61|02 61|02 02 00|02 02 61 02 00|02|61|02||", "|") {
			r.value(fmt.Sprint("branch-", i), avroField(union), valueOf(zigzag(int64(i))+unhex(payload)))
		}
		r.avroHex("null-last", `["string","null"]`, "string 00 02 61\n null 02")
		r.avroHex("null-as-object", `[{"type":"null"},"int"]`, "null 00")
		r.avroHex("one-branch", `["int"]`, "int 00 02")
	}},
	{diff.Avro, "blocks", "Arrays and maps in one block or many, with and without sizes; map keys that JavaScript treats specially.", func(r *rows) {
		r.avroHex("array", avroArray(`"int"`), `empty 00
			one-block 04 02 04 00
			two-blocks 02 02 04 04 06 00
			sized 03 04 02 04 00
			sized-then-plain 01 02 02 02 04 00
			wrong-size 03 7e 02 04 00
			negative-size 03 01 02 04 00
			overlong-size 01 82 80 80 80 80 80 80 80 80 80 80 00 02 00
			no-end 02 02
			count-too-high 08 02 00
			count-too-low 02 02 04 00`)
		r.avroHex("nulls", avroArray(`"null"`), "three 06 00\n sized 05 00 00\n hundred c8 01 00")
		r.avroHex("empty-records", avroArray(avroRecord("R")), "three 06 00")
		r.avroHex("nested", avroArray(avroMap(avroArray(`"int"`))), "some 04 02 02 61 02 02 00 00 00 00")
		r.avroHex("map", avroMap(`"int"`), "empty 00\n two-blocks 02 02 61 02 02 02 62 04 00\n sized 01 06 02 61 02 00\n no-end 02 02 61 02\n bad-key 02 02 ff 02 00")
		for kind, rest := range lines(`int "int"|02` + "\n" + `null "null"|` + "\n" + `bytes "bytes"|04 61 62` + "\nrecord " + avroRecord("R", `"int"`) + "|02\narray " + avroArray(`"int"`) + "|02 02 00" +
			"\nmap-on-null " + avroMap(`"null"`) + "|02 12 5f5f70726f746f5f5f 00" +
			"\nmap-only-on-bytes " + avroMap(`"bytes"`) + "|02 12 5f5f70726f746f5f5f 04 61 62 00" +
			"\nmap-on-bytes " + avroMap(`"bytes"`) + "|04 0c 6c656e677468 00 12 5f5f70726f746f5f5f 04 61 62 00") {
			schema, item, _ := strings.Cut(rest, "|")
			for keys := range strings.FieldsSeq(`b,a b,2,1 a,b,a ,a __proto__ a,__proto__,b __proto__,a,__proto__ __proto__,length,1,2,1.5,-0,parent 2,__proto__,2 constructor,toString,toJSON`) {
				var payload strings.Builder
				payload.WriteString(zigzag(int64(strings.Count(keys, ",") + 1)))
				for key := range strings.SplitSeq(keys, ",") {
					payload.WriteString(avroString(key) + unhex(item))
				}
				r.value("map-of-"+kind+"."+keys, avroField(avroMap(schema)), valueOf(payload.String()+"\x00"))
			}
		}
	}},
	{diff.Avro, "damage", "A record of every type, cut at each length and with each byte changed.", func(r *rows) {
		schema := avroRecord("R", `"boolean"`, `"int"`, `"long"`, `"string"`, `"bytes"`, avroEnum, `["null","float"]`, avroArray(`"string"`), avroMap(`"long"`), `{"type":"fixed","name":"F","size":2}`, `"double"`)
		whole := unhex("01 d8 04 80 80 04 04 c3 a9 02 ff 02 02 00 00 80 3f 04 02 61 00 00 02 02 6b 0e 00 01 02 00 00 00 00 00 00 f0 3f")
		r.value("whole", avroField(schema), valueOf(whole))
		for name, payload := range damaged(whole) {
			r.value(name, avroField(schema), valueOf(payload))
		}
	}},
	{diff.Avro, "recursion", "Types that refer to themselves and to each other, down to the nesting limit and past it.", func(r *rows) {
		for _, depth := range []int{1, 2, 50, limit.DefaultDepth, limit.DefaultDepth + 1} {
			list := strings.Repeat(`{"next":{"L":`, depth-1) + `{"next":null}` + strings.Repeat("}}", depth-1)
			r.bounded(fmt.Sprint("list-of-", depth), avroField(avroList), limit.Limits{}, valueOf(strings.Repeat("\x02", depth-1)+"\x00"), depth <= limit.DefaultDepth, list)
		}
		r.avroHex("tree", avroRecord("T", `"int"`, avroArray(`"T"`)), "leaf 02 00\n two-levels 02 04 04 00 06 02 08 00 00 00")
		r.avroHex("mutual", avroRecord("A", avroRecord("B", `["null","A"]`), avroMap(`"B"`)), "twice 02 00 00 02 02 6b 00 00")
		r.avroHex("endless", avroRecord("R", `"R"`), "empty")
		r.avroHex("endless-past-the-end", avroRecord("R", `["R","null"]`), "whole 00 02\n cut 00")
		for _, most := range []int{4, 5} {
			field := avroField(avroRecord("R", avroArray(`"null"`), avroArray(`"null"`)))
			r.bounded(fmt.Sprint("five-items-limit-", most), field, limit.Limits{Items: most}, valueOf(unhex("04 00 02 00")), most == 5, `{"a":[null,null],"b":[null]}`)
		}
	}},
	{diff.Avro, "frames", "Whole and broken frames under each framing setting, with and without a schema id.", func(r *rows) {
		for _, framing := range []frame.Format{frame.None, frame.Confluent, frame.Glue} {
			field := userAvro
			field.Framing = framing
			for name, payload := range frames("\x0e\x04ab") {
				name = fmt.Sprintf("framing=%s.%s", framing, name)
				r.value(name, field, valueOf(payload))
				r.value(name+".with-id", field, members(valueOf(payload), `"valueSchemaMetadata":{"dataFormat":"AVRO","schemaId":"7"}`))
			}
		}
	}},
}
