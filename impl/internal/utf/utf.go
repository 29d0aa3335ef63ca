// Package utf turns bytes into text as JavaScript does, and handles WTF-8: the
// extension of UTF-8 in which a Go string holds a lone UTF-16 surrogate.
package utf

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// Adopt is [Repair] for a buffer that nothing will write to again: valid text
// is not copied.
func Adopt(b []byte) string { return Repair(unsafe.String(unsafe.SliceData(b), len(b))) }

// Repair replaces each maximal invalid subpart of s with U+FFFD, as the WHATWG
// decoder does. The standard library replaces each byte, or each run.
func Repair(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	var out strings.Builder
	out.Grow(len(s) + 8)
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 {
			// FullRune is false exactly for the proper prefixes of an encoding.
			for size < len(s) && !utf8.FullRuneInString(s[:size+1]) {
				size++
			}
		}
		out.WriteRune(r)
		s = s[size:]
	}
	return out.String()
}

// Append appends r, which may be a surrogate, as WTF-8.
func Append(dst []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(dst, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(dst, r)
}

// Next decodes the first code point of the WTF-8 string s.
func Next(s string) (r rune, size int) {
	if len(s) >= 3 && s[0] == 0xED && s[1]&0xE0 == 0xA0 && s[2]&0xC0 == 0x80 {
		return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(s)
}

// Units returns the UTF-16 code units of s, which JavaScript counts and indexes.
func Units(s string) []uint16 {
	units := make([]uint16, 0, len(s))
	for len(s) > 0 {
		r, size := Next(s)
		if r > 0xFFFF {
			units = utf16.AppendRune(units, r)
		} else {
			units = append(units, uint16(r))
		}
		s = s[size:]
	}
	return units
}

// Len returns len(Units(s)).
func Len(s string) int {
	n := 0
	for len(s) > 0 {
		r, size := Next(s)
		if n++; r > 0xFFFF {
			n++
		}
		s = s[size:]
	}
	return n
}
