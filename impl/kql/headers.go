package kql

import (
	"encoding/base64"
	"errors"
	"fmt"

	"github.com/kafkaparity/kafkaparity/impl/value"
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
	parsed, err := value.Parse(text)
	*headers = make(Headers, len(parsed.Items()))
	for i, h := range parsed.Items() {
		header := &(*headers)[i]
		err = errors.Join(err, readBytes(h.Get("key"), &header.Key), readBytes(h.Get("value"), &header.Value))
	}
	return err
}

// readBytes reads what appendBytes writes.
func readBytes(v value.Value, into *[]byte) (err error) {
	if text, ok := v.Text(); ok {
		*into = []byte(text)
	} else if encoded, ok := v.Get("base64").Text(); ok {
		*into, err = base64.StdEncoding.DecodeString(encoded)
	}
	return err
}
