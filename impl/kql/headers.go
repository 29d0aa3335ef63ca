package kql

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/internal/jsonscan"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// A Header is one of a message's headers. A nil value is null.
type Header = wire.Header

// Headers are a message's headers, in order and with repeats. The headers column
// holds them as JSON: [{"key":"source","value":"cli"}].
type Headers []Header

func (headers Headers) appendJSON(dst []byte) []byte {
	dst = append(dst, '[')
	for i, h := range headers {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendBytes(append(dst, `{"key":`...), h.Key)
		dst = appendBytes(append(dst, `,"value":`...), h.Value)
		dst = append(dst, '}')
	}
	return append(dst, ']')
}

// Scan reads the headers column. It implements database/sql.Scanner.
func (headers *Headers) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("headers are JSON text, not %T", column)
	}
	// No header's bytes are more than their JSON, so one buffer holds them all.
	r := headersReader{jsonscan.Scanner{Text: text, Budget: limit.Limits{}.Budget()}, make([]byte, 0, len(text))}
	*headers = make(Headers, 0, strings.Count(text, `{"key":`))
	for more := r.open('[', ']'); more; more = r.More(']') {
		*headers = append(*headers, r.header())
	}
	return r.End()
}

// A headersReader reads what [Headers.appendJSON] writes.
type headersReader struct {
	jsonscan.Scanner
	held []byte
}

var errNotHeaders = errors.New("the column is not a list of headers")

func (r *headersReader) open(opener, closer byte) bool {
	if r.Peek() != opener {
		r.Fail(errNotHeaders)
		return false
	}
	return r.Open(closer)
}

func (r *headersReader) header() (h Header) {
	for more := r.open('{', '}'); more; more = r.More('}') {
		switch r.Name() {
		case "key":
			h.Key = r.bytes()
		case "value":
			h.Value = r.bytes()
		default:
			r.Skip()
		}
	}
	return h
}

func (r *headersReader) bytes() []byte {
	start := len(r.held)
	switch r.Peek() {
	case 'n':
		r.Keyword("null")
		return nil
	case '"':
		r.held = append(r.held, r.Unquote()...)
	default:
		r.appendBase64()
	}
	return slices.Clip(r.held[start:])
}

func (r *headersReader) appendBase64() {
	for more := r.open('{', '}'); more; more = r.More('}') {
		err := errNotHeaders
		if r.Name() == "base64" && r.Peek() == '"' {
			r.held, err = base64.StdEncoding.AppendDecode(r.held, []byte(r.Unquote()))
		}
		if err != nil {
			r.Fail(err)
		}
	}
}
