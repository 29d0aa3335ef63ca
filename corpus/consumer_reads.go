package corpus

import (
	"fmt"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
)

// A format is a codec with a payload that it reads.
type format struct {
	name    string
	field   diff.Field
	payload string
}

var (
	jsonField = diff.Field{Type: "json"}
	userAvro  = avroField(`{"type":"record","name":"U","fields":[{"name":"id","type":"int"},{"name":"name","type":"string"}]}`)
	userProto = protoField(`syntax = "proto3"; message M { int32 id = 1; string name = 2; }`)

	formats = []format{
		{"text", diff.Field{}, "héllo"},
		{"json", jsonField, `{"id":7,"name":"ab"}`},
		{"avro", userAvro, "\x0e\x04ab"},
		{"protobuf", userProto, "\x08\x07\x12\x02ab"},
	}
)

// delivered returns a key's or a value's members as Lambda sends them in a registry mode.
func (f format) delivered(side, mode string) (diff.Field, string) {
	field, payload, metadata := f.field, f.payload, "absent"
	id, index := "17", "\x00"
	if strings.HasPrefix(mode, "glue") {
		id, index = glueID, "\x01"
	}
	if f.name != "protobuf" {
		index = ""
	}
	switch {
	case f.name == "text" || mode == "no-registry":
	case strings.HasSuffix(mode, "-source"):
		payload, metadata = index+payload, fmt.Sprintf(`{"dataFormat":%q,"schemaId":%q}`, strings.ToUpper(f.name), id)
	case strings.HasSuffix(mode, "-json"):
		field, payload, metadata = jsonField, formats[1].payload, fmt.Sprintf(`{"dataFormat":"JSON","schemaId":%q}`, id)
	case mode == "confluent-framed":
		field.Framing, payload = "confluent", confluentHeader+index+payload
	default:
		field.Framing, payload = "glue", glueHeader(0)+index+payload
	}
	return field, members(member(side, encoded(payload)), member(side+"SchemaMetadata", metadata))
}

var readTables = []Table{
	{diff.Consumer, "format-pairs", "Every key and value format pair, from MSK and a self-managed cluster, in SOURCE, JSON and no-registry modes.", func(r *rows) {
		for source, head := range lines(`
			msk            "eventSource":"aws:kafka","eventSourceArn":"arn:aws:kafka:us-east-1:111122223333:cluster/shop/1","bootstrapServers":"b1:9092,b2:9092"
			self-managed   "eventSource":"SelfManagedKafka","bootstrapServers":"b1:9092"
		`) {
			for mode := range strings.FieldsSeq("no-registry confluent-source glue-source confluent-json confluent-framed glue-framed") {
				for _, key := range formats {
					for _, value := range formats {
						keyField, keyMembers := key.delivered("key", mode)
						valueField, valueMembers := value.delivered("value", mode)
						record := members(usualRecord, keyMembers, valueMembers, `"headers":[{"h":[104,105]}]`)
						r.add(strings.Join([]string{source, mode, key.name, value.name}, "."),
							diff.Case{Event: `{` + head + `,"records":{"orders-3":[{` + record + `}]}}`, Key: keyField, Value: valueField})
					}
				}
			}
		}
	}},
	{diff.Consumer, "payload-types", "Keys and values that are absent, null, empty or not strings at all, in each format.", func(r *rows) {
		for _, f := range formats {
			for name, odd := range lines(oddValues) {
				record := members(member("key", odd), member("value", odd), `"keySchemaMetadata":{},"valueSchemaMetadata":{}`)
				r.add(f.name+"."+name, diff.Case{Event: event(record), Key: f.field, Value: f.field, Reads: []diff.Read{diff.ReadKey, diff.ReadValue}})
			}
		}
	}},
	{diff.Consumer, "base64", "Malformed base64, which text and JSON refuse and which Avro and Protobuf read leniently.", func(r *rows) {
		for i, field := range []diff.Field{{}, jsonField, avroField(`{"type":"fixed","name":"F","size":3}`), {Type: "protobuf", Decoder: "accept"}} {
			for row, text := range lines(base64Samples) {
				r.value(formats[i].name+"."+row, field, `"value":"`+text+`","valueSchemaMetadata":{}`)
			}
		}
	}},
	{diff.Consumer, "utf8", "Well-formed and ill-formed UTF-8 as text, as a header, and as JSON.stringify prints it.", func(r *rows) {
		for name, sample := range lines(utf8Samples) {
			var signed, unsigned []string
			for _, b := range []byte(unhex(sample)) {
				signed, unsigned = append(signed, fmt.Sprint(int8(b))), append(unsigned, fmt.Sprint(b))
			}
			record := members(valueOf(unhex(sample)), member("key", encoded(unhex(sample))),
				`"headers":[{"signed":[`+strings.Join(signed, ",")+`]},{"unsigned":[`+strings.Join(unsigned, ",")+`]}]`)
			reads := []diff.Read{diff.ReadKey, diff.ReadValue, diff.ReadHeaders}
			r.add(name, diff.Case{Event: event(record), Reads: reads})
			r.add(name+".printed", diff.Case{Event: event(record), Reads: reads, Printed: true})
		}
	}},
	{diff.Consumer, "headers", "Headers of every shape: each JSON type as the list, as a header, as its value and as a byte; array-likes; repeats.", func(r *rows) {
		add := func(name, headers string) {
			r.add(name, diff.Case{Event: event(member("headers", headers)), Reads: []diff.Read{diff.ReadHeaders}})
		}
		for name, odd := range lines(oddValues) {
			if add("list-"+name, odd); odd != "absent" {
				add("header-"+name, `[{"a":[65]},`+odd+`]`)
				add("value-"+name, `[{"a":`+odd+`},{"b":[66]}]`)
				add("byte-"+name, `[{"a":[65,`+odd+`]}]`)
			}
		}
		for b := range strings.FieldsSeq(`127 128 255 256 321 999 1089 -1 -128 -129 -191 65.9 -0.5 6.5e1 4294967361 9007199254740993 1e21 1e400
			"65" "0x41" "0o101" "0b1000001" "+65" "-0x41" "65." ".65e2" "\t65\u00a0" "\ufeff65" "\u008565" "6_5" "65a" "Infinity" "inf" [65] [[65]] ["65"] [65,66]`) {
			add("byte="+b, `[{"a":[`+b+`]}]`)
		}
		for name, headers := range lines(`
			repeated-name          [{"a":[49]},{"b":[50]},{"a":[51]}]
			several-in-one         [{"b":[49],"a":[50]},{"c":[51]}]
			repeated-in-one        [{"a":[49],"b":[50],"a":[51]}]
			index-names            [{"b":[49],"2":[50],"1":[51]}]
			proto-name             [{"__proto__":[49]}]
			empty-name             [{"":[49]}]
			braces-in-name         [{"{,]}\"":[49,50]}]
			empty-then-full        [{},{"a":[49]},{}]
			spaced                 [ { "a" : [ 49 , -61 , -87 ] } , { "b" : [ ] } ]
			lone-surrogate-text    [{"a":"\ud800x"}]
			array-like-gaps        [{"a":{"length":3,"1":65,"01":66,"7":67}}]
			array-like-negative    [{"a":{"length":-1,"0":65}}]
			array-like-fraction    [{"a":{"length":1.5,"0":65,"1":66}}]
			array-like-throws      [{"a":{"length":1,"0":{"toString":1}}}]
			value-of-set           [{"a":{"valueOf":1,"length":1}}]
			value-of-empty         [{"a":{"valueOf":""}}]
			value-of-falsy         [{"a":{"valueOf":0,"length":1}}]
			buffer-json-bad-data   [{"a":{"type":"Buffer","data":"ab"}}]
		`) {
			add(name, headers)
		}
	}},
	{diff.Consumer, "read-order", "Reads in every order and repeated: each decodes and parses again, and a failure stays with its own read.", func(r *rows) {
		counted := diff.Field{Type: "json", Parser: "count"}
		three := event(members(valueOf(`{"a":1}`), `"key":"MQ==","headers":[{"h":[65]}]`), members(valueOf("not json"), `"key":"!"`), `"value":null,"key":"eA==","headers":null`)
		sides := []diff.Read{diff.ReadKey, diff.ReadValue, diff.ReadHeaders}
		for i := range 27 {
			reads := []diff.Read{sides[i/9], sides[i/3%3], sides[i%3]}
			name := fmt.Sprintf("%s-%s-%s", reads[0], reads[1], reads[2])
			r.add(name, diff.Case{Event: three, Key: counted, Value: counted, Reads: reads})
			r.add(name+".backwards", diff.Case{Event: three, Key: counted, Value: counted, Reads: reads, Order: []int{2, 1, 0, 1}})
		}
		r.add("nothing-decoded", diff.Case{Event: three, Key: avroField("nonsense"), Value: diff.Field{Type: "protobuf", Decoder: "throw"}, Reads: []diff.Read{diff.ReadRecord}})
	}},
	{diff.Consumer, "parser", "The parser hook on keys and values: results, issues, throws, and the payloads that skip it.", func(r *rows) {
		for _, f := range formats[1:] {
			for hook := range strings.FieldsSeq("count erase reject reject-silently throw") {
				field := f.field
				field.Parser = hook
				for name, payload := range lines("valid " + encoded(f.payload) + "\n malformed \"/w==\"\n empty \"\"\n null null\n absent absent") {
					record := members(usualRecord, member("key", payload), member("value", payload), `"keySchemaMetadata":{},"valueSchemaMetadata":{}`)
					r.add(f.name+"."+hook+"."+name, diff.Case{Event: event(record), Key: field, Value: field, Reads: []diff.Read{diff.ReadKey, diff.ReadValue}})
				}
			}
		}
	}},
	{diff.Consumer, "missing-schema", "Avro and Protobuf with no schema, which fails at a read that needs one and not before.", func(r *rows) {
		for kind := range strings.FieldsSeq("avro protobuf") {
			for name, payload := range lines("present \"AA==\"\n empty \"\"\n null null\n absent absent\n number 1") {
				record := members(usualRecord, member("key", payload), member("value", payload), `"headers":[]`)
				r.add(kind+"."+name, diff.Case{Event: event(record), Key: diff.Field{Type: kind}, Value: diff.Field{Type: kind}})
			}
		}
	}},
}

// base64Samples stand inside JSON strings.
const base64Samples = `
	whole                  MTIz
	one-pad                MTI=
	two-pads               MQ==
	stray-bits-one-pad     MTJ=
	stray-bits-two-pads    MR==
	plus-and-slash         +/+/
	url-alphabet           -_-_
	mixed-alphabets        +_-/
	one-digit              M
	two-digits             MQ
	three-digits           MTI
	five-digits            MTIzN
	short-padding          MQ=
	long-padding           MTIz====
	three-pads             M===
	only-pads              ====
	pad-first              =MTIz
	pad-second             M=TIz
	pad-inside             MQ==MTIz
	pad-after-whole        MTIz=MTI
	spaced-pads            MQ= =
	trailing-newline       MTIz\n
	crlf-inside            MT\r\nIz\r\n
	four-newlines          MTIz\n\n\n\n
	newlines-before-pads   MQ\n\n\n\n==
	space-inside           MT Iz
	only-spaces            \u0020\u0020\u0020\u0020
	punctuation            M!T@I#z$
	nul                    MT\u0000Iz
	latin1                 MTIé
	wide-low-byte-digit    \u014dTIz
	wide-low-byte-pad      MT\u013dIz
	euro                   MT€Iz
	astral                 MT😀
	lone-surrogate         MTI\ud87a
`
