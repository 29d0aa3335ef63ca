package gen

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
)

// place returns a position in [0, size], often near an end.
func (s *Source) place(size int) int {
	return min(max(pick(s, s.Intn(size+1), s.Intn(size+1), s.Intn(size+1), size-s.Intn(5), s.Intn(3)), 0), size)
}

// damage returns a changed copy of a binary payload.
func (s *Source) damage(payload []byte) []byte {
	at := s.place(len(payload))
	next := min(at+1, len(payload))
	head, tail := payload[:at], payload[next:]
	old := byte(0)
	if next > at {
		old = payload[at]
	}
	switch s.Intn(10) {
	case 0:
		return slices.Clone(head)
	case 1:
		return slices.Concat(head, []byte{old ^ 1<<s.Intn(8)}, tail)
	case 2:
		return slices.Concat(head, []byte{old + byte(s.nudge())}, tail)
	case 3:
		return slices.Concat(head, s.binary(1), tail)
	case 4:
		return slices.Concat(head, s.binary(s.between(1, 3)), payload[at:])
	case 5:
		return slices.Concat(head, payload[min(at+s.between(1, 4), len(payload)):])
	case 6:
		return slices.Concat(head, binary.AppendUvarint(nil, s.magnitude(pick(s, 8, 64))), tail)
	case 7:
		return slices.Concat(head, pad([]byte{old & 0x7F}, s.between(1, 11)), tail)
	case 8:
		return s.endingInVarint(head)
	}
	return slices.Concat(payload[:min(at+s.between(1, 12), len(payload))], payload[at:])
}

var jsonTokens = append(strings.Fields(`{ } [ ] , : " \ \u \u12 \x \' - + . e E 0 00 9 / ' null tru NaN // ; @ G g _`),
	" ", "\x00", "\x1f", "\t", "\n", "\v", "\f", "\x7f", "\u00a0", "\u2028", "\uFEFF")

// damageText returns a changed copy of JSON text.
func (s *Source) damageText(text []byte) []byte {
	at := s.place(len(text))
	switch next := min(at+1, len(text)); s.Intn(6) {
	case 0:
		return slices.Clone(text[:at])
	case 1:
		return slices.Concat(text[:at], text[next:])
	case 2:
		return slices.Concat(text[:at], []byte(pick(s, jsonTokens...)), text[at:])
	case 3:
		return slices.Concat(text[:at], []byte(pick(s, jsonTokens...)), text[next:])
	case 4:
		return slices.Concat(text[:at], []byte{byte(s.Intn(0x80))}, text[next:])
	}
	return s.damage(text)
}

// damageTree changes one node of a JSON document, and leaves it JSON. words are
// names and strings that mean something there.
func (s *Source) damageTree(text string, words []string) string {
	root, err := diff.ParseTree(text)
	if err != nil {
		return text
	}
	nodes := slices.Collect(shape.Nodes(root))
	node := pick(s, nodes...)
	replacement := pick(s, s.odd, s.odd, func() string { return pick(s, nodes...).Text }, func() string { return `"` + pick(s, words...) + `"` })()
	switch choice := s.Intn(6); {
	case choice <= 3 && strings.Trim(node.Text, "-0123456789") == "":
		replacement = s.nearNumber(node.Text)
	case choice == 0 && len(node.Children) > 0:
		i := s.Intn(len(node.Children))
		if s.OneIn(4) {
			return shape.Without(text, node, 0, len(node.Children))
		}
		return shape.Without(text, node, i, i+1)
	case choice <= 2 && node.IsObject():
		return shape.With(text, node, `"`+pick(s, words...)+`":`+replacement)
	case choice <= 2 && node.IsArray() && len(node.Children) > 0:
		return shape.With(text, node, pick(s, pick(s, node.Children...).Text, replacement))
	case choice == 3:
		return shape.Replace(text, node, "["+node.Text+"]")
	}
	if inner, isText := node.Unquoted(); isText && s.OneIn(2) {
		replacement = string(diff.AppendText(nil, strings.ToValidUTF8(string(s.damageText([]byte(inner))), ".")))
	}
	return shape.Replace(text, node, replacement)
}

// nearNumber returns a number beside a whole one, or beside a bound that it is likely to be held to.
func (s *Source) nearNumber(whole string) string {
	n, _ := strconv.ParseInt(whole, 10, 64)
	return strconv.FormatInt(pick(s, 0, 0, n, -n, s.integer(64))+int64(s.nudge()), 10) + pick(s, "", "", "", "", ".0", ".5")
}

// damageBase64 returns a payload's text in an event, spelt as only a lenient reader takes it.
func (s *Source) damageBase64(payload []byte) string {
	text := strings.Trim(shape.Quote(payload), `"`)
	if s.OneIn(3) {
		text = strings.TrimRight(text, "=") + strings.Repeat("=", s.Intn(5))
	}
	if s.OneIn(4) {
		text = strings.NewReplacer("+", "-", "/", "_").Replace(text)
	}
	runes := []rune(text)
	if s.OneIn(6) {
		// In lines, as MIME and PEM have it.
		lines, ending := slices.Collect(slices.Chunk(runes, pick(s, 4, 8, 64, 76))), []rune(pick(s, "\r\n", "\n"))
		runes = nil
		for _, line := range lines {
			runes = append(append(runes, line...), ending...)
		}
	}
	for range pick(s, 1, 1, 0, 2, 4) {
		at := s.place(len(runes))
		odd := pick(s, '=', '=', '\n', '\r', ' ', '-', '_', '/', 'B', rune(s.Intn(0x80)), rune(0x100*s.between(1, 3)+s.Intn(0x80)), s.rune())
		// A run of four keeps the length that a strict reader looks at first.
		runes = slices.Replace(runes, at, min(at+s.Intn(2), len(runes)), slices.Repeat([]rune{odd}, pick(s, 1, 1, 1, 2, 4, 4))...)
	}
	return string(diff.AppendText(nil, string(runes)))
}
