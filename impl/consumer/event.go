package consumer

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/internal/jsonscan"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// An Event is one invocation's batch.
type Event struct {
	// EventSource is "aws:kafka" or "SelfManagedKafka". It is not checked.
	EventSource string
	// EventSourceARN is set for MSK only.
	EventSourceARN string
	// BootstrapServers is one comma-separated list, as Lambda sends it.
	BootstrapServers string
	// Records holds every partition's records, in the event's order.
	Records []*Record

	fields     value.Value
	partitions []partition
}

// A partition is one member of the event's "records". Its records are a part of [Event.Records].
type partition struct {
	name    string
	records []*Record
}

// Fields returns all of the event's members but "records", unknown ones included.
func (e *Event) Fields() value.Value { return e.fields }

// Parse finds the records of a raw event. It keeps no reference to payload,
// which the Lambda runtime reuses.
func (c *Consumer) Parse(ctx context.Context, payload []byte) (*Event, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if most := c.config.Limits.OrDefaults().EventBytes; len(payload) > most {
		return nil, eventError(&limit.Error{Limit: limit.EventBytes, Max: most})
	}
	e := envelope{config: &c.config}
	e.Text, e.Budget = string(payload), envelopeLimits(e.config).Budget()
	fields := e.event()
	if err := e.End(); err != nil {
		return nil, eventError(err)
	}
	event := &Event{fields: fields}
	if err := e.flatten(event); err != nil {
		return nil, err
	}
	event.EventSource, _ = fields.Get("eventSource").Text()
	event.EventSourceARN, _ = fields.Get("eventSourceArn").Text()
	event.BootstrapServers, _ = fields.Get("bootstrapServers").Text()
	return event, nil
}

func eventError(cause error) error {
	base := KafkaConsumerError{Message: "Cannot read the event: " + cause.Error(), Cause: cause}
	if _, overLimit := errors.AsType[*limit.Error](cause); overLimit {
		return &base
	}
	return &InputError{base, ErrorName(cause)}
}

// envelopeLimits leave room for the event's own structure, however tightly
// payloads are bounded. The event's size already bounds its items.
func envelopeLimits(c *Config) limit.Limits {
	return limit.Limits{Depth: max(c.Limits.Depth, limit.DefaultDepth), Items: math.MaxInt}
}

// parseValid parses a part of the event, which the envelope has validated. No
// text is undefined.
func parseValid(c *Config, text string) value.Value {
	if text == "" {
		return value.Undefined()
	}
	v, _ := value.ParseOptions{Quirks: c.Quirks, Limits: envelopeLimits(c)}.Parse(text)
	return v
}

// An envelope is the one pass over an event's text.
type envelope struct {
	jsonscan.Scanner
	config *Config

	// partitions maps each name under "records" to an index into groups, or to
	// undefined if it holds no array. It is undefined if "records" is no object.
	partitions value.Value
	groups     [][]*Record
	count      int // of all the groups' records
	spare      []Record

	keyMetadata, valueMetadata metadataCache
}

func (e *envelope) event() value.Value {
	if e.Peek() != '{' {
		e.Skip()
		return value.Undefined()
	}
	var fields []value.Member
	for more := e.Open('}'); more; more = e.More('}') {
		if name := e.Name(); name == "records" {
			e.partitions = e.records()
		} else {
			fields = append(fields, value.Member{Name: name, Value: parseValid(e.config, e.Skip())})
		}
	}
	return value.Object(fields...)
}

func (e *envelope) records() value.Value {
	if e.Peek() != '{' {
		e.Skip()
		return value.Undefined()
	}
	var partitions []value.Member
	for more := e.Open('}'); more; more = e.More('}') {
		partition := value.Member{Name: e.Name()}
		if e.Peek() == '[' {
			partition.Value = value.Int(int64(len(e.groups)))
			e.groups = append(e.groups, e.group())
		} else {
			e.Skip()
		}
		partitions = append(partitions, partition)
	}
	return value.Object(partitions...)
}

func (e *envelope) group() []*Record {
	var group []*Record
	for more := e.Open(']'); more; more = e.More(']') {
		if len(e.spare) == 0 {
			const typicalRecordBytes, mostAtOnce = 256, 128
			e.spare = make([]Record, min(1+(len(e.Text)-e.Pos)/typicalRecordBytes, mostAtOnce))
		}
		e.record(&e.spare[0])
		group, e.spare = append(group, &e.spare[0]), e.spare[1:]
	}
	e.count += len(group)
	return group
}

// flatten applies the reference's guard, and joins the partitions in
// JavaScript's property order.
func (e *envelope) flatten(event *Event) error {
	valid := e.partitions.Kind() == value.KindObject
	event.Records, event.partitions = make([]*Record, 0, e.count), make([]partition, 0, len(e.groups))
	for _, member := range e.partitions.Members() {
		if i, isArray := member.Value.Int64(); isArray {
			start := len(event.Records)
			event.Records = append(event.Records, e.groups[i]...)
			event.partitions = append(event.partitions, partition{member.Name, event.Records[start:]})
		} else {
			valid = false
		}
	}
	if !valid {
		return &KafkaConsumerError{Message: `Event is not a valid MSKEvent. Expected an object with a "records" property.`}
	}
	if i := slices.IndexFunc(event.Records, func(r *Record) bool { return r.text == "null" }); i >= 0 {
		return eventError(js.TypeError("record %d is null", i))
	}
	return nil
}

func (e *envelope) record(r *Record) {
	r.config = e.config
	if e.Peek() != '{' {
		r.text = e.Skip()
		return
	}
	start := e.Pos
	for more := e.Open('}'); more; more = e.More('}') {
		switch e.Name() {
		case "topic":
			r.Topic = e.text()
		case "partition":
			r.Partition = int32(min(max(e.integer(), math.MinInt32), math.MaxInt32))
		case "offset":
			r.Offset = e.integer()
		case "timestamp":
			r.Timestamp = e.integer()
		case "timestampType":
			r.TimestampType = e.text()
		case "key":
			r.key = e.original()
		case "value":
			r.value = e.original()
		case "headers":
			r.headers = e.Skip()
		case "keySchemaMetadata":
			r.KeySchemaMetadata = e.metadata(&e.keyMetadata)
		case "valueSchemaMetadata":
			r.ValueSchemaMetadata = e.metadata(&e.valueMetadata)
		default:
			e.Skip()
		}
	}
	r.text = e.Text[start:e.Pos]
}

func (e *envelope) original() value.Value {
	if e.Peek() == '"' {
		return value.String(e.Unquote())
	}
	return parseValid(e.config, e.Skip())
}

func (e *envelope) text() string {
	s, _ := e.original().Text()
	return s
}

func (e *envelope) integer() int64 {
	const alwaysExact = 15 // digits that neither overflow nor round
	literal := e.Skip()
	var n int64
	for i := range len(literal) {
		if literal[i]-'0' > 9 || i == alwaysExact {
			return e.unusualInteger(literal)
		}
		n = n*10 + int64(literal[i]-'0')
	}
	return n
}

func (e *envelope) unusualInteger(literal string) int64 {
	v := parseValid(e.config, literal)
	// json-number-rounding: the largest offsets round up, out of int64.
	if f, _ := v.Float64(); f == 1<<63 && e.config.Quirks.Has(quirk.JSONNumberRounding) {
		return math.MaxInt64
	}
	n, _ := v.Int64()
	return n
}

// A metadataCache lets consecutive records share metadata that reads the same.
type metadataCache struct {
	text   string
	parsed *SchemaMetadata
}

func (e *envelope) metadata(last *metadataCache) *SchemaMetadata {
	if e.Peek() == '{' && last.parsed != nil && last.text[0] == '{' && strings.HasPrefix(e.Text[e.Pos:], last.text) {
		e.Pos += len(last.text)
		return last.parsed
	}
	text := e.Skip()
	if e.Err != nil {
		return nil
	}
	m := &SchemaMetadata{original: parseValid(e.config, text)}
	m.DataFormat, _ = m.original.Get("dataFormat").Text()
	m.SchemaID, _ = m.original.Get("schemaId").Text()
	*last = metadataCache{text, m}
	return m
}
