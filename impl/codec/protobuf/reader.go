package protobuf

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
)

// Wire types.
const (
	wireVarint     = 0
	wireFixed64    = 1
	wireBytes      = 2
	wireStartGroup = 3
	wireEndGroup   = 4
	wireFixed32    = 5
)

// A reader reads the wire's primitives. Its first failure sticks.
type reader struct {
	buf []byte
	pos int
	// end is where the enclosing message ends. A lenient reader knows only the buffer's end.
	end int
	err error
	// lenient is protobuf-lenient-wire: read as protobufjs does, with its messages.
	lenient bool
}

func newReader(buf []byte, pos int, lenient bool) reader {
	r := reader{buf: buf, pos: pos, end: len(buf), lenient: lenient}
	if pos < 0 && !lenient {
		r.fail(errors.New("the message starts before the payload"))
	}
	return r
}

func (r *reader) fail(err error) {
	if err != nil && r.err == nil {
		r.err = err
	}
}

func (r *reader) outOfRange(wanted int64) {
	switch {
	case r.err != nil:
	case r.lenient:
		r.err = js.RangeError("index out of range: %d + %d > %d", r.pos, wanted, len(r.buf))
	default:
		r.err = fmt.Errorf("truncated message: a field at byte %d runs past the end, at byte %d", r.pos, r.end)
	}
}

// skip passes n bytes, and reports whether they were there.
func (r *reader) skip(n int64) bool {
	if r.err != nil || n > int64(r.end-r.pos) {
		r.outOfRange(n)
		return false
	}
	r.pos += int(n)
	return true
}

// next returns a byte, or false outside the buffer, where JavaScript reads undefined.
func (r *reader) next() (byte, bool) {
	if r.pos++; r.pos < 1 || r.pos > len(r.buf) {
		return 0, false
	}
	return r.buf[r.pos-1], true
}

func (r *reader) uint64() uint64 {
	if r.err != nil {
		return 0
	}
	if r.lenient {
		return r.lenientUint64()
	}
	n, size := binary.Uvarint(r.buf[r.pos:r.end])
	if size == 0 {
		r.outOfRange(1)
	} else if size < 0 {
		r.fail(fmt.Errorf("a varint at byte %d is longer than 64 bits", r.pos))
	}
	r.pos += max(size, 0)
	return n
}

// word reads a tag, a length or a field of up to 32 bits. Only a lenient reader
// drops the high bits here.
func (r *reader) word() uint64 {
	if uint(r.pos) < uint(r.end) && r.buf[r.pos] < 0x80 {
		r.pos++
		return uint64(r.buf[r.pos-1])
	}
	if r.lenient {
		return uint64(r.uint32())
	}
	return r.uint64()
}

// uint32 takes any varint of more than five bytes to have ten, as protobufjs does.
func (r *reader) uint32() (n uint32) {
	for shift := 0; shift < 35; shift += 7 {
		b, inside := r.next()
		if n |= uint32(b&0x7F) << shift; inside && b < 0x80 {
			return n
		}
	}
	if r.pos += 5; r.pos > len(r.buf) {
		r.pos = len(r.buf)
		r.outOfRange(10)
	}
	return n
}

func (r *reader) lenientUint64() (n uint64) {
	nearEnd := len(r.buf)-r.pos <= 4
	for i := range binary.MaxVarintLen64 {
		// Near the end protobufjs takes a fourth byte to be the last, even if it is missing.
		forcedLast := nearEnd && i == 3
		if r.pos >= len(r.buf) && !forcedLast {
			r.outOfRange(1)
			return 0
		}
		b, _ := r.next()
		if n |= uint64(b&0x7F) << (7 * i); b < 0x80 || forcedLast {
			return n
		}
	}
	r.fail(&js.Error{Class: "Error", Text: "invalid varint encoding"})
	return 0
}

func (r *reader) skipVarint() {
	if !r.lenient {
		r.uint64()
		return
	}
	for r.pos < len(r.buf) {
		if b, _ := r.next(); b < 0x80 {
			return
		}
	}
	r.outOfRange(1)
}

func (r *reader) fixed32() uint64 {
	if !r.skip(4) {
		return 0
	}
	return uint64(binary.LittleEndian.Uint32(r.buf[r.pos-4:]))
}

// fixed64 reads eight bytes. protobufjs's error claims four of them for a double.
func (r *reader) fixed64(claimed int64) uint64 {
	if r.end-r.pos < 8 {
		r.outOfRange(claimed)
	}
	if !r.skip(8) {
		return 0
	}
	return binary.LittleEndian.Uint64(r.buf[r.pos-8:])
}

// length reads a length prefix.
func (r *reader) length() int64 { return int64(min(r.word(), 1<<32)) }
