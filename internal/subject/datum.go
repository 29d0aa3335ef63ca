package subject

import (
	"fmt"
	"math"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

func (s *session) datum(v value.Value) diff.Datum {
	s.scratch = appendDatum(s.scratch[:0], v)
	return diff.Datum(s.scratch)
}

func appendDatum(dst []byte, v value.Value) []byte {
	switch v.Kind() {
	case value.KindUndefined:
		return append(dst, diff.Undefined...)
	case value.KindNumber:
		checkAccessors(v)
		// What JSON cannot say is tagged. Other numbers go through the
		// implementation's own printing, which is under test too.
		start := len(dst)
		if dst = v.AppendJSON(dst); dst[start] == 'n' || isNegativeZero(v) {
			f, _ := v.Float64()
			return diff.AppendFloat(dst[:start], f)
		}
		return dst
	case value.KindString:
		text, _ := v.Text()
		return diff.AppendText(dst, text)
	case value.KindBytes:
		b, _ := v.Bytes()
		return diff.AppendBytes(dst, b)
	case value.KindArray:
		dst = append(dst, '[')
		for _, item := range v.Items() {
			dst = append(appendDatum(dst, item), ',')
		}
		return diff.Close(dst, ']')
	case value.KindObject:
		dst = append(dst, '{')
		for _, m := range v.Members() {
			dst = append(appendDatum(diff.AppendName(dst, m.Name), m.Value), ',')
		}
		return diff.Close(dst, '}')
	default:
		return v.AppendJSON(dst)
	}
}

// checkAccessors holds Int64 to Float64. Users read numbers with them, and printing uses neither.
func checkAccessors(number value.Value) {
	f, _ := number.Float64()
	n, whole := number.Int64()
	if whole && float64(n) != f || !whole && (n != 0 || f == math.Trunc(f) && math.Abs(f) < math.MaxInt64) {
		panic(fmt.Sprintf("Int64 gives %d, %t for the number %v", n, whole, f))
	}
	// Beside either end of int64, only a float says exactly on which side it is.
	if _, fits := value.Float(f).Int64(); fits != (f == math.Trunc(f) && f >= math.MinInt64 && f < -math.MinInt64) {
		panic(fmt.Sprintf("Int64 gives %t for the float %v", fits, f))
	}
}

func isNegativeZero(v value.Value) bool {
	f, _ := v.Float64()
	return f == 0 && math.Signbit(f)
}
