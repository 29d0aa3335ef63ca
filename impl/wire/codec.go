package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// ErrMalformed is wrapped by every error that reports bytes which break the protocol.
var ErrMalformed = errors.New("malformed")

// A codec carries one message to or from the wire, so that a layout need not
// know which. Its first failure sticks, and is checked once at the end.
type codec struct {
	buf      []byte // the bytes written so far, or those left to read
	reading  bool
	version  int16
	flexible bool
	err      error
}

func (c *codec) fail(format string, args ...any) {
	if c.err != nil {
		return
	}
	c.err = fmt.Errorf(format, args...)
	if c.reading {
		c.buf = nil
	}
}

// take reads n bytes, or fails.
func (c *codec) take(n int) ([]byte, bool) {
	if n > len(c.buf) {
		c.fail("%d bytes are needed and %d are left", n, len(c.buf))
	}
	if c.err != nil {
		return nil, false
	}
	taken := c.buf[:n:n]
	c.buf = c.buf[n:]
	return taken, true
}

func (c *codec) expectEnd() {
	if len(c.buf) > 0 {
		c.fail("%d bytes are left over", len(c.buf))
	}
}

func (c *codec) int8(v *int8) {
	if !c.reading {
		c.buf = append(c.buf, byte(*v))
	} else if b, ok := c.take(1); ok {
		*v = int8(b[0])
	}
}

func (c *codec) bool(v *bool) {
	var n int8
	if *v {
		n = 1
	}
	if c.int8(&n); c.reading {
		*v = n != 0
	}
}

func (c *codec) int16(v *int16) {
	if !c.reading {
		c.buf = binary.BigEndian.AppendUint16(c.buf, uint16(*v))
	} else if b, ok := c.take(2); ok {
		*v = int16(binary.BigEndian.Uint16(b))
	}
}

func (c *codec) errorCode(v *ErrorCode) { c.int16((*int16)(v)) }

func (c *codec) int32(v *int32) {
	if !c.reading {
		c.buf = binary.BigEndian.AppendUint32(c.buf, uint32(*v))
	} else if b, ok := c.take(4); ok {
		*v = int32(binary.BigEndian.Uint32(b))
	}
}

func (c *codec) int64(v *int64) {
	if !c.reading {
		c.buf = binary.BigEndian.AppendUint64(c.buf, uint64(*v))
	} else if b, ok := c.take(8); ok {
		*v = int64(binary.BigEndian.Uint64(b))
	}
}

func (c *codec) uuid(v *[16]byte) {
	if !c.reading {
		c.buf = append(c.buf, v[:]...)
	} else if b, ok := c.take(len(v)); ok {
		*v = [16]byte(b)
	}
}

func (c *codec) uvarint(v *uint32) {
	if !c.reading {
		c.buf = binary.AppendUvarint(c.buf, uint64(*v))
		return
	}
	n, size := binary.Uvarint(c.buf)
	if size <= 0 || size > binary.MaxVarintLen32 || n > math.MaxUint32 {
		c.fail("a varint is cut off or overflows")
		return
	}
	*v, c.buf = uint32(n), c.buf[size:]
}

// null is the length of a null string, byte string or array.
const null = -1

// length writes n, or reads a length and returns it: 0 after a failure, and
// never more than the bytes left. Strings have a limit of 16 bits, the rest of 32.
func (c *codec) length(n, limit int, nullable bool) int {
	length := int64(n)
	switch {
	case c.flexible:
		plusOne := uint32(n + 1)
		c.uvarint(&plusOne)
		if c.reading {
			length = int64(plusOne) - 1
		}
	case limit == math.MaxInt16:
		short := int16(n)
		if c.int16(&short); c.reading {
			length = int64(short)
		}
	default:
		long := int32(n)
		if c.int32(&long); c.reading {
			length = int64(long)
		}
	}
	switch {
	case length == null && !nullable:
		c.fail("a field is null, which this version does not allow")
	case length < null || length > int64(limit):
		c.fail("a length of %d is outside 0 to %d", length, limit)
	case c.reading && length > int64(len(c.buf)):
		c.fail("a length of %d is more than the %d bytes left", length, len(c.buf))
	}
	if c.err != nil {
		return 0
	}
	return int(length)
}

func (c *codec) string(v *string) {
	c.text(v, c.length(len(*v), math.MaxInt16, false))
}

func (c *codec) nullableString(v **string) { c.stringPointer(v, true) }

// stringPointer is for a string that only some versions allow to be null.
func (c *codec) stringPointer(v **string, nullable bool) {
	n := null
	if *v != nil {
		n = len(**v)
	}
	if n = c.length(n, math.MaxInt16, nullable); c.reading {
		if *v = nil; n != null {
			*v = new("")
		}
	}
	if *v != nil {
		c.text(*v, n)
	}
}

func (c *codec) text(v *string, n int) {
	if !c.reading {
		c.buf = append(c.buf, *v...)
	} else if b, ok := c.take(n); ok {
		*v = string(b)
	}
}

func (c *codec) bytes(v *[]byte, nullable bool) {
	c.raw(v, c.length(lengthOf(*v, nullable), math.MaxInt32, nullable))
}

func (c *codec) raw(v *[]byte, n int) {
	switch {
	case !c.reading:
		c.buf = append(c.buf, *v...)
	case n == null:
		*v = nil
	default:
		*v, _ = c.take(n)
	}
}

func lengthOf[T any](v []T, nullable bool) int {
	if v == nil && nullable {
		return null
	}
	return len(v)
}

func (c *codec) int32s(v *[]int32)   { array(c, v, false, (*codec).int32) }
func (c *codec) strings(v *[]string) { array(c, v, false, (*codec).string) }

func array[T any](c *codec, v *[]T, nullable bool, element func(*codec, *T)) {
	n := c.length(lengthOf(*v, nullable), math.MaxInt32, nullable)
	switch {
	case !c.reading:
		for i := range *v {
			element(c, &(*v)[i])
		}
	case n == null:
		*v = nil
	default:
		// An element may be far larger in memory than on the wire, so a long array grows as it is read.
		elements := make([]T, 0, min(n, 64))
		for i := 0; i < n && c.err == nil; i++ {
			var zero T
			elements = append(elements, zero)
			element(c, &elements[i])
		}
		*v = elements
	}
}

// A structure is a pointer to a message, or to a struct in one.
type structure[T any] interface {
	*T
	layout(*codec)
}

func structs[T any, P structure[T]](c *codec, v *[]T) { structArray[T, P](c, v, false) }

func structArray[T any, P structure[T]](c *codec, v *[]T, nullable bool) {
	array(c, v, nullable, func(c *codec, element *T) {
		if c.reading {
			setDefaults(element)
		}
		P(element).layout(c)
	})
}

// Default returns a message, or a struct in one, with Kafka's default in every field.
func Default[T any]() T {
	var v T
	setDefaults(&v)
	return v
}

// setDefaults completes a zero struct. Only those with other defaults have the method.
func setDefaults(pointer any) {
	if s, ok := pointer.(interface{ defaults() }); ok {
		s.defaults()
	}
}
