package kql

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// asText returns a literal's text, or that of an argument which is text or an integer.
func (t token) asText() (text string, ok bool) {
	if t.kind != placeholderToken {
		return t.text, t.kind == wordToken || t.kind == quotedToken
	}
	switch arg := reflect.ValueOf(t.arg); {
	case arg.Kind() == reflect.String:
		return arg.String(), true
	case arg.Kind() == reflect.Slice && arg.Type().Elem().Kind() == reflect.Uint8:
		return string(arg.Bytes()), true
	case arg.CanInt():
		return strconv.FormatInt(arg.Int(), 10), true
	case arg.CanUint():
		return strconv.FormatUint(arg.Uint(), 10), true
	}
	return "", false
}

func (t token) isNull() bool {
	bytes, isBytes := t.arg.([]byte)
	return t.keyword() == "NULL" || t.kind == placeholderToken && (t.arg == nil || isBytes && bytes == nil)
}

func (p *parser) string(what string) string {
	text, ok := p.ahead.asText()
	if !ok {
		p.unexpected(p.ahead, what)
	}
	p.take()
	return text
}

func (p *parser) name(what string) Name {
	at := p.ahead.at
	text := p.string(what)
	// The protocol's strings have a 16-bit length.
	if text == "" || len(text) > math.MaxInt16 {
		p.fail(at, "the name of %s must have from 1 to %d bytes", what, math.MaxInt16)
	}
	return Name{text, at}
}

func (p *parser) payload(what string) []byte {
	if p.ahead.isNull() {
		p.take()
		return nil
	}
	return []byte(p.string(what))
}

func (p *parser) integer(what string, least, most int64) int64 {
	at := p.ahead.at
	text := p.string("a number")
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < least || n > most {
		p.fail(at, "%s must be a whole number from %d to %d, not %.40q", what, least, most, text)
	}
	return n
}

// time returns milliseconds since the Unix epoch. They are never negative, since
// a broker reads -1 as "latest" and -2 as "earliest".
func (p *parser) time() int64 {
	at := p.ahead.at
	if t, ok := p.ahead.arg.(time.Time); ok {
		p.ahead.arg = t.UTC().Format(time.RFC3339Nano)
	}
	millis, err := parseTime(p.string("a time"))
	if err != nil {
		p.fail(at, "%v", err)
	} else if millis < 0 {
		p.fail(at, "TIME must not be before 1970")
	}
	return millis
}

func parseTime(text string) (millis int64, err error) {
	if millis, err := strconv.ParseInt(text, 10, 64); err == nil {
		return millis, nil
	}
	spelled := strings.Replace(strings.ToUpper(strings.TrimSpace(text)), " ", "T", 1)
	for _, zone := range []string{"Z07:00", "Z0700", "Z07", " Z07:00", " Z0700", " UTC"} {
		for _, clock := range []string{"15:04:05", "15:04"} {
			if t, err := time.Parse(time.DateOnly+"T"+clock+zone, spelled); err == nil {
				return t.Add(time.Millisecond - 1).UnixMilli(), nil // rounded up: nothing earlier may match
			}
		}
	}
	return 0, fmt.Errorf(`TIME takes epoch milliseconds, or a quoted date with its time and zone, as in "2026-08-01T00:00:00Z", not %.40q`, text)
}
