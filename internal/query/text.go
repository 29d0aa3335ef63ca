package query

import (
	"strings"
	"unicode/utf8"

	"github.com/kafkaparity/kafkaparity/impl/kql"
)

// isText reports whether b is UTF-8 with no control codes but those allowed.
func isText(b []byte, allowed string) bool {
	for i := 0; i < len(b); {
		if b[i]-' ' <= '~'-' ' {
			i++
			continue
		}
		r, size := utf8.DecodeRune(b[i:])
		if r == utf8.RuneError && size == 1 || kql.IsControl(r) && !strings.ContainsRune(allowed, r) {
			return false
		}
		i += size
	}
	return true
}
