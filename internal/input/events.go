package input

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/kafkaparity/kafkaparity/impl/consumer"
)

// An Event is one that a file holds.
type Event struct {
	*consumer.Event
	// Place tells it from the file's other events, as ":LINE" or ":LINE#N". It is empty if the file is one event.
	Place string
	Text  []byte
}

// Events gives each the events in a file, or in stdin if the path is "-". The file may be one
// event, or have any number among other text, as a log or JSON lines do.
func Events(ctx context.Context, path string, stdin io.Reader, parser *consumer.Consumer, each func(Event) error) error {
	text, err := Text(path, stdin)
	if err != nil {
		return err
	}
	event, notWhole := parser.Parse(ctx, text)
	if notWhole == nil {
		return each(Event{Event: event, Text: text})
	}
	found, err := findEvents(text, 0)
	lines := lineCounter{text: text}
	if broken, ok := errors.AsType[*brokenEventError](err); ok && !meantAsOneEvent(text) {
		return fmt.Errorf("%s:%d: %w", path, lines.at(broken.offset), err)
	}
	if len(found) == 0 {
		return fmt.Errorf("%s: %w", path, notWhole)
	}
	onLine := map[int]int{}
	for _, f := range found {
		line := lines.at(f.offset)
		place := fmt.Sprint(":", line)
		if onLine[line]++; onLine[line] > 1 {
			place += fmt.Sprint("#", onLine[line])
		}
		if event, err = parser.Parse(ctx, f.text); err != nil {
			return fmt.Errorf("%s%s: %w", path, place, err)
		}
		if err := each(Event{event, place, f.text}); err != nil {
			return err
		}
	}
	return nil
}

// meantAsOneEvent is for a text that does not parse: the parser then says best what is wrong with it.
func meantAsOneEvent(text []byte) bool {
	return eventStart.Match(text) && len(recordsMark.FindAllIndex(text, 2)) <= 1 && len(sourceMark.FindAllIndex(text, 2)) <= 1
}

var eventStart = regexp.MustCompile(`^\s*\{\s*"(?:eventSource|records|bootstrapServers)`)

// A lineCounter is asked for offsets in order.
type lineCounter struct {
	text            []byte
	offset, endings int
}

func (c *lineCounter) at(offset int) int {
	c.endings += bytes.Count(c.text[c.offset:offset], []byte("\n"))
	c.offset = offset
	return c.endings + 1
}

type located struct {
	offset int
	text   []byte
}

// A brokenEventError stops the reading, since to pass over such text would leave records out unnoticed.
type brokenEventError struct{ offset int }

func (*brokenEventError) Error() string {
	return "an event here is not whole JSON: it may be cut off, or printed by console.log where JSON.stringify is needed"
}

// These match however often the text has been quoted. An event can be cut off before its records begin.
var (
	recordsMark = regexp.MustCompile(`\brecords[\\"']*\s*:\s*\{`)
	sourceMark  = regexp.MustCompile(`\{\s*\\*"eventSource\\*"`)
	eventMark   = regexp.MustCompile(recordsMark.String() + "|" + sourceMark.String())
)

// deepestEvent bounds how far an event may lie inside a log's objects, arrays and strings.
const deepestEvent = 8

var asLenientAsJSONParse = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// findEvents looks in each JSON object of a text that may have anything between them.
func findEvents(text []byte, depth int) (found []located, err error) {
	decoder := new(jsontext.Decoder)
	for at := 0; at < len(text); {
		end := len(text)
		var object jsontext.Value
		if brace := bytes.IndexByte(text[at:], '{'); brace >= 0 {
			decoder.Reset(bytes.NewBuffer(text[at+brace:]), asLenientAsJSONParse...)
			object, err = decoder.ReadValue()
			if end = at + brace; err != nil {
				end++
			}
			if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
				end = max(end, at+brace+int(syntax.ByteOffset))
			}
		}
		// A mark of records ends in a brace, which may be the one that begins the object.
		if mark := eventMark.FindIndex(text[at:min(end+1, len(text))]); mark != nil {
			return nil, &brokenEventError{at + mark[0]}
		}
		if at = end; object != nil {
			inside, err := eventsWithin(text[at:at+len(object)], depth)
			if found, err = appendMoved(found, inside, err, at, true); err != nil {
				return nil, err
			}
			at += len(object)
		}
	}
	return found, nil
}

// marksEvent goes by the source too, so that an event whose records have been changed is refused, and not passed over.
func marksEvent(quotedName string, member jsontext.Value) bool {
	return quotedName == `"records"` && member.Kind() == '{' ||
		quotedName == `"eventSource"` && (string(member) == `"aws:kafka"` || string(member) == `"SelfManagedKafka"`)
}

// eventsWithin takes valid JSON.
func eventsWithin(v jsontext.Value, depth int) (found []located, err error) {
	switch {
	case !bytes.Contains(v, []byte("records")) && !bytes.Contains(v, []byte("eventSource")):
		return nil, nil
	case depth > deepestEvent:
		return nil, &brokenEventError{}
	case v.Kind() == '"':
		text, _ := jsontext.AppendUnquote(nil, v) // it replaces what is not UTF-8
		inside, err := findEvents(text, depth+1)
		return appendMoved(nil, inside, err, 0, false)
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(v), asLenientAsJSONParse...)
	_, _ = decoder.ReadToken()
	var parts []located
	for part, err := decoder.ReadValue(); err == nil; part, err = decoder.ReadValue() {
		if n := len(parts); v.Kind() == '{' && n%2 == 1 && marksEvent(string(parts[n-1].text), part) {
			return []located{{0, v}}, nil
		}
		end := int(decoder.InputOffset())
		parts = append(parts, located{end - len(part), v[end-len(part) : end]})
	}
	for _, part := range parts {
		inside, err := eventsWithin(part.text, depth+1)
		if found, err = appendMoved(found, inside, err, part.offset, true); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// appendMoved takes what was found in a part that starts at offset. Offsets inside it mean nothing if it was quoted.
func appendMoved(found, inside []located, err error, offset int, verbatim bool) ([]located, error) {
	move := func(inner int) int {
		if verbatim {
			return offset + inner
		}
		return offset
	}
	if broken, ok := errors.AsType[*brokenEventError](err); ok {
		return nil, &brokenEventError{move(broken.offset)}
	}
	for _, f := range inside {
		found = append(found, located{move(f.offset), f.text})
	}
	return found, nil
}
