package corpus

import (
	"fmt"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
)

// schemas adds a row for each schema, read with payloads that suit most small types.
func (r *rows) schemas(table string) {
	for name, schema := range lines(table) {
		r.schema(name, schema)
	}
}

func (r *rows) schema(name, schema string) {
	r.value(name, avroField(schema), valueOf("\x00"), valueOf("\x02\x02"))
}

var avroSchemaTables = []Table{
	{diff.Avro, "schema-forms", "Ways to write a schema, valid or not, with avro-js's message for each mistake.", func(r *rows) {
		r.schemas(`
			bare-name               int
			bare-unknown-name       integer
			quoted-name             "int"
			object-form             {"type":"int","doc":"a/b"}
			not-json                {"type":
			not-json-with-slash     {"doc":"a/b"
			null                    null
			number                  1
			true                    true
			no-type                 {}
			unknown-type            {"type":"integer"}
			type-is-an-object       {"type":{"type":"int"}}
			type-is-a-union         {"type":["null","int"]}
			type-in-an-array        {"type":["int"]}
			union-by-name           {"type":"union"}
			complex-by-name         "record"
			empty-union             []
			nested-union            ["null",["int"]]
			repeated-branch         ["int","null","int"]
			two-arrays              [{"type":"array","items":"int"},{"type":"array","items":"long"}]
			array-and-its-namesake  [{"type":"array","items":"int"},{"type":"fixed","name":"array","size":1}]
			null-branch             [null,"int"]
			two-named               [{"type":"fixed","name":"A","size":1},{"type":"fixed","name":"B","size":1}]
			named-twice             [{"type":"fixed","name":"A","size":1},"A"]
			defined-twice           [{"type":"fixed","name":"A","size":1},{"type":"fixed","name":"A","size":2}]
			used-before-defined     ["A",{"type":"fixed","name":"A","size":1}]
			reference-as-object     [{"type":"fixed","name":"A","size":1},{"type":"array","items":{"type":"A"}}]
			request                 {"type":"request","name":"R","fields":[{"name":"a","type":"int"}]}
			request-refers-back     {"type":"request","name":"R","fields":[{"name":"a","type":["null","R"]}]}
			error                   {"type":"error","name":"Oops","fields":[{"name":"message","type":"int"}]}
			method-array-values     {"type":"record","name":"O","fields":[{"name":"r","default":[],"type":{"type":"record","name":"R","fields":[{"name":"values","type":"bytes","default":""}]}}]}
			method-array-map        {"type":"record","name":"O","fields":[{"name":"r","default":[],"type":{"type":"record","name":"R","fields":[{"name":"map","type":"int","default":1}]}}]}
			method-string-link      {"type":"record","name":"O","fields":[{"name":"r","default":"s","type":{"type":"record","name":"R","fields":[{"name":"link","type":"int","default":1}]}}]}
			method-number-to-fixed  {"type":"record","name":"O","fields":[{"name":"r","default":1,"type":{"type":"record","name":"R","fields":[{"name":"toFixed","type":"int","default":1}]}}]}
			method-object-value-of  {"type":"record","name":"O","fields":[{"name":"r","default":{},"type":{"type":"record","name":"R","fields":[{"name":"valueOf","type":"int","default":1}]}}]}
			method-object-values    {"type":"record","name":"O","fields":[{"name":"r","default":{},"type":{"type":"record","name":"R","fields":[{"name":"values","type":"int","default":1}]}}]}
			method-array-record     {"type":"record","name":"O","fields":[{"name":"r","default":[],"type":{"type":"record","name":"R","fields":[{"name":"keys","type":{"type":"record","name":"E","fields":[{"name":"i","type":"int","default":1}]},"default":{}}]}}]}
			method-array-union      {"type":"record","name":"O","fields":[{"name":"r","default":[],"type":{"type":"record","name":"R","fields":[{"name":"keys","type":[{"type":"record","name":"E","fields":[{"name":"i","type":"int","default":1}]},"null"],"default":{}}]}}]}
			method-array-null       {"type":"record","name":"O","fields":[{"name":"r","default":[],"type":{"type":"record","name":"R","fields":[{"name":"keys","type":["null","int"],"default":null}]}}]}
			method-array-enum       {"type":"record","name":"O","fields":[{"name":"r","default":[],"type":{"type":"record","name":"R","fields":[{"name":"keys","type":{"type":"enum","name":"N","symbols":["A"]},"default":"A"}]}}]}
			method-array-of-map     {"type":"record","name":"O","fields":[{"name":"r","default":[],"type":{"type":"record","name":"R","fields":[{"name":"keys","type":{"type":"map","values":"int"},"default":{}}]}}]}
			repeated-field          {"type":"record","name":"R","fields":[{"name":"a","type":"int"},{"name":"a","type":"int"}]}
			repeated-symbol         {"type":"enum","name":"x.E","symbols":["A","A"]}
			enum-default            {"type":"enum","name":"E","symbols":["A"],"default":"Z"}
			every-order             {"type":"record","name":"R","fields":[{"name":"a","type":"null","order":"ascending"},{"name":"b","type":"null","order":"descending"},{"name":"c","type":"int","order":"ignore"}]}
			repeated-attribute      {"type":"long","type":"boolean"}
			protocol                {"protocol":"P","namespace":"x","types":[{"type":"fixed","name":"F","size":1}],"messages":{"m":{"request":[],"response":"F","errors":["F"]}}}
			protocol-bad-type       {"protocol":"P","types":["Nope"]}
			protocol-types-object   {"protocol":"P","types":{}}
			protocol-number         {"protocol":1,"namespace":"x","types":["Nope"]}
			protocol-null-message   {"protocol":"P","messages":{"m":null}}
			protocol-no-request     {"protocol":"P","messages":{"m":{}}}
			protocol-no-response    {"protocol":"P","messages":{"m":{"request":[]}}}
			protocol-bad-response   {"protocol":"P","messages":{"m":{"request":[],"response":"Nope"}}}
			protocol-bad-errors     {"protocol":"P","messages":{"m":{"request":[],"response":"int","errors":["string"]}}}
			protocol-errors-object  {"protocol":"P","messages":{"m":{"request":[],"response":"int","errors":{}}}}
			protocol-one-way        {"protocol":"P","messages":{"m":{"request":[],"response":"int","one-way":true}}}
		`)
	}},
	{diff.Avro, "attribute-types", "Each JSON type as each attribute of a schema.", func(r *rows) {
		for attribute, template := range lines(`
			type          {@,"name":"N"}
			name          {"type":"fixed","size":1,@}
			name          [{"type":"fixed","size":1,"namespace":"x",@}]
			namespace     [{"type":"fixed","name":"F","size":1,@}]
			aliases       {"type":"fixed","name":"F","size":1,@}
			size          {"type":"fixed","name":"F",@}
			symbols       {"type":"enum","name":"E",@}
			items         {"type":"array",@}
			values        {"type":"map",@}
			fields        {"type":"record","name":"R",@}
			logicalType   {"type":"int",@}
			name          {"type":"record","name":"R","fields":[{"type":"int",@}]}
			type          {"type":"record","name":"R","fields":[{"name":"a",@}]}
			order         {"type":"record","name":"R","fields":[{"name":"a","type":"int",@}]}
		`) {
			place := len(r.cases) / strings.Count(strings.TrimSpace(oddValues)+"\n", "\n")
			for name, odd := range lines(oddValues) {
				schema := strings.Replace(template, "@", members(member(attribute, odd), `"doc":""`), 1)
				r.value(fmt.Sprintf("%d-%s.%s", place, attribute, name), avroField(schema), valueOf("\x00"))
			}
		}
		for odd := range strings.FieldsSeq(`null true 1 "" "1a" "a-b" "é" ["A"] {"toString":1}`) {
			r.schema("symbol="+odd, `{"type":"enum","name":"E","symbols":[`+odd+`,"B"]}`)
			r.schema("alias="+odd, `{"type":"enum","name":"E","symbols":["A"],"aliases":[`+odd+`]}`)
			r.schema("field="+odd, `{"type":"record","name":"R","fields":[`+odd+`]}`)
		}
		for size := range strings.FieldsSeq("-1 1.0 2147483647 2147483648") {
			r.schema("size="+size, `{"type":"fixed","name":"F","size":`+size+`}`)
		}
	}},
	{diff.Avro, "names", "Valid and invalid names, and those that mean something in JavaScript, for each kind of thing that has one.", func(r *rows) {
		for name := range strings.FieldsSeq(`_ a1 1a a-b é a.b a..b .a a. int x.int array constructor toString valueOf hasOwnProperty __proto__ x.constructor
			class default x.new null let await tap t0 t1 t00 v0 arguments Error Object undefined length`) {
			r.schema("record="+name, `[`+avroRecord(name, `"int"`)+`,"int"]`)
			r.value("record="+name+".read", avroField(avroRecord(name, `"int"`)), valueOf("\x02"))
			r.schema("error="+name, fmt.Sprintf(`{"type":"error","name":%q,"fields":[{"name":"a","type":"int"}]}`, name))
			r.schema("field="+name, fmt.Sprintf(`{"type":"record","name":"R","fields":[{"name":%q,"type":"int"}]}`, name))
			r.schema("symbol="+name, fmt.Sprintf(`{"type":"enum","name":"E","symbols":[%q]}`, name))
			r.schema("reference="+name, avroArray(`"`+name+`"`))
		}
		r.schemas(`
			impostor-alone          constructor
			impostor-in-union       ["null","toString"]
			impostor-as-type        {"type":"array","items":{"type":"constructor"}}
			impostor-method         {"type":"array","items":{"type":"valueOf"}}
			impostor-logical-type   {"type":"array","items":{"type":"int","logicalType":"constructor"}}
			throwing-logical-type   ["null",{"type":"int","logicalType":"toString"}]
			impostor-with-default   {"type":"record","name":"R","fields":[{"name":"a","type":"valueOf","default":1}]}
			request-in-union        [{"type":"request","name":"constructor","fields":[]}]
		`)
	}},
	{diff.Avro, "namespaces", "How each way of giving a namespace reaches nested types, later siblings and references.", func(r *rows) {
		const ways = `
			none     "name":"@"
			given    "name":"@","namespace":"#"
			dotted   "name":"#.@"
			both     "name":"#.@","namespace":"other"
			empty    "name":"@","namespace":""
		`
		named := func(way, name, namespace string) string {
			return strings.NewReplacer("@", name, "#", namespace).Replace(way)
		}
		for outerName, outer := range lines(ways) {
			for innerName, inner := range lines(ways) {
				record := func(last string) diff.Field {
					return avroField(`{"type":"record",` + named(outer, "R", "out") + `,"fields":[{"name":"a","type":[{"type":"fixed","size":1,` +
						named(inner, "F", "in") + `}]},{"name":"b","type":[` + last + `,"null"]}]}`)
				}
				name, payload := outerName+"."+innerName, valueOf(unhex("00 61 00 00"))
				r.value(name+".sibling", record(avroEnum), payload)
				r.value(name+".short-reference", record(`"F"`), payload)
				r.value(name+".full-reference", record(`"in.F"`), payload)
				r.value(name+".outer-reference", record(`"R"`), valueOf(unhex("00 61 00 00 62 02")))
			}
		}
		r.schema("on-an-array", `{"type":"array","namespace":"x","items":[`+avroEnum+`]}`)
	}},
	{diff.Avro, "defaults", "Fitting and unfitting defaults for a field of each type. Decoding never uses one, but a bad one fails the schema.", func(r *rows) {
		withDefault := func(schema, given string) string {
			return `{"type":"record","name":"R","fields":[{"name":"f","type":` + schema + `,"default":` + given + `}]}`
		}
		for kind, schema := range lines(`
			null      "null"
			boolean   "boolean"
			int       "int"
			long      "long"
			float     "float"
			double    "double"
			string    "string"
			bytes     "bytes"
			fixed     {"type":"fixed","name":"F","size":1}
			enum      ` + avroEnum + `
			array     ` + avroArray(`"int"`) + `
			map       ` + avroMap(`"int"`) + `
			record    ` + avroRecord("I", `"int"`) + `
			optional  ["null","string"]
			union     ["string","null"]
		`) {
			for given := range strings.FieldsSeq(`null true 1 1.5 "A" "éĀ" [1] ["A"] {} {"a":1} {"a":"A"} {"toString":1}`) {
				r.value(kind+"="+given, avroField(withDefault(schema, given)), valueOf("\x00"))
			}
		}
		for n := range strings.FieldsSeq("-0 2147483647 2147483648 -2147483649 9007199254740990 9007199254740991 -9007199254740991 9223372036854775807 9223372036854775808 1e400") {
			r.value("int="+n, avroField(withDefault(`"int"`, n)), valueOf("\x00"))
			r.value("long="+n, avroField(withDefault(`"long"`, n)), valueOf("\x00"))
		}
		for name, rest := range lines(`int "int"|1` + "\n" + `bytes "bytes"|"a"` + "\n" + `union ["int"]|1` + "\n" + `optional ["null","int"]|null` + "\nmap " + avroMap(`"bytes"`) + `|{"__proto__":"a","k":"b"}`) {
			schema, given, _ := strings.Cut(rest, "|")
			inner := strings.Replace(withDefault(schema, given), `"R"`, `"I"`, 1)
			r.schema("inner-default-of-"+name, withDefault(inner, "{}"))
			r.schema("inner-default-of-"+name+"-under-a-number", withDefault(inner, "5"))
		}
		r.schemas(`
			array-as-prototype  ` + withDefault(avroMap(avroArray(`"int"`)), `{"a":[1],"__proto__":[]}`) + `
			array-as-ancestor   ` + withDefault(avroMap(avroMap(avroArray(`"int"`))), `{"__proto__":{"__proto__":[]}}`) + `
			inherited-symbol    ` + withDefault(avroEnum, `"toString"`) + `
			of-its-own-record   ` + withDefault(`["R","null"]`, `{}`) + `
			empty-record-null   ` + withDefault(avroRecord("I"), `null`) + `
			string-has-length   ` + withDefault(`{"type":"record","name":"I","fields":[{"name":"length","type":"int"}]}`, `"abc"`) + `
			nested-union        ` + withDefault(avroArray(avroMap(`["null",`+avroEnum+`]`)), `1`))
	}},
}
