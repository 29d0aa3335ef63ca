package jsonscan

import (
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/kafkaparity/kafkaparity/impl/internal/utf"
)

const (
	escapeLetters = `"\/bfnrt`
	escapeValues  = "\"\\/\b\f\n\r\t"
)

// Unquote reads the string that Peek found. Plain text is not copied.
func (s *Scanner) Unquote() string {
	inner, plain := s.Quoted()
	if plain {
		return inner
	}
	return unescape(utf.Repair(inner))
}

// UnquoteLong is [Scanner.Unquote] for a string that is likely to be long and
// plain, as base64 is. It leaves the search to the standard library's vector code.
func (s *Scanner) UnquoteLong() string {
	inner := s.Text[s.Pos+1:]
	if end := strings.IndexByte(inner, '"'); end >= 8 && strings.IndexByte(inner[:end], '\\') < 0 && printable(inner[:end]) {
		s.Pos += end + 2
		return inner[:end]
	}
	return s.Unquote()
}

// printable reports whether text, of eight bytes or more, is ASCII with no control character.
func printable(text string) bool {
	outside := func(w uint64) uint64 { return w | (w - ones*' ') }
	seen := outside(word(text[len(text)-8:]))
	for ; len(text) >= 32; text = text[32:] {
		seen |= outside(word(text)) | outside(word(text[8:])) | outside(word(text[16:])) | outside(word(text[24:]))
	}
	for ; len(text) >= 8; text = text[8:] {
		seen |= outside(word(text))
	}
	return seen&highs == 0
}

const ones, highs = 0x0101010101010101, 0x8080808080808080

// word compiles to one load.
func word(t string) uint64 {
	_ = t[7]
	return uint64(t[0]) | uint64(t[1])<<8 | uint64(t[2])<<16 | uint64(t[3])<<24 |
		uint64(t[4])<<32 | uint64(t[5])<<40 | uint64(t[6])<<48 | uint64(t[7])<<56
}

// Quoted validates the string that Peek found and returns what stands between
// its quotes. That is the string itself if it is plain: ASCII with no escapes.
func (s *Scanner) Quoted() (inner string, plain bool) {
	text, start := s.Text, s.Pos+1
	plain = true
	for i := start; ; {
		run, ascii := OrdinaryRun(text[i:])
		i, plain = i+run, plain && ascii
		s.Pos = i
		if i == len(text) || text[i] < ' ' {
			s.expected(`a closing '"'`)
			return "", true
		}
		if text[i] == '"' {
			s.Pos++
			return text[start:i], plain
		}
		plain = false
		if i+1 < len(text) && strings.IndexByte(escapeLetters, text[i+1]) >= 0 {
			i += 2
		} else if _, ok := escapedUnit(text[i:]); ok {
			i += 6
		} else {
			s.expected("a valid escape")
			return "", true
		}
	}
}

// OrdinaryRun returns how many bytes of text come before the first quote,
// backslash or control character, and whether they are all ASCII.
func OrdinaryRun(text string) (n int, ascii bool) {
	var seen uint64
	for ; n+8 <= len(text); n += 8 {
		w := word(text[n : n+8])
		// A borrow can flag a later byte falsely, but never the first.
		special := ((w - ones*' ') | ((w ^ ones*'"') - ones) | ((w ^ ones*'\\') - ones)) &^ w & highs
		if special != 0 {
			seen |= w & (special&-special - 1)
			return n + bits.TrailingZeros64(special)/8, seen&highs == 0
		}
		seen |= w
	}
	for ; n < len(text) && text[n] >= ' ' && text[n] != '"' && text[n] != '\\'; n++ {
		seen |= uint64(text[n])
	}
	return n, seen&highs == 0
}

// escapedUnit reads a leading \uXXXX.
func escapedUnit(text string) (rune, bool) {
	if len(text) < 6 || text[:2] != `\u` {
		return 0, false
	}
	unit, err := strconv.ParseUint(text[2:6], 16, 16)
	return rune(unit), err == nil
}

// unescape resolves validated escapes. Lone surrogates survive, as WTF-8.
func unescape(text string) string {
	i := strings.IndexByte(text, '\\')
	if i < 0 {
		return text
	}
	out := make([]byte, 0, len(text))
	for ; i >= 0; i = strings.IndexByte(text, '\\') {
		out, text = append(out, text[:i]...), text[i:]
		r, ok := escapedUnit(text)
		if !ok {
			out, text = append(out, escapeValues[strings.IndexByte(escapeLetters, text[1])]), text[2:]
			continue
		}
		text = text[6:]
		if low, ok := escapedUnit(text); ok {
			if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
				r, text = pair, text[6:]
			}
		}
		out = utf.Append(out, r)
	}
	return string(append(out, text...))
}
