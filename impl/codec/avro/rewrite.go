package avro

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/kafkaparity/kafkaparity/impl/value"
)

// rewrite appends the usual encoding of what a [decoder] has read as an n.
func rewrite(dst []byte, n *node, v value.Value) []byte {
	switch n.kind {
	case kindBoolean:
		if yes, _ := v.Bool(); yes {
			return append(dst, 1)
		}
		return append(dst, 0)
	case kindInt, kindLong:
		number, _ := v.Int64()
		return binary.AppendVarint(dst, number)
	case kindFloat:
		f, _ := v.Float64()
		return binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(f)))
	case kindDouble:
		f, _ := v.Float64()
		return binary.LittleEndian.AppendUint64(dst, math.Float64bits(f))
	case kindString:
		return appendSized(dst, textOf(v))
	case kindBytes:
		b, _ := v.Bytes()
		return appendSized(dst, b)
	case kindFixed:
		b, _ := v.Bytes()
		return append(dst, b...)
	case kindEnum:
		return appendInt(dst, slices.IndexFunc(n.symbols, func(symbol value.Value) bool { return textOf(symbol) == textOf(v) }))
	case kindUnion:
		chosen := value.Member{Name: "null"}
		if !v.IsNullish() {
			chosen = v.Members()[0]
		}
		i := slices.IndexFunc(n.branches, func(branch *node) bool { return branch.branchName() == chosen.Name })
		return rewrite(appendInt(dst, i), n.branches[i], chosen.Value)
	case kindRecord:
		for i, member := range v.Members() {
			dst = rewrite(dst, n.fields[i].node, member.Value)
		}
	case kindArray, kindMap:
		if count := len(v.Items()) + len(v.Members()); count > 0 {
			dst = appendInt(dst, count)
		}
		for _, item := range v.Items() {
			dst = rewrite(dst, n.element, item)
		}
		for _, member := range v.Members() {
			dst = rewrite(appendSized(dst, member.Name), n.element, member.Value)
		}
		return appendInt(dst, 0)
	default:
	}
	return dst
}

func appendInt(dst []byte, n int) []byte { return binary.AppendVarint(dst, int64(n)) }

func appendSized[T string | []byte](dst []byte, b T) []byte {
	return append(appendInt(dst, len(b)), b...)
}

func textOf(v value.Value) string {
	text, _ := v.Text()
	return text
}
