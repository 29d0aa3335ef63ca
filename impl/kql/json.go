package kql

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"unicode/utf8"
)

// IsControl reports whether a terminal may act on r: the C0 and C1 codes, line
// separators, and the codes that reverse the direction of text.
func IsControl(r rune) bool {
	return r < ' ' || r >= 0x7f && r < 0xa0 || r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069
}

// JSONCell returns a cell for compact JSON text, with the control codes that JSON
// allows in a string escaped. It may keep text.
func JSONCell(text []byte) Cell {
	var escaped []byte
	for i := bytes.IndexFunc(text, IsControl); i >= 0; i = bytes.IndexFunc(text, IsControl) {
		r, size := utf8.DecodeRune(text[i:])
		escaped, text = appendEscape(append(escaped, text[:i]...), r), text[i+size:]
	}
	if escaped != nil {
		text = append(escaped, text...)
	}
	return Cell{Type: JSON, Bytes: text}
}

func appendBytes(dst, b []byte) []byte {
	if b == nil {
		return append(dst, "null"...)
	}
	if quoted, ok := appendString(dst, b); ok {
		return quoted
	}
	return append(base64.StdEncoding.AppendEncode(append(dst, `{"base64":"`...), b), `"}`...)
}

// appendString checks that text is UTF-8 and quotes it, in one pass. Exports spend most of their time here.
func appendString(dst, text []byte) (_ []byte, valid bool) {
	dst = append(dst, '"')
	for {
		dst, text = appendASCII(dst, text)
		if len(text) == 0 {
			return append(dst, '"'), true
		}
		for len(text) > 0 && asciiWidth[text[0]] == 0 {
			r, size := utf8.DecodeRune(text)
			switch {
			case r == utf8.RuneError && size == 1:
				return nil, false
			case IsControl(r):
				dst = appendEscape(dst, r)
			default:
				dst = append(dst, text[:size]...)
			}
			text = text[size:]
		}
	}
}

// asciiWidth is how many bytes a printable ASCII character takes in a JSON string.
var asciiWidth = func() (widths [256]uint8) {
	for c := ' '; c <= '~'; c++ {
		widths[c] = 1
	}
	widths['"'], widths['\\'] = 2, 2
	return widths
}()

// appendASCII escapes the printable ASCII at the start of text, and returns the rest.
// It does not branch on quotes, which JSON payloads are full of.
func appendASCII(dst, text []byte) (_, rest []byte) {
	n := len(dst)
	dst = slices.Grow(dst, 2*len(text))
	dst = dst[:cap(dst)]
	for i, c := range text {
		width := int(asciiWidth[c])
		if width == 0 {
			return dst[:n], text[i:]
		}
		dst[n] = '\\'
		n += width
		dst[n-1] = c
	}
	return dst[:n], nil
}

func appendEscape(dst []byte, r rune) []byte {
	switch r {
	case '\n':
		return append(dst, `\n`...)
	case '\r':
		return append(dst, `\r`...)
	case '\t':
		return append(dst, `\t`...)
	}
	const hex = "0123456789abcdef"
	return append(dst, '\\', 'u', hex[r>>12&15], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}

func listCell(ids []int32) Cell {
	return Cell{Type: JSON, Bytes: bytes.ReplaceAll(fmt.Append(nil, ids), []byte(" "), []byte(","))}
}
