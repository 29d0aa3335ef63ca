package consumer

import (
	"math"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// The members of a record, as indexes into memberNames.
const (
	topicMember = iota
	partitionMember
	offsetMember
	timestampMember
	timestampTypeMember
	keyMember
	valueMember
	headersMember
	keyMetadataMember
	valueMetadataMember
)

var memberNames = []string{
	"topic", "partition", "offset", "timestamp", "timestampType", "key", "value", "headers", "keySchemaMetadata", "valueSchemaMetadata",
}

// A member is one of a record's, as it was written.
type member struct {
	// lead is all from the end of the value before to the colon, such as `,"offset":`.
	lead  string
	index int // -1 if the name is unknown
}

// mostRemembered bounds an envelope's layout.
const mostRemembered = 32

func (e *envelope) record(r *Record) {
	r.config = e.config
	if e.Peek() != '{' {
		r.text = e.Skip()
		return
	}
	start := e.Pos
	if e.Open('}') {
		for place, more := 0, true; more; place++ {
			// Text that was valid in the last record is valid here, and means the same.
			if place < len(e.layout) && strings.HasPrefix(e.Text[e.Pos:], e.layout[place].lead) {
				e.Pos += len(e.layout[place].lead)
				e.member(r, e.layout[place].index)
			} else {
				more = e.newMember(r, place)
			}
		}
	}
	r.text = e.Text[start:e.Pos]
}

// newMember reads a member and remembers it, or reads the record's end and returns false.
func (e *envelope) newMember(r *Record, place int) bool {
	start := e.Pos
	if place > 0 && !e.More('}') {
		return false
	}
	index := slices.Index(memberNames, e.Name())
	if e.Err != nil {
		return false
	}
	if m := (member{e.Text[start:e.Pos], index}); place < len(e.layout) {
		e.layout[place] = m
	} else if place < mostRemembered {
		e.layout = append(e.layout, m)
	}
	e.member(r, index)
	return true
}

func (e *envelope) member(r *Record, index int) {
	switch index {
	case topicMember:
		r.Topic = e.text(&e.topic)
	case partitionMember:
		r.Partition = int32(min(max(e.integer(), math.MinInt32), math.MaxInt32))
	case offsetMember:
		r.Offset = e.integer()
	case timestampMember:
		r.Timestamp = e.integer()
	case timestampTypeMember:
		r.TimestampType = e.text(&e.timestampType)
	case keyMember:
		r.key = e.original()
	case valueMember:
		r.value = e.original()
	case headersMember:
		e.Peek()
		start := e.Pos
		if r.packedHeaders = e.packHeaders(); r.packedHeaders == nil && e.Err == nil {
			e.Pos = start
			e.Skip()
		}
		r.headers = e.Text[start:e.Pos]
	case keyMetadataMember:
		r.KeySchemaMetadata = e.metadata(&e.keyMetadata)
	case valueMetadataMember:
		r.ValueSchemaMetadata = e.metadata(&e.valueMetadata)
	default:
		e.Skip()
	}
}

func (e *envelope) original() value.Value {
	switch e.Peek() {
	case '"':
		return value.String(e.UnquoteLong())
	case 'n':
		e.Keyword("null")
		return value.Null()
	}
	return parseValid(e.config, e.Skip())
}

// text returns a string that does not point into the event, so that a caller who
// keeps a topic's name does not keep megabytes. Records share the last such.
func (e *envelope) text(last *string) string {
	if e.Peek() != '"' {
		e.Skip()
		return ""
	}
	if s := e.Unquote(); s != *last {
		*last = strings.Clone(s)
	}
	return *last
}

func (e *envelope) integer() int64 {
	const alwaysExact = 15 // digits that neither overflow nor round
	e.Peek()
	literal, i := e.Text[e.Pos:], 0
	var n int64
	for ; i < len(literal) && literal[i]-'0' <= 9; i++ {
		n = n*10 + int64(literal[i]-'0')
	}
	if i == 0 || i > alwaysExact || i == len(literal) || literal[i] == '.' || literal[i]|0x20 == 'e' || literal[0] == '0' && i > 1 {
		return e.unusualInteger(e.Skip())
	}
	e.Pos += i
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
	m := &SchemaMetadata{original: parseValid(e.config, strings.Clone(text))} // a message may outlive the event
	m.DataFormat, _ = m.original.Get("dataFormat").Text()
	m.SchemaID, _ = m.original.Get("schemaId").Text()
	m.hasID = !m.original.Get("schemaId").IsUndefined()
	*last = metadataCache{text, m}
	return m
}
