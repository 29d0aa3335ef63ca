package shrink

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
)

// An avroValue is where one value lies in a payload.
type avroValue struct {
	*shape.AvroType
	span
	// inner holds a record's fields, a collection's items, a union's value or a string's content.
	inner  []span
	branch int
}

type span struct{ start, end int }

type avroWalker struct {
	payload []byte
	pos     int
	values  []avroValue
}

// walkAvro finds a payload's values, the smallest types first. Where it is
// malformed, the values under way run to its end.
func walkAvro(schema string, payload []byte) []avroValue {
	w := avroWalker{payload: payload}
	w.value(shape.ParseAvro(schema), 0)
	slices.SortStableFunc(w.values, func(a, b avroValue) int { return cmp.Compare(len(a.Source.Text), len(b.Source.Text)) })
	return w.values
}

func (w *avroWalker) skip(n int64) {
	if left := int64(len(w.payload) - w.pos); n < 0 || n > left {
		n = left
	}
	w.pos += int(n)
}

func (w *avroWalker) long() int64 {
	n, _ := binary.Varint(w.payload[w.pos:])
	for w.pos < len(w.payload) && w.payload[w.pos] >= 0x80 {
		w.pos++
	}
	w.skip(1)
	return n
}

func (w *avroWalker) value(t *shape.AvroType, depth int) span {
	const deepest, most = 200, 5000
	v := avroValue{AvroType: t, start: w.pos}
	switch t.Kind {
	case "null":
	case "boolean":
		w.skip(1)
	case "float":
		w.skip(4)
	case "double":
		w.skip(8)
	case "fixed":
		w.skip(int64(t.Size))
	case "bytes", "string":
		size := w.long()
		start := w.pos
		w.skip(size)
		v.inner = []span{{start, w.pos}}
	case "union":
		if v.branch = int(w.long()); v.branch >= 0 && v.branch < len(t.Parts) && depth < deepest {
			v.inner = []span{w.value(t.Parts[v.branch], depth+1)}
		}
	case "record":
		for i := 0; i < len(t.Parts) && depth < deepest && len(w.values) < most; i++ {
			v.inner = append(v.inner, w.value(t.Parts[i], depth+1))
		}
	case "array", "map":
		for n := w.long(); n != 0; n = w.long() {
			if n < 0 {
				n = -n
				w.long()
			}
			for ; n > 0 && depth < deepest && len(w.values) < most; n-- {
				start := w.pos
				if t.Kind == "map" {
					w.skip(w.long())
				}
				v.inner = append(v.inner, span{start, w.value(t.Parts[0], depth+1).end})
			}
		}
	default:
		w.long()
	}
	v.end = w.pos
	w.values = append(w.values, v)
	return v.span
}

// simplerAvro changes a schema and its payload together.
func simplerAvro(c *diff.Case) iter.Seq[*diff.Case] {
	return func(yield func(*diff.Case) bool) {
		for _, s := range slots(c) {
			if s.field().Type != "avro" {
				continue
			}
			values := walkAvro(s.field().Schema, s.payload)
			seen := map[*shape.AvroType]bool{}
			for _, v := range slices.Backward(values) {
				if !seen[v.AvroType] && !s.simplerType(v, values, yield) {
					return
				}
				seen[v.AvroType] = true
			}
			for _, v := range slices.Backward(values) {
				replace := func(b []byte) bool { return yield(s.with(slices.Concat(s.payload[:v.start], b, s.payload[v.end:]))) }
				if !simplerAvroValue(v, s.payload, replace) {
					return
				}
			}
		}
	}
}

// simplerType drops fields from a record, or all but one branch from a union, in each value of that type.
func (s slot) simplerType(v avroValue, values []avroValue, yield func(*diff.Case) bool) bool {
	offer := func(schema string, cut func(avroValue) span) bool {
		gone := make([]bool, len(s.payload))
		for _, other := range values {
			if other.AvroType == v.AvroType && len(other.inner) == len(v.inner) {
				for i := cut(other).start; i < cut(other).end; i++ {
					gone[i] = true
				}
			}
		}
		var payload []byte
		for i, b := range s.payload {
			if !gone[i] {
				payload = append(payload, b)
			}
		}
		candidate := s.with(payload)
		candidate.Field(s.read).Schema = schema
		return yield(candidate)
	}
	schema := s.field().Schema
	if v.Kind == "union" && len(v.inner) == 1 {
		return offer(shape.Replace(schema, v.Source, v.Source.Children[v.branch].Text), func(u avroValue) span { return span{u.start, u.inner[0].start} })
	}
	for from, to := range gaps(len(v.inner)) {
		cut := func(r avroValue) span { return span{r.inner[from].start, r.inner[to-1].end} }
		if v.Kind == "record" && !offer(shape.Without(schema, v.Source.Get("fields"), from, to), cut) {
			return false
		}
	}
	return true
}

func simplerAvroValue(v avroValue, payload []byte, replace func([]byte) bool) bool {
	switch v.Kind {
	case "int", "long", "enum":
		return smallerVarint(payload[v.start:v.end], replace)
	case "bytes", "string":
		return simplerBytes(payload[v.inner[0].start:v.inner[0].end], func(b []byte) bool {
			return replace(append(binary.AppendVarint(nil, int64(len(b))), b...))
		})
	case "array", "map":
		for from, to := range gaps(len(v.inner)) {
			kept := without(v.inner, from, to)
			block := binary.AppendVarint(nil, int64(len(kept)))
			for _, item := range kept {
				block = append(block, payload[item.start:item.end]...)
			}
			if len(kept) > 0 {
				block = append(block, 0)
			}
			if !replace(block) {
				return false
			}
		}
	}
	return true
}
