package consumer

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/internal/jsonscan"
	"github.com/kafkaparity/kafkaparity/impl/limit"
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
	return c.parse(ctx, payload, new(storage))
}

func (c *Consumer) parse(ctx context.Context, payload []byte, into *storage) (*Event, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if most := c.config.Limits.OrDefaults().EventBytes; len(payload) > most {
		return nil, eventError(&limit.Error{Limit: limit.EventBytes, Max: most})
	}
	e := envelope{config: &c.config, storage: into}
	e.Text, e.Budget = into.hold(payload), envelopeLimits(e.config).Budget()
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
	config  *Config
	storage *storage

	// partitions maps each name under "records" to an index into groups, or to
	// undefined if it holds no array. It is undefined if "records" is no object.
	partitions value.Value
	groups     [][]*Record
	count      int // of all the groups' records

	// What the latest record was like: the next is nearly always like it.
	layout                     []member
	topic, timestampType       string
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
		r := &e.storage.records.Take(1)[0]
		e.record(r)
		group = append(group, r)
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
