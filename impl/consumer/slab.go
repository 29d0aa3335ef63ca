package consumer

import "unsafe"

// A slab hands out zeroed slices from fewer, larger allocations. Its first is
// exact, and each later one twice the last, so a small event wastes little.
type slab[T any] struct {
	spare []T
	size  int
	// For reset: how much was taken since the last, and what that one set aside.
	taken int
	whole []T
}

// slabBytes bounds what one kept slice can keep alive beside itself.
const slabBytes = 8 << 10

// take never returns nil.
func (s *slab[T]) take(n int) []T {
	if n > len(s.spare) || s.spare == nil {
		var one T
		s.size = max(n, min(2*s.size, slabBytes/int(unsafe.Sizeof(one))))
		s.spare = make([]T, s.size)
	}
	taken := s.spare[:n:n]
	s.spare, s.taken = s.spare[n:], s.taken+n
	return taken
}

// reset takes back all that was handed out, and makes room for as much again.
func (s *slab[T]) reset() {
	if s.taken > len(s.whole) {
		s.whole = make([]T, s.taken+s.taken/8)
	} else {
		clear(s.whole[:s.taken])
	}
	s.spare, s.taken = s.whole, 0
}

// A storage holds all that is large about an event.
type storage struct {
	text    []byte
	records slab[Record]
	headers slab[byte]
	// The headers of the record in hand, before they are packed.
	headerEntries, headerValues []byte
}

// hold returns a copy of payload, which lasts until the next call.
func (s *storage) hold(payload []byte) string {
	if s.text != nil {
		s.records.reset()
		s.headers.reset()
	}
	s.text = append(s.text[:0], payload...)
	return unsafe.String(unsafe.SliceData(s.text), len(s.text))
}
