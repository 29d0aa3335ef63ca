package gen

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"
)

var (
	// edgeRunes begin or end a range of UTF-8, UTF-16 or JSON, or are special to some reader.
	edgeRunes = []rune{
		0, 8, 9, 10, 11, 12, 13, 0x1B, 0x1F, ' ', '"', '\'', '/', '\\', '<', '=', 0x7F, 0x80, 0x85, 0xA0, 0xFF, 0x100, 0x301, 0x7FF, 0x800,
		0x2028, 0x2029, 0xD7FF, 0xE000, 0xFEFF, 0xFFFD, 0xFFFE, 0xFFFF, 0x10000, 0x1F600, 0x10FFFF,
	}
	edgeLeads         = []byte{0x80, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xEC, 0xED, 0xEE, 0xEF, 0xF0, 0xF1, 0xF3, 0xF4, 0xF5, 0xF8, 0xFE, 0xFF}
	edgeContinuations = []byte{0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBB, 0xBF, 0x7F, 0xC0}

	// inheritedNames are properties of every JavaScript object.
	inheritedNames = strings.Fields(`__proto__ __proto__ __proto__ constructor toString valueOf hasOwnProperty isPrototypeOf propertyIsEnumerable
		toLocaleString __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__`)
	// tellingNames mean something to JavaScript, to Node's Buffer or to the reference.
	tellingNames = strings.Fields(`length type data toJSON then prototype name buffer byteLength byteOffset parent offset BYTES_PER_ELEMENT
		null undefined true NaN Infinity -0 -1 00 01 1.0 1.5 1e3 +1 0x1 $ $$ @type key value headers records schemaId`)
)

func (s *Source) rune() rune {
	switch s.Intn(4) {
	case 0:
		return rune(s.Intn(0x80))
	case 1, 2:
		return pick(s, edgeRunes...)
	}
	if r := rune(s.Intn(pick(s, 0x100, 0x800, 0x10000, 0x110000))); utf8.ValidRune(r) {
		return r
	}
	return utf8.RuneError
}

// text returns about length() bytes of UTF-8, sometimes ill-formed if that is allowed.
func (s *Source) text(illFormed bool) []byte { return s.textOf(s.length(), illFormed) }

func (s *Source) textOf(size int, illFormed bool) []byte {
	const stretch = 48
	if size > stretch {
		// A long text repeats a piece, with others at both ends and at one place between.
		piece := append(s.textOf(s.Intn(6), false), 'x')
		out := bytes.Repeat(piece, size/len(piece))
		out = append(out, bytes.Repeat([]byte{'y'}, size-len(out))...)
		for _, at := range []int{0, s.Intn(size - 8), size} {
			if s.OneIn(2) {
				odd := s.textOf(s.between(1, 4), illFormed)
				copy(out[min(at, size-len(odd)):], odd)
			}
		}
		if !illFormed {
			return bytes.ToValidUTF8(out, []byte("?"))
		}
		return out
	}
	out := make([]byte, 0, size+4)
	oddness := pick(s, 0, 0, 8, 3, 2)
	if illFormed = illFormed && s.OneIn(3); size > 0 && s.OneIn(25) {
		out = append(out, "\uFEFF"...)
	}
	// One choice spells all the plain characters, so that short texts seldom repeat.
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 -."
	for spelling := uint32(s.Intn(1 << 24)); len(out) < size; spelling = spelling*0x9E3779B1 + 1 {
		switch {
		case oddness == 0 || !s.OneIn(oddness):
			out = append(out, plain[spelling%uint32(len(plain))])
		case illFormed && s.OneIn(2):
			out = append(out, pick(s, edgeLeads...))
			for range s.Intn(4) {
				out = append(out, pick(s, edgeContinuations...))
			}
		default:
			out = utf8.AppendRune(out, s.rune())
		}
	}
	return out
}

// binary returns size arbitrary bytes.
func (s *Source) binary(size int) []byte {
	out := make([]byte, size)
	const fresh = 24
	for i := range out {
		if i < fresh || i == size-1 {
			out[i] = byte(pick(s, s.Intn(256), s.Intn(256), 0, 0x7F, 0x80, 0xFF))
		} else {
			out[i] = out[i-fresh] + 1
		}
	}
	return out
}

// key returns a property name. Plain ones are few, so that they repeat.
func (s *Source) key() string {
	if s.telling {
		return pick(s, "__proto__", pick(s, tellingNames...), pick(s, tellingNames...), strconv.Itoa(s.Intn(12)))
	}
	switch s.Intn(12) {
	case 6:
		return strconv.Itoa(s.Intn(12))
	case 7:
		return pick(s, "", "", "", "0", "-") + strconv.FormatUint(pick(s, 1<<32-2+s.nudge(), s.magnitude(34)), 10)
	case 8:
		return pick(s, inheritedNames...)
	case 9:
		return pick(s, tellingNames...)
	case 10:
		return string(s.text(false))
	case 11:
		return "k" + strconv.Itoa(s.Intn(60))
	}
	return string(rune('a' + s.Intn(8)))
}
