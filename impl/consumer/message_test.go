package consumer_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kafkaparity/kafkaparity/impl/codec/json"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/internal/eventtest"
)

// The typed suite holds decoded values to the dynamic path. These tests are
// about what only messages have.

type order struct {
	ID int `json:"id"`
}

func messages[K, V any](ctx context.Context, t *testing.T, key consumer.Decoder[K], value consumer.Decoder[V], records ...string) (all []*consumer.Message[K, V], errs []error) {
	t.Helper()
	event, err := consumer.New(consumer.Config{}).Parse(t.Context(), eventtest.Event(records...))
	if err != nil {
		t.Fatal(err)
	}
	for m, err := range consumer.Messages(ctx, event, key, value) {
		all, errs = append(all, m), append(errs, err)
	}
	return all, errs
}

func TestMessageFields(t *testing.T) {
	all, errs := messages(t.Context(), t, consumer.Text, json.Into[order](),
		`"timestamp":1500,"timestampType":"CREATE_TIME","key":"aw==","headers":[{"h":[1]},{"h":[2]}],"valueSchemaMetadata":{"schemaId":"9"},`+valueOf(`{"id":7}`))
	m := all[0]
	got := []any{errs[0], m.Position, m.Timestamp, m.TimestampType, m.Key, m.HasKey, m.Tombstone, m.Value, len(m.Headers), m.Header("h").Value, m.Header("none"), m.ValueSchemaMetadata.SchemaID}
	want := []any{nil, consumer.Position{Topic: "orders", Partition: 3, Offset: 15}, time.UnixMilli(1500), "CREATE_TIME", "k", true, false, &order{7}, 2, []byte{2}, consumer.Header{}, "9"}
	if changes := cmp.Diff(want, got); changes != "" {
		t.Errorf("-want +got:\n%s", changes)
	}
}

func TestABadRecordIsNoTombstoneAndStopsNoOther(t *testing.T) {
	all, errs := messages(t.Context(), t, consumer.Primitive[int32], json.Into[order](),
		`"key":null,"value":null`, `"key":""`, valueOf(`null`), `"value":""`, `"key":"AA==",`+valueOf(`{}`), `"headers":1,`+valueOf(`{}`), valueOf(`{"id":1}`))
	for i, want := range []string{"", "", "is null", "invalid JSON", "the key at", "headers", ""} {
		m, err := all[i], errs[i]
		if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), m.String())) {
			t.Errorf("record %d: got %v, want %q", i, err, want)
		}
		if m.Offset != int64(15+i) || m.HasKey || m.Tombstone != (i < 2) || (m.Value != nil) != (i == 6) {
			t.Errorf("record %d: got %#v", i, m)
		}
	}
}

// A loop that logs errors and goes on must not find the batch shorter than it is.
func TestEveryRecordFailsOnceTheContextIsDone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, errs := messages(ctx, t, consumer.Text, consumer.Text, valueOf("a"), valueOf("b"))
	if len(errs) != 2 || !errors.Is(errs[0], context.Canceled) || !errors.Is(errs[1], context.Canceled) {
		t.Errorf("got %v", errs)
	}
}

func shown[T any](t *testing.T, decode consumer.Decoder[T], members string) string {
	t.Helper()
	v, err := eventtest.Read(t, decode, members)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%#v", *v)
}

func TestBuiltInDecoders(t *testing.T) {
	const avro = `,"valueSchemaMetadata":{"dataFormat":"AVRO"}`
	for _, row := range [][2]string{
		{shown(t, consumer.Primitive[bool], valueOf("\x01")), "true"},
		{shown(t, consumer.Primitive[bool], valueOf("\x02")), "neither 0 nor 1"},
		{shown(t, consumer.Primitive[int16], valueOf("\xff\xfe")), "-2"},
		{shown(t, consumer.Primitive[int32], valueOf("\x00\x01\x00\x02")), "65538"},
		{shown(t, consumer.Primitive[int64], valueOf("\x80\x00\x00\x00\x00\x00\x00\x00")), fmt.Sprint(math.MinInt64)},
		{shown(t, consumer.Primitive[int64], valueOf("\x00\x00\x00\x01")), "int64 takes 8 bytes, but the payload has 4"},
		{shown(t, consumer.Primitive[int16], valueOf("\x00\x00\x01")), "int16 takes 2 bytes, but the payload has 3"},
		{shown(t, consumer.Primitive[float32], valueOf("\x3f\xc0\x00\x00")), "1.5"},
		{shown(t, consumer.Primitive[float64], valueOf("\xc0\x04\x00\x00\x00\x00\x00\x00")), "-2.5"},
		{shown(t, consumer.Primitive[bool], valueOf("\x01")+avro), `dataFormat is "AVRO"`},
		{shown(t, consumer.Text, valueOf("\x02a")+avro), "EventRecordFormat to JSON"},
		{shown(t, consumer.Text, valueOf("")), `""`},
		{shown(t, consumer.Bytes, valueOf("\x02\xff")+avro), "[]byte{0x2, 0xff}"},
		{shown(t, consumer.Bytes, `"value":"a-b_"`), "Invalid base64"},
	} {
		if !strings.Contains(row[0], row[1]) {
			t.Errorf("got %s, want %s", row[0], row[1])
		}
	}
}

func TestValidate(t *testing.T) {
	errLookup := errors.New("the database is down")
	decode := consumer.Validate(json.Into[order](), func(_ context.Context, o *order) error {
		o.ID *= 10
		return map[int]error{10: consumer.Issues{{Message: "too small"}}, 20: errLookup}[o.ID]
	})
	all, errs := messages(t.Context(), t, consumer.Text, decode, valueOf(`{"id":1}`), valueOf(`{"id":2}`), valueOf(`{"id":3}`), valueOf(`{`), `"value":null`)
	if refused, ok := errors.AsType[*consumer.KafkaConsumerParserError](errs[0]); !ok || refused.Issues[0].Message != "too small" || refused.Position.Offset != 15 {
		t.Errorf("issues gave %v", errs[0])
	}
	if errs[1] != errLookup { //nolint:errorlint // Lambda reports the outermost type
		t.Errorf("another error became %#v", errs[1])
	}
	if all[2].Value.ID != 30 || !errors.Is(errs[3], consumer.ErrDeserialization) || errs[4] != nil {
		t.Errorf("got %v and %v", all[2].Value, errs)
	}
}

func TestADecoderOfTheCallersFailsAsTheOthersDo(t *testing.T) {
	cause := errors.New("not a ULID")
	_, err := eventtest.Read(t, func(context.Context, consumer.Payload, *int) error { return cause }, valueOf("a"))
	if !errors.Is(err, cause) || !errors.Is(err, consumer.ErrDeserialization) || !strings.Contains(err.Error(), "offset 15") {
		t.Errorf("got %v", err)
	}
}
