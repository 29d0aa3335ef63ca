package diff

import (
	"encoding/json/jsontext"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Text is a JavaScript string. A lone surrogate is held as WTF-8 and written as an escape.
type Text string

// MarshalJSON implements [encoding/json.Marshaler].
func (t Text) MarshalJSON() ([]byte, error) { return AppendText(nil, string(t)), nil }

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (t *Text) UnmarshalJSON(quoted []byte) error {
	if len(quoted) < 2 || quoted[0] != '"' {
		return fmt.Errorf("%s is not a string", quoted)
	}
	*t = Text(unquote(string(quoted)))
	return nil
}

// AppendText appends s as JSON.stringify quotes it. A byte that is not WTF-8,
// which no JavaScript string can hold, stays visible as <hex>.
func AppendText(dst []byte, s string) []byte {
	if quoted, invalidUTF8 := jsontext.AppendQuote(dst, s); invalidUTF8 == nil {
		return quoted
	}
	dst = append(dst, '"')
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r != utf8.RuneError || size > 1:
			var room [8]byte
			quoted, _ := jsontext.AppendQuote(room[:0], s[:size]) // it is valid
			dst = append(dst, quoted[1:len(quoted)-1]...)
		case len(s) >= 3 && s[0] == 0xED && s[1]&0xE0 == 0xA0 && s[2]&0xC0 == 0x80:
			dst, size = fmt.Appendf(dst, `\ud%03x`, int(s[1]&0x3F)<<6|int(s[2]&0x3F)), 3
		default:
			dst = fmt.Appendf(dst, "<%02x>", s[0])
		}
		s = s[size:]
	}
	return append(dst, '"')
}

// escapes matches a surrogate pair, a lone surrogate (the one group), or an escaped backslash.
var escapes = regexp.MustCompile(`\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u([dD][89a-fA-F]..)|\\\\`)

// unquote reads a valid JSON string, keeping lone surrogates.
func unquote(quoted string) string {
	inner := quoted[1 : len(quoted)-1]
	if !strings.Contains(inner, `\`) {
		return inner
	}
	var out []byte
	from := 0
	if strings.Contains(inner, `\ud`) || strings.Contains(inner, `\uD`) {
		for _, m := range escapes.FindAllStringSubmatchIndex(inner, -1) {
			if m[2] < 0 {
				continue
			}
			unit, _ := strconv.ParseUint(inner[m[2]:m[3]], 16, 16)
			out, _ = jsontext.AppendUnquote(out, `"`+inner[from:m[0]]+`"`)
			out, from = append(out, 0xED, 0x80|byte(unit>>6)&0x3F, 0x80|byte(unit)&0x3F), m[1]
		}
	}
	out, _ = jsontext.AppendUnquote(out, `"`+inner[from:]+`"`)
	return string(out)
}
