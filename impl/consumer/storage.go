package consumer

import (
	"unsafe"

	"github.com/kafkaparity/kafkaparity/impl/internal/slab"
)

// A storage holds all that is large about an event.
type storage struct {
	text    []byte
	records slab.Reusable[Record]
	headers slab.Reusable[byte]
	// The headers of the record in hand, before they are packed.
	headerEntries, headerValues []byte
}

// hold returns a copy of payload, which lasts until the next call.
func (s *storage) hold(payload []byte) string {
	if s.text != nil {
		s.records.Reset()
		s.headers.Reset()
	}
	s.text = append(s.text[:0], payload...)
	return unsafe.String(unsafe.SliceData(s.text), len(s.text))
}
