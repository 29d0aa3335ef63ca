package gen

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// An avroWriter encodes a value, and notes what it has encoded.
type avroWriter struct {
	*Source
	wire, datum []byte
	// cut, if set, stands in for the payload: it ends inside one of its varints.
	cut []byte
	// malformed is set once the payload breaks the specification, and unsure once
	// the datum may not be what the payload says.
	malformed, unsure     bool
	depth, deepest, items int
}

// avroPayload returns a payload for t, and what reading it must give, if that is known.
func (s *Source) avroPayload(t *shape.AvroType, limits limit.Limits) (payload []byte, encoded string) {
	w := avroWriter{Source: s}
	if w.value(t); w.cut != nil {
		return w.cut, ""
	}
	if s.flawOdds > 0 && !w.malformed && !w.unsure {
		// No encoding begins with another, so a shorter or longer one is malformed.
		switch choice := s.Intn(4); {
		case choice == 0 && len(w.wire) > 0:
			return w.wire[:s.place(len(w.wire)-1)], diff.Malformed
		case choice == 1:
			return append(w.wire, s.binary(s.between(1, 2))...), diff.Malformed
		}
		return s.damage(w.wire), ""
	}
	switch limits = limits.OrDefaults(); {
	case w.malformed || w.deepest > limits.Depth && !w.unsure || w.items > limits.Items && !w.unsure:
		return w.wire, diff.Malformed
	case w.unsure:
		return w.wire, ""
	}
	return w.wire, string(w.datum)
}

// broke notes a flaw. One that follows something unsure may never be read as such.
func (w *avroWriter) broke() { w.malformed = w.malformed || !w.unsure }

func (w *avroWriter) long(n int64) {
	if w.flaw() && w.OneIn(8) {
		w.cut = w.endingInVarint(w.wire)
	}
	if w.flaw() && w.OneIn(4) {
		w.wire = w.appendBrokenVarint(w.wire)
		w.broke()
		return
	}
	w.wire = w.appendVarint(w.wire, zigzag(n), binary.MaxVarintLen64)
}

// index writes a choice among n.
func (w *avroWriter) index(i, n int) {
	if w.flaw() {
		i = pick(w.Source, n, -1, n+1, n+int(w.magnitude(40)), -1-int(w.magnitude(40)))
		w.broke()
	}
	w.long(int64(i))
}

func (w *avroWriter) sized(b []byte) {
	size := int64(len(b))
	if w.flaw() {
		if size = pick(w.Source, -1, -2, -int64(len(w.wire))-int64(w.Intn(3)), size+1, size-1, w.integer(64)); size < 0 {
			w.broke()
		}
		w.unsure = true
	}
	w.long(size)
	w.wire = append(w.wire, b...)
}

func (w *avroWriter) value(t *shape.AvroType) {
	switch t.Kind {
	case "null":
		w.datum = append(w.datum, "null"...)
	case "boolean":
		b := w.Intn(2)
		if w.datum = strconv.AppendBool(w.datum, b == 1); w.flaw() {
			b = pick(w.Source, 2, 3, 0x80, 0xFF)
			w.broke()
		}
		w.wire = append(w.wire, byte(b))
	case "int", "long":
		w.number(t.Kind)
	case "float":
		bits := w.float32Bits()
		w.wire, w.datum = binary.LittleEndian.AppendUint32(w.wire, bits), diff.AppendFloat(w.datum, float64(math.Float32frombits(bits)))
	case "double":
		f := w.float()
		w.wire, w.datum = binary.LittleEndian.AppendUint64(w.wire, math.Float64bits(f)), diff.AppendFloat(w.datum, f)
	case "string":
		text := w.text(true)
		w.sized(text)
		w.datum, w.unsure = diff.AppendText(w.datum, string(text)), w.unsure || !utf8.Valid(text)
	case "bytes":
		b := w.binary(w.length())
		w.sized(b)
		w.datum = diff.AppendBytes(w.datum, b)
	case "fixed":
		b := w.binary(min(max(t.Size, 0), 1<<16))
		w.wire, w.datum = append(w.wire, b...), diff.AppendBytes(w.datum, b)
	case "enum":
		w.enum(t)
	case "union":
		w.union(t)
	case "record", "array", "map":
		w.nested(t)
	default:
		w.unsure = true
	}
}

func (w *avroWriter) number(kind string) {
	n := w.integer(32)
	if kind == "long" {
		// Mostly within avro-js's reach, since one long past it fails the whole record.
		n = w.integer(pick(w.Source, 52, 52, 52, 52, 52, 52, 54, 64))
	} else if w.flaw() {
		n = pick(w.Source, math.MaxInt32+1, math.MinInt32-1, w.integer(64))
		if n != int64(int32(n)) {
			w.broke()
		}
	}
	w.long(n)
	w.datum = strconv.AppendInt(w.datum, n, 10)
}

func (w *avroWriter) enum(t *shape.AvroType) {
	if len(t.Labels) == 0 {
		w.unsure = true
		return
	}
	i := min(w.place(len(t.Labels)), len(t.Labels)-1)
	w.index(i, len(t.Labels))
	w.datum = diff.AppendText(w.datum, t.Labels[i])
}

func (w *avroWriter) union(t *shape.AvroType) {
	if len(t.Parts) == 0 {
		w.unsure = true
		return
	}
	i := w.Intn(len(t.Parts))
	if t.Parts[i].Kind == "record" {
		if w.left--; w.left < 0 {
			i = max(slices.IndexFunc(t.Parts, func(branch *shape.AvroType) bool { return branch.Kind != "record" }), 0)
		}
	}
	w.index(i, len(t.Parts))
	if t.Parts[i].Kind == "null" {
		w.value(t.Parts[i])
		return
	}
	w.datum = diff.AppendName(append(w.datum, '{'), t.Parts[i].Name)
	w.value(t.Parts[i])
	w.datum = append(w.datum, '}')
}

func (w *avroWriter) nested(t *shape.AvroType) {
	// A damaged schema can have no finite value.
	const endless = 2000
	if w.depth++; w.depth > endless || w.items > 10*endless {
		w.unsure = true
		w.depth--
		return
	}
	w.deepest = max(w.deepest, w.depth)
	switch t.Kind {
	case "record":
		w.datum, w.items = append(w.datum, '{'), w.items+len(t.Parts)
		for i, field := range t.Parts {
			w.datum = diff.AppendName(w.datum, t.Labels[i])
			w.value(field)
			w.datum = append(w.datum, ',')
		}
		w.datum = diff.Close(w.datum, '}')
	case "array":
		w.datum = append(w.datum, '[')
		w.blocks(func() { w.value(t.Parts[0]) })
		w.datum = diff.Close(w.datum, ']')
	default:
		w.datum = append(w.datum, '{')
		var keys []string
		w.blocks(func() {
			key := w.key()
			w.unsure, keys = w.unsure || slices.Contains(keys, key), append(keys, key)
			w.sized([]byte(key))
			w.datum = diff.AppendName(w.datum, key)
			w.value(t.Parts[0])
		})
		w.datum = diff.Close(w.datum, '}')
	}
	w.depth--
}

// blocks writes items in one block or several, each with or without its size.
func (w *avroWriter) blocks(item func()) {
	for left := w.count(); left > 0; {
		n := pick(w.Source, left, left, w.between(1, left))
		left, w.items = left-n, w.items+n
		before := w.wire
		sized := w.OneIn(4)
		if sized {
			w.wire = nil
		} else {
			w.long(int64(n))
		}
		for range n {
			item()
			w.datum = append(w.datum, ',')
		}
		if sized {
			body := w.wire
			w.wire = w.appendVarint(w.appendVarint(before, zigzag(int64(-n)), 10), zigzag(int64(len(body))), 10)
			w.wire = append(w.wire, body...)
		}
	}
	w.long(0)
}
