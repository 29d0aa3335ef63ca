// Package limit bounds the work that one event or payload can ask for.
//
// Limits hold whatever the quirks. A read that passes one fails with an error
// that wraps an [*Error].
package limit

import (
	"cmp"
	"fmt"
)

// The default limits, all above what Lambda's 6 MB events can honestly carry.
const (
	DefaultEventBytes    = 64 << 20
	DefaultDepth         = 1000
	DefaultItems         = 1_000_000
	DefaultInflatedBytes = 16 << 20
)

// Limits are the bounds in force. A zero field means its default.
type Limits struct {
	// EventBytes bounds the event's JSON text.
	EventBytes int `json:"eventBytes,omitzero"`
	// Depth bounds the nesting of arrays, objects, maps, records and messages.
	Depth int `json:"depth,omitzero"`
	// Items bounds the elements, entries and fields of one whole payload. Its
	// default grows with the payload: see [Limits.ForPayload].
	Items int `json:"items,omitzero"`
	// InflatedBytes bounds a compressed payload's size once inflated.
	InflatedBytes int `json:"inflatedBytes,omitzero"`
}

// OrDefaults returns l with each zero field set to its default.
func (l Limits) OrDefaults() Limits {
	return Limits{
		EventBytes:    cmp.Or(l.EventBytes, DefaultEventBytes),
		Depth:         cmp.Or(l.Depth, DefaultDepth),
		Items:         cmp.Or(l.Items, DefaultItems),
		InflatedBytes: cmp.Or(l.InflatedBytes, DefaultInflatedBytes),
	}
}

// ForPayload is [Limits.OrDefaults] for a payload that takes size bytes of the
// event. By default it may have an item for each of them besides, so that large
// payloads are read and a few bytes cannot fill a function's memory.
func (l Limits) ForPayload(size int) Limits {
	l.Items = cmp.Or(l.Items, DefaultItems+size)
	return l.OrDefaults()
}

// A Name says which limit was passed.
type Name string

// The limits.
const (
	EventBytes    Name = "event-size"
	Depth         Name = "nesting"
	Items         Name = "items"
	InflatedBytes Name = "inflated-size"
	// SchemaFile is the refusal to take an Avro schema's text for a file path.
	SchemaFile Name = "schema-file"
)

// An Error reports input that is past a limit.
type Error struct {
	Limit Name
	Max   int
}

func (e *Error) Error() string {
	if e.Limit == SchemaFile {
		return "it is never taken for a file's path"
	}
	return fmt.Sprintf("over the %s limit of %d", e.Limit, e.Max)
}

// A Budget counts one payload's depth and items.
type Budget struct {
	depth, items       int
	maxDepth, maxItems int
}

// Budget returns a full budget.
func (l Limits) Budget() Budget {
	return Budget{maxDepth: cmp.Or(l.Depth, DefaultDepth), maxItems: cmp.Or(l.Items, DefaultItems)}
}

// Enter goes one level down. Pair it with [Budget.Leave].
func (b *Budget) Enter() error {
	if b.depth++; b.depth > b.maxDepth {
		return &Error{Depth, b.maxDepth}
	}
	return nil
}

// Leave goes one level up.
func (b *Budget) Leave() { b.depth-- }

// Spend takes n items, before anything is allocated for them.
func (b *Budget) Spend(n int) error {
	if n > b.maxItems-b.items {
		return &Error{Items, b.maxItems}
	}
	b.items += n
	return nil
}
