package gen

import (
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
)

// Mutate returns a case made of variations on one that showed something new.
func Mutate(s *Source, kept *diff.Case) *diff.Case {
	c := *kept
	c.Name, c.Encoded, c.Order, c.Limits = "", nil, nil, Limits
	records := shape.Records(c.Event)
	switch {
	case len(records) == 0:
		c.Event = s.damageEvent(c.Event)
	case c.Value.Type == "avro" && s.OneIn(3):
		c.Value.Schema = s.damagedAvroSchema(c.Value.Schema)
	default:
		variations := make([]string, perSchema/4)
		for i := range variations {
			variations[i] = s.vary(&c, pick(s, records...).Text)
		}
		c.Event = shape.Event(variations...)
	}
	return &c
}

func (s *Source) vary(c *diff.Case, record string) string {
	tree, _ := diff.ParseTree(record)
	read := pick(s, c.ReadsOrAll()...)
	member := tree.Get(string(read))
	payload, ok := shape.Payload(member)
	if !ok || c.Field(read) == nil || s.OneIn(20) {
		// A null record would fail the whole event.
		if varied := s.damageTree(record, eventWords); varied != "null" {
			return varied
		}
		return record
	}
	for range pick(s, 1, 1, 2, 3) {
		switch {
		case c.Field(read).Type != "json":
			payload = s.damage(payload)
		case s.OneIn(2):
			payload = []byte(s.damageTree(string(payload), tellingNames))
		default:
			payload = s.damageText(payload)
		}
	}
	return shape.Replace(record, member, shape.Quote(payload))
}

// Blind changes random bytes of a case and knows nothing of their structure. It
// is the baseline that the generators are measured against.
func Blind(s *Source, seed *diff.Case) *diff.Case {
	c := *seed
	c.Name, c.Encoded, c.Order, c.Limits = "", nil, nil, Limits
	scrambleText := func(text string) string { return strings.ToValidUTF8(string(s.scramble([]byte(text))), "é") }
	records := shape.Records(c.Event)
	switch {
	case len(records) == 0 || c.Suite == diff.Consumer && s.OneIn(2):
		c.Event = scrambleText(c.Event)
	case c.Value.Type == "avro" && s.OneIn(3):
		c.Value.Schema = scrambleText(c.Value.Schema)
	default:
		record, _ := diff.ParseTree(records[0].Text)
		payload, _ := shape.Payload(record.Get("value"))
		variations := make([]string, perSchema/2)
		for i := range variations {
			variations[i] = shape.Replace(record.Text, record.Get("value"), shape.Quote(s.scramble(payload)))
		}
		c.Event = shape.Event(variations...)
	}
	return &c
}

func (s *Source) scramble(b []byte) []byte {
	for range s.between(1, 4) {
		at := s.Intn(len(b) + 1)
		b = slices.Concat(b[:at], []byte{byte(s.Intn(256))}[:s.Intn(2)], b[min(at+s.Intn(2), len(b)):])
	}
	return b
}
