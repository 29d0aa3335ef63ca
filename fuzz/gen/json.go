package gen

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// A jsonWriter writes JSON in one of its many spellings.
type jsonWriter struct {
	*Source
	out []byte
	// One in this many places gets white space, and one in this many characters an escape. 0 is none.
	spaceOdds, escapeOdds int
	illFormed             bool
}

func (s *Source) jsonWriter(illFormed bool) *jsonWriter {
	return &jsonWriter{Source: s, out: make([]byte, 0, 128), spaceOdds: pick(s, 0, 0, 0, 0, 6, 2), escapeOdds: pick(s, 0, 0, 0, 12, 2), illFormed: illFormed}
}

// token writes punctuation or a literal, and perhaps space after it.
func (w *jsonWriter) token(text string) {
	if w.out = append(w.out, text...); w.spaceOdds > 0 && w.OneIn(w.spaceOdds) {
		w.out = append(w.out, pick(w.Source, " ", "\n", "\t", "\r", "\r\n  ")...)
	}
}

func (w *jsonWriter) list(opener, closer string, n int, each func(i int)) {
	w.token(opener)
	for i := range n {
		if i > 0 {
			w.token(",")
		}
		each(i)
	}
	w.token(closer)
}

func (w *jsonWriter) name(name string) {
	w.quote(name)
	w.token(":")
}

func (w *jsonWriter) quote(text string) {
	const escapedAtMost = 64
	w.out = append(w.out, '"')
	for i := 0; i < len(text); {
		if c := text[i]; (w.escapeOdds == 0 || i >= escapedAtMost) && c >= ' ' && c != '"' && c != '\\' {
			w.out, i = append(w.out, c), i+1
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		short := strings.IndexRune("\"\\/\b\f\n\r\t", r)
		chosen := w.escapeOdds > 0 && i < escapedAtMost && w.OneIn(w.escapeOdds)
		switch {
		case short >= 0 && r == '/' == chosen:
			w.out = append(w.out, '\\', `"\/bfnrt`[short])
		case chosen && r != utf8.RuneError || r < ' ' || r == '"' || r == '\\':
			for _, unit := range utf16.AppendRune(nil, r) {
				w.out = fmt.Appendf(w.out, pick(w.Source, `\u%04x`, `\u%04X`), unit)
			}
		default:
			w.out = append(w.out, text[i:i+size]...)
		}
		i += size
	}
	w.token(`"`)
}

// string writes any string, perhaps with surrogates that have no partner.
func (w *jsonWriter) string() {
	if !w.OneIn(12) {
		w.quote(string(w.text(w.illFormed)))
		return
	}
	w.out = append(w.out, '"')
	for range w.between(1, 3) {
		w.out = append(w.out, pick(w.Source, `\ud800`, `\udbff`, `\udc00`, `\uDFFF`, `\ud83d`, `\ude00`, `\ud7ff`, `\ue000`, "a", `\\`, "😀")...)
	}
	w.token(`"`)
}

func (w *jsonWriter) value() {
	switch w.Intn(9) {
	case 0:
		w.token(pick(w.Source, "null", "true", "false"))
	case 1, 2, 3:
		w.token(w.jsonNumber())
	case 4, 5:
		w.string()
	default:
		w.container()
	}
}

func (w *jsonWriter) container() {
	if w.OneIn(2) {
		w.list("[", "]", w.count(), func(int) { w.value() })
		return
	}
	w.list("{", "}", w.count(), func(int) {
		if w.OneIn(40) {
			w.string()
			w.token(":")
		} else {
			w.name(w.key())
		}
		w.value()
	})
}

// odd returns JSON for a place that expects one type: something small, of any
// type, that JavaScript may well coerce.
func (s *Source) odd() string {
	switch s.Intn(10) {
	case 0, 1:
		return pick(s, "null", "true", "false", "0", "-0", "1", `""`, "[]", "{}")
	case 2:
		return s.jsonNumber()
	case 3:
		space := pick(s, "", "", " ", `\t`, `\n`, `\u000b`, `\u00a0`, `\ufeff`, `\u0085`, `\u2028`, `\u180e`)
		return `"` + space + pick(s, s.jsonNumber(), "11", "65", "+7.", ".5e2", "0x41", "0Xff", "0b101", "0o17", "0o8", "-0x1", "Infinity", "-Infinity", "1_0", "e1") + pick(s, "", space) + `"`
	case 4:
		items := make([]string, pick(s, 1, 1, 2, 4, 10, 11))
		for i := range items {
			items[i] = strconv.Itoa(s.Intn(300))
		}
		if s.OneIn(2) {
			items[0] = s.odd()
		}
		return "[" + strings.Join(items, ",") + "]"
	case 5:
		members := []string{`"length":` + pick(s, strconv.Itoa(s.Intn(13)), "2", "-1", "1.5", "10.5", `"12"`, "null")}
		for range s.between(1, 3) {
			members = append(members, `"`+pick(s, "0", "1", "2", "01", "-1")+`":`+pick(s, func() string { return strconv.Itoa(s.Intn(300)) }, s.odd)())
		}
		return "{" + strings.Join(members, ",") + "}"
	case 6:
		return `{"type":` + pick(s, `"Buffer"`, `"Buffer"`, `"buffer"`) + `,"data":` + pick(s, "[8,7]", "[]", `"ab"`, "[321,-1]") + pick(s, "", "", `,"length":1`) + "}"
	case 7:
		return `{"` + pick(s, "length", "toString", "valueOf", "0", "a") + `":` + s.odd() + pick(s, "", `,"length":4`) + "}"
	}
	w := s.jsonWriter(false)
	outer := s.left
	s.left = 4
	w.value()
	s.left = outer
	return string(w.out)
}

// jsonText returns a document, or something near one.
func (s *Source) jsonText() []byte {
	w := s.jsonWriter(true)
	w.token(pick(s, "", "", "", "", "", "", "", "", "", "", "", "\uFEFF"))
	if s.OneIn(4) {
		w.value()
	} else {
		w.container()
	}
	if s.flawOdds > 0 {
		return s.damageText(w.out)
	}
	return w.out
}

// nestedJSON returns a document about as deep or as full as limits allow, and what reading it must give.
func (s *Source) nestedJSON(limits limit.Limits) (text, encoded string) {
	depth, items := max(limits.Depth+int(s.nudge()), 1), 0
	if limits.Items < limit.DefaultDepth {
		depth = s.between(1, limits.Depth+1)
	}
	text = "1"
	for level := range depth {
		extra := 0
		if level < 4 && limits.Items < limit.DefaultDepth {
			extra = s.Intn(3)
		}
		if items += 1 + extra; extra == 0 && s.OneIn(2) {
			text = `{"a":` + text + "}"
		} else {
			text = "[" + strings.Repeat("0,", extra) + text + "]"
		}
	}
	if depth > limits.Depth || items > limits.Items {
		return text, diff.Malformed
	}
	return text, text
}
