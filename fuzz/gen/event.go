package gen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
)

var (
	eventWords = strings.Fields(`records eventSource topic partition offset timestamp timestampType key value headers keySchemaMetadata
		valueSchemaMetadata schemaId originalKey originalValue originalHeaders __proto__ 0 YQ==`)

	// smallFields keep an event's cost in its envelope.
	smallFields = []diff.Field{
		{}, {}, {}, {Type: "json"}, {Type: "json"},
		{Type: "avro", Schema: `"bytes"`},
		{Type: "avro", Schema: `["null","long"]`},
		{Type: "protobuf", Schema: `syntax = "proto3"; message M { int32 id = 1; string name = 2; }`, Message: "M"},
	}
)

// An eventWriter writes a whole event.
type eventWriter struct {
	*jsonWriter
	key, value side
	// oddOdds is one in how many members is not what Lambda would send.
	oddOdds int
}

// A side writes keys, or values.
type side struct {
	name  string
	field diff.Field
	route route
	write func() ([]byte, string)
}

// Event returns a case that is about its envelope: partitions, members, headers, text and reads.
func Event(s *Source) *diff.Case {
	c := &diff.Case{Suite: diff.Consumer, Key: s.smallField(), Value: s.smallField(), Limits: Limits, Printed: s.OneIn(12)}
	w := eventWriter{jsonWriter: s.jsonWriter(false), oddOdds: pick(s, 40, 40, 12, 5)}
	w.key = side{"key", c.Key, s.route(), s.payloads(c.Key, Limits)}
	w.value = side{"value", c.Value, s.route(), s.payloads(c.Value, Limits)}
	// An event that is refused whole says nothing of its records, so those to be damaged are small.
	records := pick(s, 4, 1, 1, 2, 16, 32)
	if s.OneIn(100) {
		records = s.size(300)
	}
	w.event(records)
	if c.Event = string(w.out); records <= 2 {
		c.Event = s.damageEvent(c.Event)
	}
	if s.OneIn(6) {
		for range s.between(1, 4) {
			c.Reads = append(c.Reads, pick(s, diff.ReadValue, diff.ReadKey, diff.ReadHeaders, diff.ReadRecord))
		}
	}
	if s.OneIn(10) {
		for range records {
			c.Order = append(c.Order, s.Intn(records))
		}
	}
	return c
}

// misspeltEvent returns a small event in which one part is nearly JSON, or is of another type. Each has a reader of its own.
func misspeltEvent(s *Source) *diff.Case {
	event := shape.Event(fmt.Sprintf(`{"topic":"t","partition":%d,"offset":%d,"timestamp":%d,"key":null,"value":"AA==","valueSchemaMetadata":{"a":1},"headers":[{"h":[%d,%d]}],"x":true}`,
		s.Intn(20), s.magnitude(63), s.magnitude(41), s.Intn(256), s.Intn(256)))
	root, _ := diff.ParseTree(event)
	node, token := pick(s, slices.Collect(shape.Nodes(root))...), pick(s, "0", "0", "-", "+", ".", "e", pick(s, jsonTokens...))
	misspelt := pick(s, token+node.Text, token+node.Text, node.Text+token, node.Text[:len(node.Text)-1], node.Text[1:], "null", s.odd())
	return &diff.Case{Suite: diff.Consumer, Event: shape.Replace(event, node, misspelt), Limits: Limits}
}

// mistypedEvent returns a tiny event in which any one character of a record is any other, or is missing,
// or is where the text ends. It is short, so that each such slip soon comes up.
func mistypedEvent(s *Source) *diff.Case {
	record := fmt.Sprintf(`"offset":%d,"headers":[{"h":[%d,%d,%d]}]`, s.Intn(100), s.Intn(256), s.Intn(256), s.between(-128, 127))
	event := shape.Event("{" + record + "}")
	at := strings.Index(event, record) + s.between(len(`"offset"`), len(record))
	// Each mark is read by code of its own, where one digit is much like another.
	for toMark := s.OneIn(2); toMark && !strings.ContainsRune(`,:[]{}`, rune(event[at])); {
		at++
	}
	switch s.Intn(12) {
	case 0:
		event = event[:at]
	case 1:
		event = event[:at] + event[at+1:]
	case 2, 3:
		event = event[:at] + pick(s, "/", ":") + event[at+1:] // either side of the digits
	default:
		event = event[:at] + string(rune(s.Intn(0x80))) + event[at+1:]
	}
	return &diff.Case{Suite: diff.Consumer, Event: event, Reads: []diff.Read{diff.ReadRecord, diff.ReadHeaders}, Limits: Limits}
}

// strayControlEvent returns an event with a control character at any place in a payload, which is read many bytes at a time.
func strayControlEvent(s *Source) *diff.Case {
	text := []byte(strings.Repeat(pick(s, "AAAA", "abcd", "09+/"), s.between(1, 20)))
	text[s.Intn(len(text))] = byte(pick(s, 0x1F, s.Intn(' ')))
	return &diff.Case{Suite: diff.Consumer, Event: shape.Event(Record(`"`+string(text)+`"`, "")), Reads: []diff.Read{diff.ReadValue}, Limits: Limits}
}

func (s *Source) smallField() diff.Field {
	field := pick(s, smallFields...)
	if field.Type != "" && s.OneIn(8) {
		field.Parser = pick(s, "count", "count", "erase", "reject", "reject-silently", "throw")
	}
	if field.Schema != "" && s.OneIn(20) {
		field.Schema, field.Message = "", ""
	}
	return field
}

func (s *Source) damageEvent(event string) string {
	if s.OneIn(2) {
		return s.damageTree(event, eventWords)
	}
	return strings.ToValidUTF8(string(s.damageText([]byte(event))), "é")
}

// A member is a name, and what writes its value.
type member struct {
	name  string
	write func()
}

func (w *eventWriter) literal(name, text string) member {
	return member{name, func() { w.token(text) }}
}

// object writes members, now and then out of order, repeated, missing, of another type or among strangers.
func (w *eventWriter) object(members ...member) {
	for i := len(members) - 1; i >= 0; i-- {
		if !w.OneIn(w.oddOdds) || members[i].name == "records" && !w.OneIn(10) {
			continue
		}
		switch w.Intn(5) {
		case 0:
			members = append(members[:i], members[i+1:]...)
		case 1:
			members = append(members, w.literal(members[i].name, w.odd()))
		case 2:
			members = append(members, w.literal(pick(w.Source, w.Source.key(), pick(w.Source, eventWords[1:]...)), w.odd()))
		default:
			members[i] = w.literal(members[i].name, w.odd())
		}
	}
	if w.OneIn(5) {
		shuffle(w.Source, members)
	}
	w.list("{", "}", len(members), func(i int) {
		w.name(members[i].name)
		members[i].write()
	})
}

func (w *eventWriter) event(records int) {
	members := []member{w.literal("eventSource", `"SelfManagedKafka"`), w.literal("bootstrapServers", `"b1:9092,b2:9092"`)}
	if w.OneIn(2) {
		members = append(members[1:], w.literal("eventSource", `"aws:kafka"`), w.literal("eventSourceArn", `"arn:aws:kafka:us-east-1:1:cluster/c/1"`))
	}
	partitions := pick(w.Source, 1, 1, 2, 3, 5, w.size(2*records+2))
	w.token("")
	w.object(append(members, member{"records", func() {
		w.list("{", "}", partitions, func(i int) {
			w.name(pick(w.Source, "orders-"+strconv.Itoa(w.size(20)), "a-b-"+strconv.Itoa(i), w.Source.key()))
			n := min(pick(w.Source, (records+partitions-i-1)/(partitions-i), w.Intn(records+1)), records)
			records -= n
			w.list("[", "]", n, func(int) { w.record() })
		})
	}})...)
}

func (w *eventWriter) record() {
	if w.OneIn(10 * w.oddOdds) {
		w.token(w.odd())
		return
	}
	number := func(width int) string {
		if w.OneIn(12) {
			return w.jsonNumber()
		}
		return strconv.FormatUint(w.magnitude(width), 10)
	}
	members := []member{
		{"topic", func() { w.quote(pick(w.Source, "orders", "orders", w.Source.key())) }},
		w.literal("partition", number(31)),
		w.literal("offset", number(63)),
		w.literal("timestamp", number(63)),
		w.literal("timestampType", pick(w.Source, `"CREATE_TIME"`, `"LOG_APPEND_TIME"`)),
		{"headers", w.headers},
	}
	w.object(w.appendPayload(w.appendPayload(members, w.key), w.value)...)
}

func (w *eventWriter) appendPayload(members []member, side side) []member {
	w.beginPayload()
	w.left = min(w.left, 4)
	body, _ := side.write()
	payload, metadata, _ := w.deliver(side.field, side.route, body)
	if metadata != "" {
		members = append(members, w.literal(side.name+"SchemaMetadata", metadata))
	}
	switch w.Intn(16) {
	case 1:
		return members
	case 2:
		return append(members, w.literal(side.name, pick(w.Source, "null", `""`)))
	case 3, 4:
		return append(members, w.literal(side.name, w.damageBase64(payload)))
	}
	return append(members, member{side.name, func() { w.quote(strings.Trim(shape.Quote(payload), `"`)) }})
}

func (w *eventWriter) headers() {
	count := pick(w.Source, 0, 1, 1, 2)
	if w.OneIn(40) {
		count = w.size(70)
	}
	w.list("[", "]", count, func(int) {
		if w.OneIn(4 * w.oddOdds) {
			w.token(w.odd())
			return
		}
		w.list("{", "}", pick(w.Source, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 2, 3), func(int) {
			w.name(w.Source.key())
			w.headerBytes()
		})
	})
}

func (w *eventWriter) headerBytes() {
	if w.OneIn(w.oddOdds) {
		w.token(pick(w.Source, "null", w.odd(), w.odd(), string(diff.AppendText(nil, string([]rune{w.rune(), w.rune(), w.rune()})))))
		return
	}
	text, signed, spoilt := w.text(true), w.OneIn(2), -1
	if w.OneIn(w.oddOdds) {
		spoilt = w.Intn(len(text))
	}
	w.list("[", "]", len(text), func(i int) {
		switch {
		case i == spoilt:
			w.token(pick(w.Source, strconv.FormatInt(w.integer(12), 10), w.odd()))
		case signed:
			w.token(strconv.Itoa(int(int8(text[i]))))
		default:
			w.token(strconv.Itoa(int(text[i])))
		}
	})
}

// Headers returns a case that reads only headers.
func Headers(s *Source, count int) *diff.Case {
	records := make([]string, count)
	for i := range records {
		w := eventWriter{jsonWriter: s.jsonWriter(false), oddOdds: pick(s, 12, 4)}
		if s.OneIn(16) {
			w.token(pick(s, "null", s.odd()))
		} else {
			w.headers()
		}
		records[i] = `{"headers":` + string(w.out) + "}"
	}
	return &diff.Case{Suite: diff.Consumer, Event: shape.Event(records...), Reads: []diff.Read{diff.ReadHeaders}, Limits: Limits}
}

// oddRecords returns many bare records, each with one member that Lambda would not send.
// In a whole event, one such member in forty is too few to try each coercion in each place.
func oddRecords(s *Source) *diff.Case {
	const count = 64
	if s.OneIn(3) {
		return Headers(s, count)
	}
	c, records := ValueCase(s.smallField()), make([]string, count)
	for i := range records {
		if records[i] = Record(s.odd(), "{}"); c.Value.Type == "protobuf" && s.OneIn(2) {
			records[i] = Record(`"AAgB"`, `{"schemaId":`+s.odd()+"}")
		}
	}
	c.Suite, c.Event = diff.Consumer, shape.Event(records...)
	return c
}
