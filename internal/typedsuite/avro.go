package typedsuite

import (
	"cmp"
	"encoding/hex"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/gen"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
)

const (
	addedField = `{"name":"added_later","type":{"type":"array","items":"long"},"default":[7]}`
	addedValue = "[7]"
)

// evolve returns a later version of a record's schema. It gains a field, loses
// every third that defines no name, and has its ints and floats widened.
func evolve(schema string) string {
	root, _ := diff.ParseTree(schema)
	if !root.Get("fields").IsArray() {
		return schema
	}
	fields := []string{addedField}
	for i, field := range root.Get("fields").Children {
		written := field.Get("type").Text
		if i%3 == 1 && !strings.Contains(written, `"name"`) {
			continue
		}
		wider := map[string]string{`"int"`: `"long"`, `"float"`: `"double"`}[written]
		fields = append(fields, `{"name":`+field.Get("name").Text+`,"type":`+cmp.Or(wider, written)+"}")
	}
	return shape.Replace(schema, root.Get("fields"), "["+strings.Join(fields, ",")+"]")
}

func avroProjection(field diff.Field) projection {
	schema := field.Schema
	if field.Message == gen.IntoEvolved {
		schema = evolve(schema)
	}
	root := shape.ParseAvro(schema)
	return func(dynamic diff.Tree, _ string) (string, bool) { return projectAvro(dynamic, root) }
}

// projectAvro follows the reader's schema.
func projectAvro(dynamic diff.Tree, t *shape.AvroType) (string, bool) {
	switch {
	case dynamic.Text == "":
		return addedValue, true
	case dynamic.Text == "null":
	case t.Kind == "union":
		branch := dynamic.Children[0]
		return projectAvro(branch, t.Parts[slices.IndexFunc(t.Parts, func(b *shape.AvroType) bool { return b.Name == branch.Name })])
	case t.Kind == "array" || t.Kind == "map":
		return projectAll(dynamic, func(child diff.Tree) (string, bool) { return projectAvro(child, t.Parts[0]) })
	case t.Kind == "record":
		members, fits := object{}, true
		for i, label := range t.Labels {
			var ok bool
			members[label], ok = projectAvro(dynamic.Get(label), t.Parts[i])
			fits = fits && ok
		}
		return members.datum(), fits
	default:
		return projectLogical(dynamic, logicalType(t))
	}
	return "null", true
}

// mostDecimalBytes is a limit that docs/limits.md states.
const mostDecimalBytes = 32 << 10

// projectLogical follows the specification, in numbers that cannot overflow.
func projectLogical(dynamic diff.Tree, logical string) (string, bool) {
	nanoseconds := map[string]int64{"date": 86400e9, "timestamp-millis": 1e6, "timestamp-nanos": 1, "time-millis": 1e6, "time-micros": 1e3}[logical]
	switch n := new(big.Int); {
	case logical == "decimal":
		tag, _ := dynamic.Get("$").Unquoted()
		b, _ := hex.DecodeString(strings.TrimPrefix(tag, "bytes "))
		if n.SetBytes(b); len(b) > 0 && b[0] >= 0x80 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(b))))
		}
		// The limit is on the number, however it was padded. Generated decimals have no scale.
		text := strconv.Quote(n.String())
		if n.Sign() < 0 {
			n.Not(n)
		}
		return text, n.BitLen() < 8*mostDecimalBytes // one bit is the sign's
	case nanoseconds > 0:
		n.SetString(dynamic.Text, 10)
		if n.Mul(n, big.NewInt(nanoseconds)); strings.HasPrefix(logical, "time-") {
			return n.String(), n.IsInt64()
		}
		seconds, rest := n.DivMod(n, big.NewInt(1e9), new(big.Int))
		return string(appendTime(nil, seconds.Int64(), rest.Int64())), true
	}
	return dynamic.Text, true
}
