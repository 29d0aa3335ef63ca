package wire

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// A Record is one message in a log.
type Record struct {
	Offset int64
	// Timestamp is in epoch milliseconds: the broker's if LogAppendTime, else the producer's.
	Timestamp     int64
	LogAppendTime bool
	// Key and Value are nil when null, which differs from empty.
	Key, Value []byte
	// Headers keep their order, and a name may repeat.
	Headers []Header
}

// A Header is a name and its value, which is nil when null.
type Header struct{ Key, Value []byte }

// Clone returns a copy that shares no memory with r.
func (r *Record) Clone() Record {
	size := len(r.Key) + len(r.Value)
	for _, h := range r.Headers {
		size += len(h.Key) + len(h.Value)
	}
	free := make([]byte, size)
	keep := func(b []byte) []byte {
		if b == nil {
			return nil
		}
		n := copy(free, b)
		b, free = free[:n:n], free[n:]
		return b
	}
	clone := *r
	clone.Key, clone.Value, clone.Headers = keep(r.Key), keep(r.Value), nil
	if len(r.Headers) > 0 {
		clone.Headers = make([]Header, len(r.Headers))
		for i, h := range r.Headers {
			clone.Headers[i] = Header{keep(h.Key), keep(h.Value)}
		}
	}
	return clone
}

func (r *Record) append(dst []byte, b *Batch) []byte {
	timeDelta, offsetDelta := r.Timestamp-b.BaseTimestamp, r.Offset-b.BaseOffset
	size := 1 + varintSize(timeDelta) + varintSize(offsetDelta) + fieldSize(r.Key) + fieldSize(r.Value) + varintSize(int64(len(r.Headers)))
	for _, h := range r.Headers {
		size += fieldSize(h.Key) + fieldSize(h.Value)
	}
	dst = append(binary.AppendVarint(dst, int64(size)), 0) // no attribute is defined
	dst = binary.AppendVarint(binary.AppendVarint(dst, timeDelta), offsetDelta)
	dst = appendField(appendField(dst, r.Key, true), r.Value, true)
	dst = binary.AppendVarint(dst, int64(len(r.Headers)))
	for _, h := range r.Headers {
		dst = appendField(appendField(dst, h.Key, false), h.Value, true)
	}
	return dst
}

func appendField(dst, field []byte, nullable bool) []byte {
	return append(binary.AppendVarint(dst, int64(lengthOf(field, nullable))), field...)
}

// fieldSize holds for null too, whose length takes one byte as 0 does.
func fieldSize(field []byte) int { return varintSize(int64(len(field))) + len(field) }

func varintSize(n int64) int { return (bits.Len64(uint64(n<<1^n>>63)|1) + 6) / 7 }

// The functions below read at an index of b and return the next one. They
// return failed instead if the bytes are wrong, or if they were given failed.
const failed = math.MaxInt

// read replaces r with the record of batch that starts b, and returns its size.
func (r *Record) read(b []byte, batch *Batch) int {
	size, at := varint(b, 0, 32)
	if at == failed || size < 1 || size > int64(len(b)-at) {
		return failed
	}
	b = b[:at+int(size)]
	timeDelta, at := varint(b, at+1, 64)
	offsetDelta, at := varint(b, at, 32)
	r.Key, at = field(b, at)
	r.Value, at = field(b, at)
	headers, at := varint(b, at, 32)
	if headers < 0 || headers > MaxHeaders || offsetDelta < 0 || offsetDelta > int64(batch.LastOffsetDelta) {
		return failed
	}
	r.Headers = r.Headers[:0]
	for range headers {
		var h Header
		h.Key, at = field(b, at)
		if h.Value, at = field(b, at); h.Key == nil {
			return failed
		}
		r.Headers = append(r.Headers, h)
	}
	if at != len(b) {
		return failed
	}
	r.Offset, r.Timestamp, r.LogAppendTime = batch.BaseOffset+offsetDelta, batch.BaseTimestamp+timeDelta, batch.LogAppendTime
	if batch.LogAppendTime {
		r.Timestamp = batch.MaxTimestamp
	}
	return at
}

// MaxHeaders bounds the headers of one record: more than fit in the 1 MB that a broker accepts by default.
const MaxHeaders = 1 << 20

func field(b []byte, at int) ([]byte, int) {
	n, at := varint(b, at, 32)
	switch {
	case n == null:
		return nil, at
	case at == failed || n < 0 || n > int64(len(b)-at):
		return nil, failed
	}
	end := at + int(n)
	return b[at:end:end], end
}

// varint reads a zigzag varint of the given width in bits.
func varint(b []byte, at int, width uint) (int64, int) {
	var n uint64
	for shift := uint(0); shift < width && uint(at) < uint(len(b)); shift += 7 {
		digit := uint64(b[at])
		at++
		n |= digit & 0x7f << (shift & 63)
		if digit < 0x80 {
			if digit>>(width-shift) != 0 {
				break
			}
			return int64(n>>1) ^ -int64(n&1), at
		}
	}
	return 0, failed
}
