package diff

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// A Case is a self-contained input: an event, how the consumer is set up, and
// what the handler reads; or else a probe. Each case starts from a fresh process's state.
type Case struct {
	Name  string `json:"name,omitzero"`
	Suite Suite  `json:"suite"`
	Probe *Probe `json:"probe,omitzero"`
	// Event is JSON text, exactly as the runtime would receive it.
	Event string `json:"event"`
	Key   Field  `json:"key,omitzero"`
	Value Field  `json:"value,omitzero"`
	// Reads are made in turn on each record. None means each of the four, once.
	Reads []Read `json:"reads,omitempty"`
	// Order lists the records to visit, by index. None means all, in order.
	Order []int `json:"order,omitempty"`
	// Printed observes each read as JSON.stringify prints it.
	Printed bool `json:"printed,omitzero"`
	// Twist names something that only the JavaScript side does. A boundary
	// entry of the ledger gives its Go mapping.
	Twist  string       `json:"twist,omitzero"`
	Limits limit.Limits `json:"limits,omitzero"`
	// Encoded is what the case's author put in, by step: the text of a [Datum], or
	// [Malformed]. It outranks any other judge.
	Encoded map[string]string `json:"encoded,omitempty"`
}

// A Probe is the input of a case that is not about an event.
type Probe struct {
	// Op names what its suite's engines are to do.
	Op     string           `json:"op"`
	Params map[string]int64 `json:"params,omitempty"`
	Bytes  []byte           `json:"bytes,omitempty"`
}

// String describes the probe in a line.
func (p *Probe) String() string {
	words := []string{p.Op}
	for _, name := range slices.Sorted(maps.Keys(p.Params)) {
		words = append(words, fmt.Sprintf("%s=%d", name, p.Params[name]))
	}
	return strings.TrimSpace(strings.Join(append(words, hex.EncodeToString(p.Bytes)), " "))
}

// Input returns the event, or the probe, as people read it.
func (c *Case) Input() string {
	if c.Probe != nil {
		return c.Probe.String()
	}
	return c.Event
}

// Malformed in [Case.Encoded] says that the only right result is an error.
const Malformed = `{"$":"malformed"}`

// A Read is something that a handler looks at in a record.
type Read string

// The reads. ReadRecord is all that needs no decoding: pass-through fields, the
// originals and the schema metadata.
const (
	ReadRecord  Read = "record"
	ReadKey     Read = "key"
	ReadValue   Read = "value"
	ReadHeaders Read = "headers"
)

// ReadsOrAll returns the reads to make on each record.
func (c *Case) ReadsOrAll() []Read {
	if len(c.Reads) == 0 {
		return []Read{ReadRecord, ReadKey, ReadValue, ReadHeaders}
	}
	return c.Reads
}

// Field returns the configuration that a read uses, or nil if it uses none.
func (c *Case) Field(read Read) *Field {
	switch read {
	case ReadKey:
		return &c.Key
	case ReadValue:
		return &c.Value
	default:
		return nil
	}
}

// A Field is the consumer's configuration for keys, or for values.
type Field struct {
	// Type is "json", "avro", "protobuf", or empty for text.
	Type string `json:"type,omitzero"`
	// Schema is the text of an .avsc or .proto file.
	Schema string `json:"schema,omitzero"`
	// Imports holds the text of a .proto file's imports, by import path.
	Imports map[string]string `json:"imports,omitempty"`
	// Message is a Protobuf message's full name.
	Message string `json:"message,omitzero"`
	// Generated gives the reference that message from the user's pbjs module, and not from Schema.
	Generated bool `json:"generated,omitzero"`
	// Defaults reads absent Protobuf fields too.
	Defaults bool         `json:"defaults,omitzero"`
	Framing  frame.Format `json:"framing,omitzero"`
	// Decoder and Parser name hooks that every engine has; docs/formats.md lists them.
	Decoder string `json:"decoder,omitzero"`
	Parser  string `json:"parser,omitzero"`
}

// Digest identifies what the reference is asked, whatever the case is called.
func (c *Case) Digest() string {
	asked := *c
	asked.Name, asked.Encoded = "", nil
	return shortHash(string(mustMarshal(asked)), 16)
}

// Size orders cases from simplest to largest.
func (c *Case) Size() int {
	if c.Probe != nil {
		return len(c.Probe.Op) + len(c.Probe.Bytes)
	}
	return len(c.Event) + len(c.Key.Schema) + len(c.Value.Schema)
}

func shortHash(text string, digits int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])[:digits]
}
