package corpus

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/adler32"
	"iter"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// rows gathers one table's cases.
type rows struct {
	table Table
	cases []*diff.Case
}

func (r *rows) add(name string, c diff.Case) {
	c.Name, c.Suite = fmt.Sprintf("%s/%s/%s", r.table.Suite, r.table.Name, name), r.table.Suite
	r.cases = append(r.cases, &c)
}

// value adds a case that reads the values of records with those members.
func (r *rows) value(name string, field diff.Field, records ...string) {
	r.add(name, diff.Case{Event: event(records...), Value: field, Reads: []diff.Read{diff.ReadValue}})
}

// bounded adds a value that must be read whole if it is within the limits, and refused if not.
// Without that, the limit's ledger entry would explain a refusal that came too soon.
func (r *rows) bounded(name string, field diff.Field, limits limit.Limits, record string, within bool, datum string) {
	if !within {
		datum = diff.Malformed
	}
	r.add(name, diff.Case{Event: event(record), Value: field, Reads: []diff.Read{diff.ReadValue}, Limits: limits, Encoded: map[string]string{diff.At(0, diff.ReadValue): datum}})
}

// event wraps records, each given as its members' JSON text.
func event(records ...string) string {
	return `{"records":{"t-0":[{` + strings.Join(records, "},{") + `}]}}`
}

// members joins those that are not empty.
func members(list ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(list), func(m string) bool { return m == "" }), ",")
}

// member returns "name":text, or nothing for the text "absent".
func member(name, text string) string {
	if text == "absent" {
		return ""
	}
	return `"` + name + `":` + text
}

// valueOf returns a record's value member.
func valueOf(payload string) string { return member("value", encoded(payload)) }

func encoded(payload string) string {
	return `"` + base64.StdEncoding.EncodeToString([]byte(payload)) + `"`
}

// unhex reads bytes written in hex, with any spacing.
func unhex(text string) string {
	b, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		panic(fmt.Sprintf("%q: %v", text, err))
	}
	return string(b)
}

// lines yields the rows of a table written as text: a name, white space, and the rest.
func lines(table string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(table) {
			name, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
			if name != "" && !yield(name, strings.TrimSpace(rest)) {
				return
			}
		}
	}
}

func varint(n uint64) string { return string(binary.AppendUvarint(nil, n)) }

func zigzag(n int64) string { return string(binary.AppendVarint(nil, n)) }

// damaged yields a payload cut at each length, and with each byte changed in three ways.
func damaged(payload string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i := range len(payload) {
			if !yield(fmt.Sprint("cut-at-", i), payload[:i]) {
				return
			}
			for _, mask := range []byte{0x01, 0x04, 0x80} {
				changed := []byte(payload)
				if changed[i] ^= mask; !yield(fmt.Sprintf("byte-%d-xor-%02x", i, mask), string(changed)) {
					return
				}
			}
		}
	}
}

const (
	glueID          = "0f6c1e52-7a3b-4c1d-9e8f-2b4a6c8d0e1f"
	confluentHeader = "\x00\x00\x00\x00\x07"
)

func glueHeader(compression byte) string {
	return string([]byte{3, compression}) + unhex(strings.ReplaceAll(glueID, "-", ""))
}

// zlibStored writes a zlib stream by hand, so that the cases do not change with Go's compressor.
func zlibStored(body string) string {
	var out bytes.Buffer
	out.WriteString("\x78\x01\x01")
	out.Write(binary.LittleEndian.AppendUint16(nil, uint16(len(body))))
	out.Write(binary.LittleEndian.AppendUint16(nil, ^uint16(len(body))))
	out.WriteString(body)
	out.Write(binary.BigEndian.AppendUint32(nil, adler32.Checksum([]byte(body))))
	return out.String()
}

// frames yields body behind each registry header, whole and broken.
func frames(body string) iter.Seq2[string, string] {
	compressed := zlibStored(body)
	all := [][2]string{
		{"bare", body},
		{"confluent", confluentHeader + body},
		{"confluent-header-only", confluentHeader},
		{"confluent-short-header", confluentHeader[:4]},
		{"confluent-twice", confluentHeader + confluentHeader + body},
		{"glue", glueHeader(0) + body},
		{"glue-header-only", glueHeader(0)},
		{"glue-short-header", glueHeader(0)[:17]},
		{"glue-zlib", glueHeader(5) + compressed},
		{"glue-zlib-cut", glueHeader(5) + compressed[:len(compressed)-1]},
		{"glue-zlib-trailing", glueHeader(5) + compressed + "\x00"},
		{"glue-zlib-not-compressed", glueHeader(5) + body},
		{"glue-unknown-compression", glueHeader(1) + body},
	}
	return func(yield func(string, string) bool) {
		for _, f := range all {
			if !yield(f[0], f[1]) {
				return
			}
		}
	}
}

// oddValues are JSON values of every type, for places that expect one type.
const oddValues = `
	absent          absent
	null            null
	true            true
	false           false
	zero            0
	minus-zero      -0
	number          12
	fraction        1.5
	empty-string    ""
	string          "abc"
	astral-string   "a😀"
	empty-array     []
	numbers         [8,7]
	four-numbers    [1,2,3,4]
	strings         ["a"]
	nested-array    [[null]]
	empty-object    {}
	object          {"a":1}
	no-to-string    {"toString":1}
	array-like      {"length":2,"0":8,"1":7}
	length-four     {"length":4}
	length-text     {"length":"12"}
	length-throws   {"length":{"toString":0}}
	buffer-json     {"type":"Buffer","data":[8,7]}
`

// utf8Samples are the edges of UTF-8, in hex.
const utf8Samples = `
	empty
	ascii                 61 62 63
	nul                   00
	controls              01 08 09 0a 0c 0d 1f 7f
	quote-and-backslash   22 5c 2f
	two-bytes-lowest      c2 80
	two-bytes-highest     df bf
	three-bytes-lowest    e0 a0 80
	before-surrogates     ed 9f bf
	after-surrogates      ee 80 80
	line-separators       e2 80 a8 e2 80 a9
	replacement           ef bf bd
	noncharacter          ef bf bf
	four-bytes-lowest     f0 90 80 80
	four-bytes-highest    f4 8f bf bf
	bom                   ef bb bf
	bom-then-text         ef bb bf 61
	two-boms              ef bb bf ef bb bf 61
	bom-inside            61 ef bb bf
	cut-bom               ef bb
	utf16-bom             ff fe 61 00
	lone-continuation     80
	continuations         80 bf 80 61
	overlong-two          c0 80
	overlong-c1           c1 bf
	overlong-three        e0 80 80
	overlong-three-edge   e0 9f bf
	overlong-four         f0 8f bf bf
	high-surrogate        ed a0 80
	surrogate-pair        ed a0 bd ed b8 80
	past-unicode          f4 90 80 80
	lead-f5               f5 80 80 80
	five-bytes            f8 88 80 80 80
	cut-two               c3
	cut-three             e2 82
	cut-four              f0 9f 98
	cut-then-ascii        e2 82 61
	cut-then-lead         f0 9f e2 82 ac
	cut-four-then-ascii   f0 9f 98 61
	latin1                63 61 66 e9
	invalid-after-eight   61 62 63 64 65 66 67 68 ff 69
`
