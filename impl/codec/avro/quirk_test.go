package avro_test

import (
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/internal/eventtest"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
)

// The errors are what avro-js throws on Node 24, since Node 26 is no oracle for them.
func TestOlderNodesMindOnlyAStringThatStartsPastTheEnd(t *testing.T) {
	c := consumer.New(consumer.Config{Value: consumer.Field{Codec: avro.New(`"string"`)}, Quirks: quirk.All | quirk.OlderNode})
	for payload, want := range map[string]string{"\x01": "Error: trailing data", "\x81": "RangeError"} {
		event, err := c.Parse(t.Context(), eventtest.Event(eventtest.Value(payload)))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := event.Records[0].Value(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%x: got %v, want %s", payload, err, want)
		}
	}
}
