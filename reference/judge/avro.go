package judge

import (
	"bytes"
	"math"
	"strconv"

	"github.com/hamba/avro/v2"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// avroOpinion trusts hamba's reader only as far as its writer gives the same
// bytes back: by itself it takes truncated input for zeros.
func avroOpinion(dst []byte, schemaText string, payload []byte) ([]byte, error) {
	schema, err := avroSchema(schemaText)
	if err != nil {
		return nil, errNoOpinion
	}
	w := avroWalk{in: avro.NewReader(nil, 0).Reset(payload), out: avro.NewWriter(nil, len(payload)), size: int64(len(payload))}
	w.items = 16*w.size + 1024
	datum := w.append(dst, schema, 0)
	if w.failed() || !bytes.Equal(w.out.Buffer(), payload) {
		return nil, errNoOpinion
	}
	return datum, nil
}

type avroWalk struct {
	in          *avro.Reader
	out         *avro.Writer
	size, items int64
	invalid     bool
}

func (w *avroWalk) failed() bool { return w.invalid || w.in.Error != nil }

// long reads a number that must lie in [low, high].
func (w *avroWalk) long(low, high int64) int64 {
	n := w.in.ReadLong()
	if w.out.WriteLong(n); n < low || n > high {
		w.invalid = true
		return 0
	}
	return n
}

func (w *avroWalk) bytes(n int64) []byte {
	if w.invalid = w.invalid || n > w.size; w.invalid || n == 0 {
		return nil
	}
	b := make([]byte, n)
	w.in.Read(b)
	_, _ = w.out.Write(b) // to memory
	return b
}

func (w *avroWalk) string() string { return text(w.bytes(w.long(0, w.size))) }

func (w *avroWalk) append(dst []byte, schema avro.Schema, depth int) []byte {
	if w.items--; w.items < 0 || depth > 2*limit.DefaultDepth {
		w.invalid = true
	}
	if w.failed() {
		return dst
	}
	switch s := schema.(type) {
	case *avro.RefSchema:
		return w.append(dst, s.Schema(), depth)
	case *avro.RecordSchema:
		dst = append(dst, '{')
		for _, field := range s.Fields() {
			dst = append(w.append(diff.AppendName(dst, field.Name()), field.Type(), depth+1), ',')
		}
		return diff.Close(dst, '}')
	case *avro.EnumSchema:
		return diff.AppendText(dst, s.Symbols()[w.long(0, int64(len(s.Symbols())-1))])
	case *avro.FixedSchema:
		return diff.AppendBytes(dst, w.bytes(int64(s.Size())))
	case *avro.UnionSchema:
		return w.appendUnion(dst, s.Types(), depth)
	case *avro.ArraySchema:
		dst = append(dst, '[')
		w.blocks(func() { dst = append(w.append(dst, s.Items(), depth+1), ',') })
		return diff.Close(dst, ']')
	case *avro.MapSchema:
		members := object{}
		w.blocks(func() {
			key := w.string()
			members[key] = w.append(nil, s.Values(), depth+1)
		})
		return members.appendTo(dst)
	}
	return w.appendPrimitive(dst, schema.Type())
}

func (w *avroWalk) appendUnion(dst []byte, branches []avro.Schema, depth int) []byte {
	if len(branches) == 0 {
		w.invalid = true
		return dst
	}
	branch := branches[w.long(0, int64(len(branches)-1))]
	if ref, ok := branch.(*avro.RefSchema); ok {
		branch = ref.Schema()
	}
	name := string(branch.Type())
	if named, ok := branch.(avro.NamedSchema); ok {
		name = named.FullName()
	} else if branch.Type() == avro.Null {
		return append(dst, "null"...)
	}
	return append(w.append(diff.AppendName(append(dst, '{'), name), branch, depth+1), '}')
}

func (w *avroWalk) blocks(item func()) {
	for !w.failed() {
		count := w.long(-w.items, w.items)
		if count == 0 {
			return
		}
		if count < 0 {
			count = -count
			w.long(0, w.size)
		}
		for ; count > 0 && !w.failed(); count-- {
			item()
		}
	}
}

func (w *avroWalk) appendPrimitive(dst []byte, kind avro.Type) []byte {
	switch kind {
	case avro.Boolean:
		b := w.in.ReadBool()
		w.out.WriteBool(b)
		return strconv.AppendBool(dst, b)
	case avro.Int:
		return strconv.AppendInt(dst, w.long(math.MinInt32, math.MaxInt32), 10)
	case avro.Long:
		return strconv.AppendInt(dst, w.long(math.MinInt64, math.MaxInt64), 10)
	case avro.Float:
		f := w.in.ReadFloat()
		w.out.WriteFloat(f)
		return diff.AppendFloat(dst, float64(f))
	case avro.Double:
		f := w.in.ReadDouble()
		w.out.WriteDouble(f)
		return diff.AppendFloat(dst, f)
	case avro.Bytes:
		return diff.AppendBytes(dst, w.bytes(w.long(0, w.size)))
	case avro.String:
		return diff.AppendText(dst, w.string())
	default:
		return append(dst, "null"...)
	}
}
