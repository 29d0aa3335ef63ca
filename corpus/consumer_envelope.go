package corpus

import (
	"fmt"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

const usualRecord = `"topic":"orders","partition":3,"offset":15,"timestamp":1750000000000,"timestampType":"CREATE_TIME"`

var envelopeTables = []Table{
	{diff.Consumer, "guard", "What counts as an event: each JSON type as the event, as its records, as a partition and as a record.", func(r *rows) {
		for name, odd := range lines(oddValues) {
			r.add("records-"+name, diff.Case{Event: "{" + member("records", odd) + "}"})
			if odd == "absent" {
				continue
			}
			r.add("event-"+name, diff.Case{Event: odd})
			r.add("partition-"+name, diff.Case{Event: `{"records":{"a-0":[{"value":"YQ=="}],"b-0":` + odd + `}}`})
			r.add("record-"+name, diff.Case{Event: `{"records":{"a-0":[{"value":"YQ=="},` + odd + `]}}`})
		}
		r.add("guard-before-null-record", diff.Case{Event: `{"records":{"a-0":[null],"b-0":1}}`})
	}},
	{diff.Consumer, "event-syntax", "The event's own JSON: spacing, escapes in names and values, and text that is not JSON.", func(r *rows) {
		whole := `{"x":[10,200,-1.5e1,true],"records":{"t-0":[{"value":"YQ==","headers":[{"h":[104,33]}]}]}}`
		for name, text := range damaged(whole) {
			if !strings.HasSuffix(name, "xor-80") {
				r.add(name, diff.Case{Event: text})
			}
		}
		spaced := strings.NewReplacer(",", " ,\r\n\t", ":", " : ", "[", "[ ", "]", " ]", "{", "{\n", "}", "\n}").Replace(whole)
		r.add("spaced", diff.Case{Event: " " + spaced + "\n"})
		r.add("trailing-text", diff.Case{Event: whole + "x"})
		r.add("byte-order-mark", diff.Case{Event: "\uFEFF" + whole})
		r.add("escaped-names", diff.Case{Event: `{"r\u0065cords":{"t-0":[{"\u0076alue":"YQ==","t\u006fpic":"\u00e9\n","h\u0065aders":[{"\u0068\ud800":[65]}]}]}}`})
		r.add("escaped-base64", diff.Case{Event: event(`"key":"\/\/8=","value":"\u0059Q\u003d\u003d"`)})
	}},
	{diff.Consumer, "flattening", "The order of records across partitions: names that are array indexes first, and repeated names.", func(r *rows) {
		for name, partitions := range lines(`
			none
			as-given             b-0 a-0 c-0
			not-numeric-order    t-10 t-9 t-1
			indexes-first        b-0 2 a-0 1
			zero                 a 0
			leading-zero         01 1 00
			negative             -1 1 -0
			fraction             1.5 1 1e3
			largest-index        a 4294967294 4294967295 4294967296
			repeated             a b a
			repeated-index       1 0 1
			proto                a __proto__ b
			inherited-names      constructor toString length
		`) {
			var groups []string
			for i, partition := range strings.Fields(partitions) {
				groups = append(groups, fmt.Sprintf(`%q:[{"offset":%d},{"offset":%d}]`, partition, 2*i, 2*i+1))
			}
			r.add(name, diff.Case{Event: `{"records":{` + strings.Join(groups, ",") + `}}`, Reads: []diff.Read{diff.ReadRecord}})
		}
		var many []string
		for i := range 40 {
			many = append(many, fmt.Sprintf(`"%s%d":[{"offset":%d}]`, []string{"", "t-"}[i%2], i*7%25, i))
		}
		r.add("forty-with-repeats", diff.Case{Event: `{"records":{` + strings.Join(many, ",") + `}}`, Reads: []diff.Read{diff.ReadRecord}})
		for name, text := range lines(`
			empty-partition         {"records":{"a":[],"b":[{"offset":1}],"c":[]}}
			records-twice           {"records":{"a":[{"offset":1}]},"records":{"b":[{"offset":2}]}}
			bad-records-replaced    {"records":1,"records":{"b":[{"offset":2}]}}
			good-records-replaced   {"records":{"b":[{"offset":2}]},"records":null}
			bad-partition-replaced  {"records":{"a":1,"a":[{"offset":2}]}}
			null-record-replaced    {"records":{"a":[null],"a":[{"offset":2}]}}
		`) {
			r.add(name, diff.Case{Event: text})
		}
	}},
	{diff.Consumer, "pass-through", "Members that the consumer does not interpret, of every type, on the event and on a record.", func(r *rows) {
		for name, odd := range lines(oddValues) {
			for field := range strings.FieldsSeq("eventSource bootstrapServers __proto__") {
				r.add("event-"+field+"-"+name, diff.Case{Event: "{" + members(member(field, odd), `"records":{"t-0":[{}]},"7":1`) + "}", Reads: []diff.Read{diff.ReadRecord}})
			}
			for field := range strings.FieldsSeq("topic partition offset timestampType originalKey valueSchemaMetadata $extra 0") {
				r.add("record-"+field+"-"+name, diff.Case{Event: event(members(usualRecord, `"key":"aw=="`, member(field, odd))), Reads: []diff.Read{diff.ReadRecord}})
			}
		}
	}},
	{diff.Consumer, "positions", "Offsets, timestamps and partitions at the edges of float64, int32 and int64.", func(r *rows) {
		for n := range strings.FieldsSeq(`0 -1 2147483647 2147483648 999999999999999 1000000000000000 9007199254740991 9007199254740992
			9007199254740993 -9007199254740993 1750000000123456789 9223372036854775807 9223372036854775808 -9223372036854775808 1e3 15.0 1e30`) {
			for field := range strings.FieldsSeq("offset timestamp partition") {
				r.add(field+"="+n, diff.Case{Event: event(members(usualRecord, member(field, n), `"value":"!","headers":[]`))})
			}
		}
	}},
	{diff.Consumer, "shared-metadata", "Records in a row whose schema metadata is the same, nearly the same, or different.", func(r *rows) {
		ids := []string{`{"schemaId":"1"}`, `{"schemaId":"1"}`, `{"schemaId":"12"}`, `1`, `12`, `null`, `{"schemaId":"1"}`}
		var records []string
		for i, id := range ids {
			records = append(records, members(member("valueSchemaMetadata", id), member("keySchemaMetadata", ids[len(ids)-1-i])))
		}
		r.add("sequence", diff.Case{Event: event(records...), Reads: []diff.Read{diff.ReadRecord}})
	}},
	{diff.Consumer, "limits", "Events and headers just inside and past a limit.", func(r *rows) {
		small := event(`"value":"YQ=="`)
		r.add("event-at-limit", diff.Case{Event: small, Limits: limit.Limits{EventBytes: len(small)}, Encoded: map[string]string{"event": "{}"}})
		r.add("event-past-limit", diff.Case{Event: small, Limits: limit.Limits{EventBytes: len(small) - 1}})
		r.add("tight-payload-limits", diff.Case{Event: event(`"headers":[{"h":[1,2,3]}]`), Limits: limit.Limits{Depth: 1, Items: 1}})
		for _, depth := range []int{limit.DefaultDepth - 1, limit.DefaultDepth} {
			r.add(fmt.Sprint("member-nested-", depth), diff.Case{Event: `{"records":{},"x":` + nestedArrays(depth) + "}"})
		}
		for _, n := range []int{8, 9} {
			r.add(fmt.Sprint("header-claims-", n), diff.Case{Event: event(fmt.Sprintf(`"headers":[{"h":{"length":%d}}]`, n)), Limits: limit.Limits{Items: 8}})
		}
	}},
}

func nestedArrays(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
