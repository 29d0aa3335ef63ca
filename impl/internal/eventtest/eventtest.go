// Package eventtest builds small events for the tests of the consumer and its codecs.
package eventtest

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/impl/consumer"
)

// Event returns partition 3 of "orders" from offset 15. Each record is given as
// JSON members, without braces.
func Event(records ...string) []byte {
	whole := make([]string, len(records))
	for i, members := range records {
		whole[i] = fmt.Sprintf(`{"topic":"orders","partition":3,"offset":%d,%s}`, 15+i, members)
	}
	return []byte(`{"eventSource":"aws:kafka","records":{"orders-3":[` + strings.Join(whole, ",") + `]}}`)
}

// Value returns the member for a record's value.
func Value(payload string) string {
	return `"value":"` + base64.StdEncoding.EncodeToString([]byte(payload)) + `"`
}

// Read decodes the records' values, and returns the first and its error.
func Read[T any](tb testing.TB, decode consumer.Decoder[T], records ...string) (first *T, firstErr error) {
	tb.Helper()
	event, err := consumer.New(consumer.Config{}).Parse(tb.Context(), Event(records...))
	if err != nil {
		tb.Fatal(err)
	}
	for m, err := range consumer.Messages(tb.Context(), event, consumer.Text, decode) {
		if m.Offset == event.Records[0].Offset {
			first, firstErr = m.Value, err
		}
	}
	return first, firstErr
}
