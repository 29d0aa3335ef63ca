package value

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/kafkaparity/kafkaparity/impl/internal/jsonscan"
	"github.com/kafkaparity/kafkaparity/impl/internal/utf"
)

// String returns v as JSON.stringify prints it, but "undefined", "NaN" and
// "Infinity" for those values themselves. Use [Value.Text] to read a string.
func (v Value) String() string {
	switch {
	case v.kind == KindUndefined:
		return "undefined"
	case v.kind == KindNumber && v.form == asFloat:
		return string(appendFloat(nil, math.Float64frombits(v.n)))
	}
	return string(v.AppendJSON(nil))
}

// MarshalJSON implements [encoding/json.Marshaler].
func (v Value) MarshalJSON() ([]byte, error) { return v.AppendJSON(nil), nil }

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (v *Value) UnmarshalJSON(text []byte) (err error) {
	*v, err = Parse(string(text))
	return err
}

// AppendJSON appends v as JSON.stringify prints it. Undefined is left out of
// objects and is null elsewhere, as NaN and the infinities are.
func (v Value) AppendJSON(dst []byte) []byte {
	switch v.kind {
	case KindBool:
		return strconv.AppendBool(dst, v.n != 0)
	case KindNumber:
		return v.appendNumber(dst)
	case KindString:
		return appendQuoted(dst, v.text())
	case KindBytes:
		dst = append(dst, `{"type":"Buffer","data":[`...)
		for _, b := range toSlice[byte](KindBytes, v) {
			dst = append(strconv.AppendUint(dst, uint64(b), 10), ',')
		}
		return append(closeWith(dst, ']'), '}')
	case KindArray:
		dst = append(dst, '[')
		for _, item := range v.Items() {
			dst = append(item.AppendJSON(dst), ',')
		}
		return closeWith(dst, ']')
	case KindObject:
		dst = append(dst, '{')
		for _, m := range v.Members() {
			if !m.Value.IsUndefined() {
				dst = append(appendQuoted(dst, m.Name), ':')
				dst = append(m.Value.AppendJSON(dst), ',')
			}
		}
		return closeWith(dst, '}')
	default:
		return append(dst, "null"...)
	}
}

// closeWith ends a list, in place of the comma after its last element.
func closeWith(dst []byte, closer byte) []byte {
	if dst[len(dst)-1] == ',' {
		dst = dst[:len(dst)-1]
	}
	return append(dst, closer)
}

func (v Value) appendNumber(dst []byte) []byte {
	switch f := math.Float64frombits(v.n); {
	case v.form == asInt:
		return strconv.AppendInt(dst, int64(v.n), 10)
	case v.form == asDigits:
		return append(dst, v.text()...)
	case math.IsNaN(f) || math.IsInf(f, 0):
		return append(dst, "null"...)
	default:
		return appendFloat(dst, f)
	}
}

// appendFloat follows ECMAScript's Number::toString.
func appendFloat(dst []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case f == 0:
		return append(dst, '0')
	case math.IsInf(f, 1):
		return append(dst, "Infinity"...)
	case math.IsInf(f, -1):
		return append(dst, "-Infinity"...)
	case size >= 1e-6 && size < 1e21:
		return strconv.AppendFloat(dst, f, 'f', -1, 64)
	}
	// Go pads an exponent to two digits.
	return append(dst, bytes.Replace(strconv.AppendFloat(nil, f, 'e', -1, 64), []byte("e-0"), []byte("e-"), 1)...)
}

func appendQuoted(dst []byte, s string) []byte {
	dst = append(dst, '"')
	for {
		n, ascii := jsonscan.OrdinaryRun(s)
		if ascii || utf8.ValidString(s[:n]) {
			dst = append(dst, s[:n]...)
		} else {
			dst = appendIllFormed(dst, s[:n])
		}
		if n == len(s) {
			return append(dst, '"')
		}
		if i := strings.IndexByte("\"\\\b\f\n\r\t", s[n]); i >= 0 {
			dst = append(dst, '\\', `"\bfnrt`[i])
		} else {
			dst = fmt.Appendf(dst, `\u%04x`, s[n])
		}
		s = s[n+1:]
	}
}

func appendIllFormed(dst []byte, s string) []byte {
	for len(s) > 0 {
		r, size := utf.Next(s)
		if utf16.IsSurrogate(r) {
			dst = fmt.Appendf(dst, `\u%04x`, r)
		} else {
			dst = utf8.AppendRune(dst, r)
		}
		s = s[size:]
	}
	return dst
}
