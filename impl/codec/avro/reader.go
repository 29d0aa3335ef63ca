package avro

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/internal/utf"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// maxSafeLong is avro-js's bound, one less than JavaScript's.
const maxSafeLong = 1<<53 - 2

var (
	errTruncated = errors.New("truncated buffer")
	errTrailing  = errors.New("trailing data")
)

// A reader reads Avro's primitives. Its first failure sticks.
//
// Under avro-lenient-wire it goes on past the end, reading zeros, because the
// error that avro-js reports is whichever it meets first there.
type reader struct {
	buf    []byte
	pos    int
	err    error
	quirks quirk.Set
	// lost is set once avro-js's position is NaN, which no comparison finds out of range.
	lost bool
}

func (r *reader) fail(err error) {
	if err != nil && r.err == nil {
		r.err = err
	}
}

// malformed fails, and reports that it did, unless avro-js would read on.
func (r *reader) malformed(err error) bool {
	// avro-lenient-wire: avro-js checks only the final position.
	if r.quirks.Has(quirk.AvroLenientWire) {
		return false
	}
	r.fail(err)
	return true
}

func (r *reader) byte() byte {
	if r.pos++; r.pos > len(r.buf) {
		r.malformed(errTruncated)
		return 0
	}
	return r.buf[r.pos-1]
}

func (r *reader) boolean() bool {
	b := r.byte()
	if b > 1 {
		r.malformed(errors.New("a boolean is neither 0 nor 1"))
	}
	return b != 0
}

// exactVarint reads a zigzag varint if one of at most 64 bits is there.
func (r *reader) exactVarint() (int64, bool) {
	if r.pos >= len(r.buf) {
		return 0, false
	}
	n, size := binary.Varint(r.buf[r.pos:])
	r.pos += max(size, 0)
	return n, size > 0
}

// floatVarint reads a zigzag varint of any length with avro-js's arithmetic.
func (r *reader) floatVarint() float64 {
	sum := 0.0
	for scale, more := 1.0, true; more; scale *= 128 {
		b := r.byte()
		sum, more = sum+float64(float64(b&0x7F)*scale), b >= 0x80
	}
	if math.Mod(sum, 2) == 1 {
		return -(sum + 1) / 2
	}
	return sum / 2
}

// number reads an int, a length, a count or an index, as the float that
// avro-js makes of it.
func (r *reader) number() float64 {
	start := r.pos
	if start < len(r.buf) && r.buf[start] < 0x80 {
		r.pos++
		return float64(int(r.buf[start]>>1) ^ -int(r.buf[start]&1))
	}
	n, ok := r.exactVarint()
	if ok && n > -1<<52 && n < 1<<52 {
		return float64(n)
	}
	r.pos = start
	f := r.floatVarint()
	if !ok {
		r.malformed(errors.New("a varint is longer than 64 bits"))
	}
	return f
}

func (r *reader) int() value.Value {
	f := r.number()
	if f >= math.MinInt32 && f <= math.MaxInt32 {
		return value.Int(int64(f))
	}
	r.malformed(errors.New("an int is wider than 32 bits"))
	return value.Float(f)
}

func (r *reader) long() value.Value {
	// avro-long-float: avro-js sums a long in a float, so the sign can be rounded away.
	if !r.quirks.Has(quirk.AvroLongFloat) {
		if n, ok := r.exactVarint(); ok {
			return value.Int(n)
		}
	}
	f := r.number()
	if math.Abs(f) > maxSafeLong || math.IsNaN(f) {
		r.fail(errors.New("potential precision loss"))
		return value.Undefined()
	}
	return value.Int(int64(f))
}

// take returns the next n bytes, or false if they are not all there.
func (r *reader) take(n float64) ([]byte, bool) {
	if n > float64(len(r.buf)-r.pos) {
		r.pos = len(r.buf) + 1
		r.malformed(errTruncated)
		return nil, false
	}
	start := r.pos
	r.pos += int(n)
	return r.buf[start:r.pos], true
}

func (r *reader) float(size float64) value.Value {
	if r.lost {
		r.fail(js.RangeError("a float is read at no position"))
	}
	b, ok := r.take(size)
	switch {
	case !ok:
		return value.Undefined()
	case size == 4:
		return value.Float(float64(math.Float32frombits(binary.LittleEndian.Uint32(b))))
	}
	return value.Float(math.Float64frombits(binary.LittleEndian.Uint64(b)))
}

var errLength = errors.New("a length is negative")

func (r *reader) fixed(size float64) value.Value {
	if size < 0 || math.IsNaN(size) {
		if !r.malformed(errLength) {
			r.fail(js.RangeError("%s", errLength))
		}
		return value.Undefined()
	}
	b, ok := r.take(size)
	if !ok {
		return value.Undefined()
	}
	// A copy, so that a caller who changes it changes no string.
	return value.Bytes(append([]byte{}, b...))
}

func (r *reader) string() string {
	size := r.number()
	if size >= 0 {
		b, _ := r.take(size)
		return utf.Adopt(b)
	}
	// avro-js moves back by a negative length, and reads those bytes again.
	switch {
	case r.malformed(errLength):
	// node-slice-past-end: only older Nodes mind where an empty slice starts.
	case size < -float64(r.pos) || r.pos > len(r.buf) && r.quirks.Has(quirk.NodeSlicePastEnd):
		r.fail(js.RangeError("a string lies outside the payload"))
	case math.IsNaN(size):
		r.pos, r.lost = len(r.buf)+1, true
	default:
		r.pos += int(size)
	}
	return ""
}
