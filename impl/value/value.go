// Package value holds decoded records in the shape that a JavaScript handler
// sees them, with the rules of JSON.parse and JSON.stringify.
//
// Undefined differs from null, objects keep JavaScript's property order, and a
// string may hold a lone surrogate, as WTF-8. One thing is added: an integer
// keeps every digit.
//
// Accessors never panic. Looking inside a value of another kind gives
// undefined, so calls chain:
//
//	city, ok := v.Get("address").Get("city").Text()
package value

import (
	"math"
	"strconv"
	"unsafe"
)

// A Kind is a value's JavaScript type.
type Kind uint8

// The kinds. KindBytes is Node's Buffer.
const (
	KindUndefined Kind = iota
	KindNull
	KindBool
	KindNumber
	KindString
	KindBytes
	KindArray
	KindObject
)

func (k Kind) String() string {
	return [...]string{"undefined", "null", "boolean", "number", "string", "bytes", "array", "object"}[k]
}

// numberForm says how a number is stored.
type numberForm uint8

const (
	asFloat numberForm = iota
	asInt
	asDigits // an integer too wide for int64
)

// A Value is a JavaScript value. The zero Value is undefined.
//
// It is three words, and only its contents are ever allocated.
type Value struct {
	_   [0]func() // == would compare addresses
	ptr unsafe.Pointer
	n   uint64 // a scalar's bits, or the length of what ptr points to
	tag
}

// A tag is one field of a Value, since the compiler keeps no struct of more than four in registers.
type tag struct {
	kind Kind
	form numberForm
}

// Undefined returns undefined: the value of whatever is absent.
func Undefined() Value { return Value{} }

// Null returns null.
func Null() Value { return Value{kind: KindNull} }

// Bool returns a boolean.
func Bool(b bool) Value {
	if b {
		return Value{kind: KindBool, n: 1}
	}
	return Value{kind: KindBool}
}

// Int returns a number that is exactly n.
func Int(n int64) Value { return Value{kind: KindNumber, form: asInt, n: uint64(n)} }

// Float returns a number.
func Float(f float64) Value { return Value{kind: KindNumber, n: math.Float64bits(f)} }

// String returns a string.
func String(s string) Value {
	return Value{kind: KindString, ptr: unsafe.Pointer(unsafe.StringData(s)), n: uint64(len(s))}
}

// Bytes returns a buffer that shares b.
func Bytes(b []byte) Value { return fromSlice(KindBytes, b) }

// Array returns an array that shares items.
func Array(items ...Value) Value { return fromSlice(KindArray, items) }

func fromSlice[T any](kind Kind, s []T) Value {
	return Value{kind: kind, ptr: unsafe.Pointer(unsafe.SliceData(s)), n: uint64(len(s))}
}

func toSlice[T any](kind Kind, v Value) []T {
	if v.kind != kind {
		return nil
	}
	return unsafe.Slice((*T)(v.ptr), v.n)
}

func (v Value) text() string { return unsafe.String((*byte)(v.ptr), v.n) }

// Kind returns v's type.
func (v Value) Kind() Kind { return v.kind }

// IsUndefined reports whether v is undefined.
func (v Value) IsUndefined() bool { return v.kind == KindUndefined }

// IsNullish reports whether v is null or undefined, as a tombstone's value is.
func (v Value) IsNullish() bool { return v.kind <= KindNull }

// Bool returns v if it is a boolean.
func (v Value) Bool() (b, ok bool) { return v.kind == KindBool && v.n != 0, v.kind == KindBool }

// Text returns v if it is a string.
func (v Value) Text() (string, bool) {
	if v.kind != KindString {
		return "", false
	}
	return v.text(), true
}

// Bytes returns v's contents if it is a buffer.
func (v Value) Bytes() ([]byte, bool) { return toSlice[byte](KindBytes, v), v.kind == KindBytes }

// Int64 returns v if it is a whole number that fits. [Value.String] gives the
// digits of a wider one.
func (v Value) Int64() (int64, bool) {
	if v.kind != KindNumber || v.form == asDigits {
		return 0, false
	}
	if v.form == asInt {
		return int64(v.n), true
	}
	if f := math.Float64frombits(v.n); f == math.Trunc(f) && f >= -(1<<63) && f < 1<<63 {
		return int64(f), true
	}
	return 0, false
}

// Float64 returns the float nearest to v if it is a number.
func (v Value) Float64() (float64, bool) {
	switch {
	case v.kind != KindNumber:
		return 0, false
	case v.form == asInt:
		return float64(int64(v.n)), true
	case v.form == asDigits:
		f, _ := strconv.ParseFloat(v.text(), 64) // out of range is infinity, as in JavaScript
		return f, true
	}
	return math.Float64frombits(v.n), true
}

// Items returns an array's elements, and nil for any other kind.
func (v Value) Items() []Value { return toSlice[Value](KindArray, v) }

// Index returns an array's element i, or undefined.
func (v Value) Index(i int) Value {
	if items := v.Items(); i >= 0 && i < len(items) {
		return items[i]
	}
	return Value{}
}
