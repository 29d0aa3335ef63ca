package diff

import (
	"encoding/hex"
	"encoding/json/jsontext"
	"math"
	"strings"
)

// A Datum is a JavaScript value, written as JSON without loss. Members keep
// their order, numbers their digits and -0 its sign. What JSON lacks is tagged:
//
//	{"$":"undefined"}  {"$":"NaN"}  {"$":"Infinity"}  {"$":"-Infinity"}  {"$":"bytes 00ff"}
//
// and a member whose own name begins with $ gets one more. The empty Datum is no
// value at all.
type Datum string

// Undefined is JavaScript's undefined.
const Undefined Datum = `{"$":"undefined"}`

// MarshalJSON implements [encoding/json.Marshaler].
func (d Datum) MarshalJSON() ([]byte, error) { return []byte(d), nil }

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (d *Datum) UnmarshalJSON(text []byte) error {
	*d = Datum(text)
	return nil
}

// AppendName appends a member's name and its colon.
func AppendName(dst []byte, name string) []byte {
	if strings.HasPrefix(name, "$") {
		name = "$" + name
	}
	return append(AppendText(dst, name), ':')
}

// AppendBytes appends a buffer.
func AppendBytes(dst, b []byte) []byte {
	return append(hex.AppendEncode(append(dst, `{"$":"bytes `...), b), `"}`...)
}

// AppendFloat appends a number.
func AppendFloat(dst []byte, f float64) []byte {
	switch {
	case f == 0 && math.Signbit(f):
		return append(dst, "-0"...)
	case math.IsNaN(f) || math.IsInf(f, 0):
		return append(dst, `{"$":"`+jsontext.Float(f).String()+`"}`...)
	}
	return jsontext.AppendFloat(dst, f, 64)
}

// Close ends an array or object, in place of any comma after its last element.
func Close(dst []byte, closer byte) []byte {
	if dst[len(dst)-1] == ',' {
		dst = dst[:len(dst)-1]
	}
	return append(dst, closer)
}
