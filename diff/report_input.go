package diff

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Input is one piece of a finding's smallest case, as people read it.
type Input struct {
	Name string
	Text Text
	// Hex is set if Text is a dump, whose lines must not wrap.
	Hex bool
}

const shownBytes = 2000

// Inputs takes the finding's case apart: the bytes concerned, how they are read, and the event.
func (f *Finding) Inputs() (inputs []Input) {
	c := f.Case
	if c == nil {
		return nil
	}
	add := func(name, text string) {
		if text != "" {
			inputs = append(inputs, Input{Name: name, Text: Text(Excerpt(strings.TrimSpace(text), 0, shownBytes))})
		}
	}
	addBytes := func(name string, payload []byte) {
		if text := string(payload); utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }) {
			add(name+", as text", text)
		}
		dump := strings.TrimSpace(hex.Dump(payload[:min(len(payload), shownBytes/4)]))
		if len(payload) > shownBytes/4 {
			dump += "\n…"
		}
		inputs = append(inputs, Input{Name: name + ", " + plural(len(payload), "byte"), Text: Text(dump), Hex: true})
	}
	if p := c.Probe; p != nil {
		if add("probe", (&Probe{Op: p.Op, Params: p.Params}).String()); len(p.Bytes) > 0 {
			addBytes("input", p.Bytes)
		}
		return inputs
	}
	for _, read := range []Read{ReadKey, ReadValue} {
		if _, at, ok := f.Read(); ok && at != read {
			continue
		}
		if len(f.Payload) > 0 {
			addBytes(string(read), f.Payload)
		}
		field := c.Field(read)
		add(strings.TrimSpace(fmt.Sprintf("%s schema: %s %s %s", read, field.Type, field.Message, field.Framing)), field.Schema)
		for _, path := range slices.Sorted(maps.Keys(field.Imports)) {
			add("import "+path, field.Imports[path])
		}
	}
	if string(f.Input) == c.Event {
		add("event", c.Event)
	} else {
		add("record", string(f.Input))
	}
	return inputs
}

// payloadBehind returns the bytes of the key or value at which d lies, if they are base64.
func payloadBehind(v Verdict, d Divergence) []byte {
	record, read, ok := d.Read()
	side := slices.Index([]Read{ReadKey, ReadValue}, read)
	if !ok || side < 0 || record >= len(v.Subject.Payloads) {
		return nil
	}
	payload, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(v.Subject.Payloads[record][side], "="))
	if err != nil {
		return nil
	}
	return payload
}
