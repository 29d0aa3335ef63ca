// Package spec reads the JSON in Kafka's client jar, which defines every
// message, and encodes messages from those definitions alone.
package spec

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// A Message is the definition of a request or a response.
type Message struct {
	ValidVersions, FlexibleVersions Versions
	Fields                          []Field
}

// A Field is one field of a message, or of a struct in it.
type Field struct {
	Name, Type                                 string
	Versions, NullableVersions, TaggedVersions Versions
	Tag                                        json.Number
	// Default is written as a string or as the value itself.
	Default json.RawMessage
	Fields  []Field
}

// Versions is a range of versions. The zero value is empty.
type Versions struct{ First, End int16 }

// Has reports whether v is in the range.
func (r Versions) Has(v int16) bool { return r.First <= v && v < r.End }

// UnmarshalText reads "none", "3", "3+" or "3-7".
func (r *Versions) UnmarshalText(text []byte) error {
	if string(text) == "none" {
		return nil
	}
	first, last, closed := strings.Cut(strings.Replace(string(text), "+", "-"+strconv.Itoa(math.MaxInt16-1), 1), "-")
	if !closed {
		last = first
	}
	_, err := fmt.Sscan(first+" "+last, &r.First, &r.End)
	r.End++
	return err
}

// Read returns the definition of a message, such as FetchRequest, from the jar's files.
func Read(jar fs.FS, name string) (*Message, error) {
	text, err := fs.ReadFile(jar, "common/message/"+name+".json")
	if err == nil {
		text, err = hujson.Standardize(append(text, '\n'))
	}
	m := new(Message)
	if err == nil {
		err = json.Unmarshal(text, m)
	}
	if err != nil {
		return nil, fmt.Errorf("the definition of %s: %w", name, err)
	}
	return m, nil
}
