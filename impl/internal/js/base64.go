package js

import (
	"encoding/base64"
	"encoding/binary"

	"github.com/kafkaparity/kafkaparity/impl/internal/utf"
)

const notDigit = 0xFF << 24

// digitBits gives, for a digit at each place of a group of four, its part of the
// group's three bytes, lowest first. Most of an event is base64, and this reads
// it twice as fast as encoding/base64 does.
var digitBits = func() (table [4][256]uint32) {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	for place := range table {
		for c := range table[place] {
			table[place][c] = notDigit
		}
		for n := range uint32(len(alphabet)) {
			group := n << (18 - 6*place)
			table[place][alphabet[n]] = group>>16 | group&0xFF00 | group&0xFF<<16
		}
	}
	return table
}()

// PaddedBase64 decodes s if it is in the standard alphabet, padded, and has no
// line breaks. Stray trailing bits pass. It writes over scratch, if that is large enough.
func PaddedBase64(s string, scratch []byte) ([]byte, bool) {
	if len(s)%4 != 0 || s == "" {
		return []byte{}, s == ""
	}
	size := len(s) / 4 * 3
	if cap(scratch) < size {
		scratch = make([]byte, size)
	}
	out := scratch[:size]
	rest, seen, t := out, uint32(0), &digitBits
	// Each store of four bytes has one to spare, which the next overwrites.
	for ; len(s) > 8 && len(rest) > 6; s, rest = s[8:], rest[6:] {
		first := t[0][s[0]] | t[1][s[1]] | t[2][s[2]] | t[3][s[3]]
		binary.LittleEndian.PutUint32(rest, first)
		second := t[0][s[4]] | t[1][s[5]] | t[2][s[6]] | t[3][s[7]]
		binary.LittleEndian.PutUint32(rest[3:], second)
		seen |= first | second
	}
	if len(s) > 4 {
		group := t[0][s[0]] | t[1][s[1]] | t[2][s[2]] | t[3][s[3]]
		binary.LittleEndian.PutUint32(rest, group)
		s, rest, seen = s[4:], rest[3:], seen|group
	}
	c, d, padding := s[2], s[3], 0
	if d == '=' {
		if d, padding = 'A', 1; c == '=' {
			c, padding = 'A', 2
		}
	}
	last := t[0][s[0]] | t[1][s[1]] | t[2][c] | t[3][d]
	rest[0], rest[1], rest[2] = byte(last), byte(last>>8), byte(last>>16)
	return out[:len(out)-padding], (seen|last)&notDigit == 0
}

// LenientBase64 is Buffer.from(s, "base64"), which never fails: it takes both
// alphabets, skips anything else and stops at the first '='. With lowBytes it
// drops each code unit's high byte first, as older Nodes do.
func LenientBase64(s string, scratch []byte, lowBytes bool) []byte {
	if out, ok := PaddedBase64(s, scratch); ok {
		return out
	}
	digits := make([]byte, 0, len(s))
	for _, unit := range utf.Units(s) {
		if unit > 0xFF && !lowBytes {
			continue
		}
		c := byte(unit)
		if c == '=' {
			break
		}
		switch {
		case c == '-':
			digits = append(digits, '+')
		case c == '_':
			digits = append(digits, '/')
		case c == '+' || c == '/' || c-'0' <= 9 || c|0x20-'a' <= 'z'-'a':
			digits = append(digits, c)
		}
	}
	if len(digits)%4 == 1 {
		digits = digits[:len(digits)-1]
	}
	out, _ := base64.RawStdEncoding.AppendDecode(nil, digits) // only digits are left
	return out
}
