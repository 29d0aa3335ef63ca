package avro_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/internal/eventtest"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
)

// This cannot be a corpus case: the reference fills 4 GiB for it.
func TestALimitIsNamedThoughThePayloadCannotBePrinted(t *testing.T) {
	c := consumer.New(consumer.Config{Value: consumer.Field{Codec: avro.New(`"bytes"`)}, Quirks: quirk.All})
	event, err := c.Parse(t.Context(), []byte(`{"records":{"t-0":[{"value":{"toString":0,"length":4294967295}}]}}`))
	if err != nil {
		t.Fatal(err)
	}
	_, err = event.Records[0].Value(t.Context())
	if over, ok := errors.AsType[*limit.Error](err); !ok || over.Limit != limit.Items {
		t.Errorf("got %v", err)
	}
}

func TestDefaultsThatDoubleAtEachLevel(t *testing.T) {
	schema := `{"type":"record","name":"R0","fields":[{"name":"a","type":"int","default":0}]}`
	for i := range 20 {
		schema = fmt.Sprintf(`{"type":"record","name":"R%d","fields":[{"name":"a","type":%s,"default":{}},{"name":"b","type":"R%d","default":{}}]}`, i+1, schema, i)
	}
	if err := avro.New(schema).Err(); err != nil {
		t.Errorf("with no quirks: %v", err)
	}
	event, err := consumer.New(consumer.Config{Value: consumer.Field{Codec: avro.New(schema)}, Quirks: quirk.AvroDefaultRechecked}).Parse(t.Context(), eventtest.Event(eventtest.Value("\x00")))
	if err != nil {
		t.Fatal(err)
	}
	_, err = event.Records[0].Value(t.Context())
	if over, ok := errors.AsType[*limit.Error](err); !ok || over.Limit != limit.Items || !strings.Contains(err.Error(), "in the default") {
		t.Errorf("got %.300v", err)
	}
}

func TestOnlyAnObjectMayLeanOnADefault(t *testing.T) {
	inner := `{"type":"record","name":"I","fields":[{"name":"n","type":["int","null"],"default":0}]}`
	for given, valid := range map[string]bool{"{}": true, "5": false, "[]": false} {
		if err := avro.New(record(`{"name":"a","type":` + inner + `,"default":` + given + "}")).Err(); (err == nil) != valid {
			t.Errorf("%s: got %v", given, err)
		}
	}
}

func TestADefaultMayHoldMostOfTheItems(t *testing.T) {
	items := strings.Repeat("0,", limit.DefaultItems*3/5)
	if err := avro.New(record(`{"name":"a","type":{"type":"array","items":"int"},"default":[` + items + `0]}`)).Err(); err != nil {
		t.Error(err)
	}
}
