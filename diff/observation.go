package diff

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
)

// An Engine turns cases into observations, one each, in order.
//
// What a case does to the engine, killing it included, is an observation. An
// error means that the engine itself cannot go on.
type Engine interface {
	Observe(ctx context.Context, cases []*Case) ([]Observation, error)
}

// A Subject is the implementation under test, with any quirks switched on.
type Subject func(quirk.Set) Engine

// An Identity says which reference answered.
type Identity struct {
	// Name is "node", "goja", "captured", "none", or what an outside subject calls itself.
	Name     string            `json:"name"`
	Node     string            `json:"node,omitzero"`
	Packages map[string]string `json:"packages,omitempty"`
	Can      Capabilities      `json:"capabilities,omitzero"`
	// Quirks are those of [quirk.OlderNode] that its runtime has.
	Quirks quirk.Set `json:"quirks,omitzero"`
	// Note is what every report should say about it.
	Note string `json:"note,omitzero"`
}

// An Observation is all that an engine saw of one case.
type Observation struct {
	Steps []Step `json:"steps,omitempty"`
	// Death says how the case ended the engine, if it did.
	Death Death `json:"death,omitzero"`
	// Flaws, from a judge, names the ways in which the input breaks its format.
	Flaws []string `json:"-"`
	// Skipped is an outside subject's reason for not running the case.
	Skipped string `json:"skipped,omitzero"`
	// Payloads, from a subject, has each record's key and value as the event has them, for
	// counting distinct records. It is never compared or stored.
	Payloads [][2]string `json:"-"`
}

// A Death is a way for a case to end an engine.
type Death string

// The deaths.
const (
	Crashed       Death = "crashed"
	TimedOut      Death = "timed out"
	HeapExhausted Death = "exhausted its heap"
)

// A Step is one thing that was done, and what came of it: a value or an error.
type Step struct {
	// At is "setup", "event", or what [At] returns.
	At    string `json:"at"`
	Value Datum  `json:"value,omitzero"`
	Error *Error `json:"error,omitzero"`
	// Logged holds the diagnostics, and Calls the calls to a caller's decoder.
	Logged Datum `json:"logged,omitzero"`
	Calls  Datum `json:"calls,omitzero"`
}

// An Error is something thrown.
type Error struct {
	Name    string `json:"name"`
	Message Text   `json:"message"`
	Cause   Datum  `json:"cause,omitzero"`
	// Detail is shown but never compared, for engines that word their errors each in its own way.
	Detail string `json:"detail,omitzero"`
	// Limit is set by a subject that refused the input as too large.
	Limit limit.Name `json:"limit,omitzero"`
}

// At names a read of a record.
func At(record int, read Read) string {
	if read == ReadValue && record >= 0 && record < len(valueAts) {
		return valueAts[record]
	}
	return spellAt(record, read)
}

// valueAts are the names that a campaign asks for several times a record.
var valueAts = func() (ats [512]string) {
	for record := range ats {
		ats[record] = spellAt(record, ReadValue)
	}
	return ats
}()

func spellAt(record int, read Read) string {
	if read == ReadRecord {
		return "records[" + strconv.Itoa(record) + "]"
	}
	return "records[" + strconv.Itoa(record) + "]." + string(read)
}

// ParseAt undoes [At].
func ParseAt(at string) (record int, read Read, ok bool) {
	name, rest := splitAt(at)
	if name == "" {
		return 0, "", false
	}
	record, err := strconv.Atoi(strings.TrimPrefix(name[:len(name)-1], "records["))
	return record, cmp.Or(Read(strings.TrimPrefix(rest, ".")), ReadRecord), err == nil
}

// splitAt parts "records[3].key" into "records[3]" and ".key". Other steps have no record.
func splitAt(at string) (record, rest string) {
	end := strings.IndexByte(at, ']') + 1
	return at[:end], at[end:]
}

func (s Step) limit() limit.Name {
	if s.Error == nil {
		return ""
	}
	return s.Error.Limit
}

func (s Step) template() string {
	if s.Error == nil {
		return ""
	}
	return s.Error.Class()
}

// Class is the error's wording without what varies from input to input.
func (e *Error) Class() string { return e.Template() + string(appendPlainWords(nil, e.Detail)) }

// outcome describes the step's result in a line.
func (s Step) outcome() string {
	switch {
	case s.Error == nil:
		return string(s.Value)
	case s.Error.Name == "":
		return "an error"
	}
	return s.Error.Name + ": " + string(s.Error.Message) + s.Error.Detail
}
