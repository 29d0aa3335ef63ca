// Package source turns a topic into Lambda events, as an event source mapping
// does, and feeds them to a handler. It follows AWS's documentation, and has not
// been compared with AWS. It only reads: it joins no group and commits no offset.
package source

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"uuid"

	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// Lambda's bounds on an event.
const (
	MaxRecords = 10_000
	MaxBytes   = 6 << 20
)

// A DataFormat is a schema's type, as an event's metadata names it.
type DataFormat string

// The data formats.
const (
	Avro     DataFormat = "AVRO"
	JSON     DataFormat = "JSON"
	Protobuf DataFormat = "PROTOBUF"
)

// A Mapping says how a topic's records become events.
type Mapping struct {
	Topic            string
	BootstrapServers []string
	// ARN is an MSK cluster's. With none, the events are those of self-managed Kafka.
	ARN string
	// Key and Value, if set, put that attribute in SOURCE mode: its registry frame
	// is stripped, and metadata gives this format and the frame's schema id.
	Key, Value DataFormat
}

// SetSourceMode reads FORMAT, for values, or key=FORMAT or value=FORMAT, in any letter case.
func (m *Mapping) SetSourceMode(text string) error {
	attribute, name, named := strings.Cut(strings.ToUpper(text), "=")
	if !named {
		attribute, name = "VALUE", attribute
	}
	format, into := DataFormat(strings.TrimSpace(name)), map[string]*DataFormat{"KEY": &m.Key, "VALUE": &m.Value}[strings.TrimSpace(attribute)]
	if into == nil || !slices.Contains([]DataFormat{Avro, JSON, Protobuf}, format) {
		return fmt.Errorf("%q is not avro, json or protobuf, alone or after key= or value=", text)
	}
	*into = format
	return nil
}

// A Record is a message as it stands in an event.
type Record struct {
	Partition int32
	Offset    int64
	text      []byte
}

// Group returns the name under which a partition's records stand in an event.
func (m *Mapping) Group(partition int32) string { return m.Topic + "-" + strconv.Itoa(int(partition)) }

// Record converts a message. It fails if SOURCE mode finds no frame.
func (m *Mapping) Record(partition int32, r *wire.Record) (Record, error) {
	text := make([]byte, 0, 256+len(m.Topic)+base64.StdEncoding.EncodedLen(len(r.Key)+len(r.Value)))
	text = appendString(append(text, `{"topic":`...), m.Topic)
	text = strconv.AppendInt(append(text, `,"partition":`...), int64(partition), 10)
	text = strconv.AppendInt(append(text, `,"offset":`...), r.Offset, 10)
	text = strconv.AppendInt(append(text, `,"timestamp":`...), r.Timestamp, 10)
	if r.LogAppendTime {
		text = append(text, `,"timestampType":"LOG_APPEND_TIME"`...)
	} else {
		text = append(text, `,"timestampType":"CREATE_TIME"`...)
	}
	var metadata []byte
	for _, attribute := range [...]struct {
		name    string
		payload []byte
		format  DataFormat
	}{{"key", r.Key, m.Key}, {"value", r.Value, m.Value}} {
		payload := attribute.payload
		if payload == nil {
			continue
		}
		if attribute.format != "" {
			body, id, err := unframe(payload)
			if err != nil {
				return Record{}, fmt.Errorf("its %s: %w", attribute.name, err)
			}
			payload, metadata = body, fmt.Appendf(metadata, `,"%sSchemaMetadata":{"dataFormat":"%s","schemaId":"%s"}`, attribute.name, attribute.format, id)
		}
		text = append(append(append(text, `,"`...), attribute.name...), `":"`...)
		text = append(base64.StdEncoding.AppendEncode(text, payload), '"')
	}
	text = appendHeaders(append(text, `,"headers":`...), r.Headers)
	return Record{partition, r.Offset, append(append(text, metadata...), '}')}, nil
}

// unframe leaves a Protobuf message's indexes in place, as Lambda does.
func unframe(payload []byte) (body []byte, schemaID string, err error) {
	format := frame.Detect(payload)
	switch format {
	case frame.Confluent:
		schemaID = strconv.Itoa(int(int32(binary.BigEndian.Uint32(payload[1:]))))
	case frame.Glue:
		schemaID = uuid.UUID(payload[2:18]).String()
	default:
		return nil, "", errors.New("SOURCE mode needs a Confluent or Glue frame, and there is none")
	}
	body, err = format.Strip(payload, limit.Limits{InflatedBytes: MaxBytes})
	return body, schemaID, err
}

// appendHeaders writes bytes as Java's, which are signed.
func appendHeaders(text []byte, headers []wire.Header) []byte {
	text = append(text, '[')
	for i, header := range headers {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(appendString(append(text, '{'), header.Key), ":["...)
		for j, b := range header.Value {
			if j > 0 {
				text = append(text, ',')
			}
			text = strconv.AppendInt(text, int64(int8(b)), 10)
		}
		text = append(text, "]}"...)
	}
	return append(text, ']')
}

func appendString[T string | []byte](text []byte, s T) []byte {
	text, _ = jsontext.AppendQuote(text, s) // what is not UTF-8 becomes U+FFFD, as in Java
	return text
}

// Event returns the event that holds records, which are in order of partition.
func (m *Mapping) Event(records []Record) []byte {
	size := 256
	for _, r := range records {
		size += len(r.text) + 1
	}
	text := append(make([]byte, 0, size), `{"eventSource":`...)
	if m.ARN == "" {
		text = append(text, `"SelfManagedKafka"`...)
	} else {
		text = appendString(append(text, `"aws:kafka","eventSourceArn":`...), m.ARN)
	}
	text = appendString(append(text, `,"bootstrapServers":`...), strings.Join(m.BootstrapServers, ","))
	text = append(text, `,"records":{`...)
	for i, r := range records {
		if i > 0 && records[i-1].Partition == r.Partition {
			text = append(text, ',')
		} else {
			if i > 0 {
				text = append(text, "],"...)
			}
			text = append(appendString(text, m.Group(r.Partition)), ":["...)
		}
		text = append(text, r.text...)
	}
	if len(records) > 0 {
		text = append(text, ']')
	}
	return append(text, "}}"...)
}

// Describe names records by their partitions and offsets, as in "orders-0 offsets 5 to 9".
func (m *Mapping) Describe(records []Record) string {
	const shown = 4
	var parts []string
	for len(records) > 0 {
		if len(parts) == shown {
			return strings.Join(parts, ", ") + " and more"
		}
		first := records[0]
		end, _ := slices.BinarySearchFunc(records, first.Partition+1, func(r Record, next int32) int { return cmp.Compare(r.Partition, next) })
		if end == 1 {
			parts = append(parts, fmt.Sprintf("%s offset %d", m.Group(first.Partition), first.Offset))
		} else {
			parts = append(parts, fmt.Sprintf("%s offsets %d to %d", m.Group(first.Partition), first.Offset, records[end-1].Offset))
		}
		records = records[end:]
	}
	return strings.Join(parts, ", ")
}
