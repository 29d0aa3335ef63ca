package query

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"github.com/kafkaparity/kafkaparity/impl/kql"
)

// isText reports whether b is UTF-8 with no control codes but those allowed.
func isText(b []byte, allowed string) bool {
	for b = b[printableRun(b):]; len(b) > 0; b = b[printableRun(b):] {
		r, size := utf8.DecodeRune(b)
		if r == utf8.RuneError && size == 1 || kql.IsControl(r) && !strings.ContainsRune(allowed, r) {
			return false
		}
		b = b[size:]
	}
	return true
}

// printableRun returns how many bytes of printable ASCII b starts with.
func printableRun(b []byte) (n int) {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; n+8 <= len(b); n += 8 {
		// Taking a space off a control code, or adding one to DEL, sets the high bit.
		if w := binary.LittleEndian.Uint64(b[n:]); (w|(w-ones*' ')|(w+ones))&highs != 0 {
			break
		}
	}
	for n < len(b) && b[n]-' ' <= '~'-' ' {
		n++
	}
	return n
}
