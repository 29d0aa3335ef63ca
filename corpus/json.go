package corpus

import (
	"fmt"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// jsonBothWays adds a text as a handler sees it, and as JSON.stringify prints it again.
func (r *rows) jsonBothWays(name, text string) {
	r.value(name, jsonField, valueOf(text))
	r.add(name+".printed", diff.Case{Event: event(valueOf(text)), Value: jsonField, Reads: []diff.Read{diff.ReadValue}, Printed: true})
}

var jsonTables = []Table{
	{diff.JSON, "numbers", "Numbers at the edges of float64, of int64 and of JavaScript's ways of printing them.", func(r *rows) {
		for n := range strings.FieldsSeq(`0 -0 -0.0 0e0 -0e-5 1 -1 1.0 1.50 0.1 0.30000000000000004 1e2 1E+2 1e-2 123456789012345 -12345678901234
			999999999999999 -999999999999999 9007199254740991 9007199254740992 9007199254740993 -9007199254740993 9007199254740993.0 10000000000000000
			9223372036854775807 9223372036854775808 -9223372036854775808 -9223372036854775809 18446744073709551616
			100000000000000000000 1000000000000000000000 123456789012345678901234567890 1e20 1e21 1.5e21 123456789e13 0.000001 0.0000001 1.5e-7 1e-10
			5e-324 2e-324 3e-324 2.2250738585072011e-308 1.7976931348623157e308 1.7976931348623159e308 1e400 -1e400 1e-400 -1e-400 1e99999999999
			4.35 0.1e1 1.00000000000000011102230246251565404236316680908203125 1.00000000000000011102230246251565404236316680908203126`) {
			r.jsonBothWays(n, "["+n+"]")
		}
		r.jsonBothWays("four-hundred-digits", strings.Repeat("1234567890", 40))
	}},
	{diff.JSON, "strings", "Escapes, surrogates paired and alone, and characters at each place in an eight-byte word.", func(r *rows) {
		for name, text := range lines(`
			empty                 ""
			short-escapes         "\"\\\/\b\f\n\r\t"
			nul-escape            "\u0000"
			control-escapes       "\u0001\u001f\u007f\u0080"
			hex-case              "\u00e9\u00E9"
			pair                  "\ud83d\ude00"
			lone-high             "\ud83d"
			lone-low              "\ude00"
			reversed-pair         "\ude00\ud83d"
			high-then-text        "\ud83dx"
			high-then-escape      "\ud83d\u0041"
			two-highs-then-low    "\ud83d\ud83d\ude00"
			high-then-raw-astral  "\ud83d😀"
			escaped-backslash-u   "\\ud83d\\\ude00"
			separators            "\u2028\u2029"
			markup                "<a href='x'>&</a>"
			tag-lookalike         {"$":"undefined"}
		`) {
			r.jsonBothWays(name, text)
		}
		for at := range 18 {
			for name, special := range lines(`quote \"` + "\n accent é\n control \x01\n invalid \xff") {
				r.value(fmt.Sprint(name, "-at-", at), jsonField, valueOf(`["`+strings.Repeat("a", at)+special+`bcdefghij","é"]`))
			}
		}
		for name, sample := range lines(utf8Samples) {
			r.value("bytes-"+name, jsonField, valueOf(`"`+unhex(sample)+`"`))
		}
	}},
	{diff.JSON, "objects", "Property order, repeated names, and names that mean something to JavaScript.", func(r *rows) {
		for name, text := range lines(`
			empty               {}
			order-kept          {"b":1,"a":2,"c":3}
			indexes-first       {"b":1,"10":2,"a":3,"9":4,"0":5}
			not-indexes         {"b":1,"01":2,"-1":3,"1.0":4,"+1":5,"1 ":6,"":7,"1_0":8}
			largest-index       {"a":1,"4294967295":2,"4294967294":3,"2147483648":4,"99999999999":5}
			repeated            {"a":1,"b":2,"a":3}
			repeated-escaped    {"a":1,"b":2,"\u0061":3}
			repeated-index      {"1":1,"0":2,"1":3}
			proto               {"a":1,"__proto__":{"b":2}}
			proto-twice         {"__proto__":null,"a":1,"__proto__":2}
			inherited-names     {"constructor":1,"toString":2,"length":3}
			to-json             {"toJSON":1}
			surrogate-names     {"\ud800":1,"\udc00":2,"\ufffd":3}
			dollar-names        {"$":1,"$$":2,"$ref":3}
			buffer-lookalike    {"type":"Buffer","data":[1]}
			nested              {"z":{"2":[],"1":{}},"y":[{"b":null,"a":true},[false]]}
		`) {
			r.jsonBothWays(name, text)
		}
		// Node 24 takes the later names for the first, unless the worker mends it.
		r.value("escaped-names-after-backslash", jsonField, valueOf(`{"first":0,"\\":0}`), valueOf(`{"first":0,"\n":0}`),
			valueOf(`{"first":[{"__proto__":-0,"\"":"]\\"}],"\u0031" :1e2,"first":{"1":[],"0":null}}`), valueOf(`[{"first":0,"\u0061":0},true]`))
		for _, size := range []int{31, 32, 33, 34, 200} {
			var list []string
			for i := range size {
				list = append(list, fmt.Sprintf(`"%s%d":%d`, []string{"k", "", "k"}[i%3], (size-i)*7%(size-4), i))
			}
			r.value(fmt.Sprint(size, "-members"), jsonField, valueOf("{"+strings.Join(list, ",")+"}"))
		}
	}},
	{diff.JSON, "fallback", "Text that is nearly JSON, which comes back as text with a diagnostic; and a valid document with each byte damaged.", func(r *rows) {
		for text := range strings.FieldsSeq(`true false null tru True nul nulll undefined NaN Infinity -Infinity - +1 01 -01 1. .5 1e 1e+ 0x10 1_000 1n
			'a' "a "\x41" "\u12" "\u12g4" "\u+123" "\u1_23" "\" "\'" [ ] [1,] [,1] [1,,2] [1} {a:1} {"a"} {"a":} {"a":1,} {,} {1:2} {"a":1}{"a":2} /**/1 1// [12,13,] [012,1]`) {
			r.value(text, jsonField, members(usualRecord, valueOf(text)))
		}
		for _, space := range []string{"", " ", "\t\r\n", "\f", "\v", "\x00", "\u00a0", "\u2028", "\uFEFF", "\uFEFF\uFEFF"} {
			r.value(fmt.Sprintf("only-%x", space), jsonField, valueOf(space))
			r.value(fmt.Sprintf("before-%x", space), jsonField, valueOf(space+"[1]"))
			r.value(fmt.Sprintf("after-%x", space), jsonField, valueOf("[1]"+space+" "))
		}
		for name, text := range damaged(`{"a":[10,-2.5e+1,null],"b\n":"\u00e9"}`) {
			r.value(name, jsonField, valueOf(text))
		}
	}},
	{diff.JSON, "frames", "JSON and other bytes behind whole and broken registry frames, with and without a schema id.", func(r *rows) {
		for body, text := range lines("object {\"id\":7}\n not-json {\"id\":\n bom \uFEFF[1]") {
			for name, payload := range frames(text) {
				for metadata, given := range lines("none absent\n format-only {\"dataFormat\":\"JSON\"}\n id {\"schemaId\":\"7\"}") {
					r.value(body+"."+name+"."+metadata, jsonField, members(valueOf(payload), member("valueSchemaMetadata", given)))
				}
			}
		}
		r.value("big-endian-long", jsonField, valueOf(unhex("00 00 00 00 00 00 00 07")))
	}},
	{diff.JSON, "limits", "Nesting, items and inflated size at and past their limits: an error, never the text fallback.", func(r *rows) {
		for _, depth := range []int{limit.DefaultDepth, limit.DefaultDepth + 1} {
			objects := strings.Repeat(`{"":`, depth) + "1" + strings.Repeat("}", depth)
			r.bounded(fmt.Sprint("arrays-", depth), jsonField, limit.Limits{}, valueOf(nestedArrays(depth)), depth == limit.DefaultDepth, nestedArrays(depth))
			r.bounded(fmt.Sprint("objects-", depth), jsonField, limit.Limits{}, valueOf(objects), depth == limit.DefaultDepth, objects)
			r.value(fmt.Sprint("unclosed-", depth), jsonField, valueOf(strings.Repeat("[", depth)))
		}
		for _, most := range []int{6, 7} {
			const items, bytes = `[[1,2],{"a":3,"b":4},5]`, "[1,2,3]"
			r.bounded(fmt.Sprint("seven-items-limit-", most), jsonField, limit.Limits{Items: most}, valueOf(items), most == 7, items)
			r.bounded(fmt.Sprint("seven-bytes-limit-", most), jsonField, limit.Limits{InflatedBytes: most}, valueOf(glueHeader(5)+zlibStored(bytes)), most == 7, bytes)
		}
	}},
}
