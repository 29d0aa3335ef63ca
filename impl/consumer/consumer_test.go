package consumer_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/google/go-cmp/cmp"

	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/codec/json"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/internal/eventtest"
	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// What the consumer decodes is held to the reference by the corpus. These tests
// are about what only Go has: its types, errors, contexts and goroutines.

var eventWith, valueOf = eventtest.Event, eventtest.Value

func parse(t *testing.T, config consumer.Config, members string) *consumer.Record {
	t.Helper()
	event, err := consumer.New(config).Parse(t.Context(), eventWith(members))
	if err != nil {
		t.Fatal(err)
	}
	return event.Records[0]
}

type contextKey struct{}

func TestLambdaRunsTheHandlerAsItIs(t *testing.T) {
	config := consumer.Config{Value: consumer.Field{Codec: json.New(), Parser: func(ctx context.Context, v value.Value) (value.Value, error) {
		return value.Array(v, ctx.Value(contextKey{}).(value.Value)), nil
	}}}
	handler := lambda.NewHandler(consumer.NewHandler(func(ctx context.Context, event *consumer.Event) (value.Value, error) {
		return event.Records[0].Value(ctx)
	}, config))
	ctx := context.WithValue(t.Context(), contextKey{}, value.String("<request>"))
	response, err := handler.Invoke(ctx, eventWith(valueOf(`{"id":9007199254740993}`)))
	if want := `[{"id":9007199254740993},"<request>"]`; err != nil || string(response) != want {
		t.Errorf("got %s, %v; want %s", response, err, want)
	}
}

func TestSixtyFourConcurrentInvocations(t *testing.T) {
	for _, quirks := range []quirk.Set{quirk.None, quirk.All} {
		config := consumer.Config{Key: consumer.Field{Codec: avro.New(`"string"`)}, Value: consumer.Field{Codec: json.New()}, Quirks: quirks}
		handler := consumer.NewHandler(func(ctx context.Context, event *consumer.Event) ([]value.Value, error) {
			// The same record is read from several goroutines too.
			results, errs := make([]value.Value, 3), make([]error, 3)
			var reads sync.WaitGroup
			reads.Go(func() { results[0], errs[0] = event.Records[0].Key(ctx) })
			reads.Go(func() { results[1], errs[1] = event.Records[0].Value(ctx) })
			reads.Go(func() { results[2], errs[2] = event.Records[0].HeaderObjects() })
			reads.Wait()
			return results, errors.Join(errs...)
		}, config)
		var invocations sync.WaitGroup
		for i := range 64 {
			invocations.Go(func() {
				response, err := handler.Invoke(t.Context(), eventWith(`"key":"Ams=","headers":[{"h":[65]}],`+valueOf(fmt.Sprintf(`{"n":[%d]}`, i))))
				if want := fmt.Sprintf(`["k",{"n":[%d]},[{"h":"A"}]]`, i); err != nil || string(response) != want {
					t.Errorf("got %s, %v; want %s", response, err, want)
				}
			})
		}
		invocations.Wait()
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	handler := consumer.NewHandler(func(ctx context.Context, event *consumer.Event) (value.Value, error) {
		calls++
		cancel()
		return event.Records[0].Value(ctx)
	}, consumer.Config{})
	for range 2 {
		if _, err := handler.Invoke(ctx, eventWith(valueOf("a"))); !errors.Is(err, context.Canceled) || calls != 1 {
			t.Errorf("got %v after %d calls of the handler", err, calls)
		}
	}
}

func TestErrors(t *testing.T) {
	issues := consumer.Issues{{Message: "too small", Path: []value.Value{value.String("n")}}}
	refuse := func(context.Context, value.Value) (value.Value, error) { return value.Null(), issues }
	sentinels := []error{consumer.ErrDeserialization, consumer.ErrMissingSchema, consumer.ErrParser}
	for _, row := range []struct {
		field   consumer.Field
		members string
		is      error
		as      any
	}{
		{consumer.Field{Codec: avro.New(`"int"`)}, valueOf("secret"), consumer.ErrDeserialization, new(*consumer.KafkaConsumerDeserializationError)},
		{consumer.Field{Codec: avro.New("")}, valueOf("secret"), consumer.ErrMissingSchema, new(*consumer.KafkaConsumerMissingSchemaError)},
		{consumer.Field{Parser: refuse}, valueOf("secret"), consumer.ErrParser, new(consumer.Issues)},
		{consumer.Field{}, `"value":"secret"`, consumer.ErrConsumer, new(*consumer.InputError)},
	} {
		_, err := parse(t, consumer.Config{Value: row.field}, row.members).Value(t.Context())
		err = fmt.Errorf("wrapped: %w", err)
		base, ok := errors.AsType[*consumer.KafkaConsumerError](err)
		if !ok || !errors.As(err, row.as) || !errors.Is(err, consumer.ErrConsumer) {
			t.Fatalf("%v is not a %T and a consumer error", err, row.as)
		}
		for _, sentinel := range sentinels {
			if errors.Is(err, sentinel) != errors.Is(row.is, sentinel) {
				t.Errorf("errors.Is(%q, %q) = %t", err, sentinel, errors.Is(err, sentinel))
			}
		}
		if *base.Position != (consumer.Position{Topic: "orders", Partition: 3, Offset: 15}) || !strings.Contains(err.Error(), `topic "orders", partition 3, offset 15`) {
			t.Errorf("%v does not say which record failed", err)
		}
		if strings.Contains(err.Error(), "secret") || strings.Contains(err.Error(), "c2VjcmV0") {
			t.Errorf("%v holds the payload", err)
		}
	}
}

func TestDiagnosticIsLoggedWithoutThePayload(t *testing.T) {
	var logged bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&logged, nil)))
	v, err := parse(t, consumer.Config{Value: consumer.Field{Codec: json.New()}}, valueOf("secret")).Value(t.Context())
	if text, _ := v.Text(); err != nil || text != "secret" {
		t.Errorf("got %v, %v", v, err)
	}
	if line := logged.String(); !strings.Contains(line, "offset 15") || strings.Contains(line, "secret") || strings.Contains(line, "c2VjcmV0") {
		t.Errorf("logged %s", line)
	}
}

func TestTheLargestOffsetSurvivesRounding(t *testing.T) {
	if r := parse(t, consumer.Config{Quirks: quirk.JSONNumberRounding}, `"offset":9223372036854775807`); r.Offset != math.MaxInt64 {
		t.Errorf("got %d", r.Offset)
	}
}

func TestOnlyAMessagesErrorSaysThatItIsTheKeys(t *testing.T) {
	const bad = `"key":"secret","value":"secret"`
	_, ofKey := parse(t, consumer.Config{}, bad).Key(t.Context())
	_, ofMessage := eventtest.Read(t, consumer.Text, bad)
	_, ofValue := eventtest.Read(t, consumer.Text, `"value":"secret"`)
	for err, want := range map[error]string{ofKey: "(topic", ofMessage: "(the key at topic", ofValue: "(topic"} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTypedFields(t *testing.T) {
	r := parse(t, consumer.Config{}, `"offset":9223372036854775807,"timestamp":-1,"headers":[{"h":[-1,255,0]},{"h":[]},{"n":null}],
		"valueSchemaMetadata":{"dataFormat":"AVRO","schemaId":"7"}`)
	if m := r.ValueSchemaMetadata; r.Offset != math.MaxInt64 || r.Timestamp != -1 || r.KeySchemaMetadata != nil || m.DataFormat != "AVRO" || m.SchemaID != "7" {
		t.Errorf("got %+v and %+v", r, m)
	}
	headers, err := r.Headers()
	want := []consumer.Header{{Name: "h", Value: []byte{255, 255, 0}}, {Name: "h", Value: []byte{}}, {Name: "n"}}
	if changes := cmp.Diff(want, headers); err != nil || changes != "" {
		t.Errorf("error %v; -want +got:\n%s", err, changes)
	}
}

func TestNothingIsSharedWithTheCaller(t *testing.T) {
	payload := eventWith(`"headers":[{"a":[1]},{"b":[2]}],` + valueOf("\x02a"))
	event, err := consumer.New(consumer.Config{Value: consumer.Field{Codec: avro.New(`"bytes"`)}}).Parse(t.Context(), payload)
	if err != nil {
		t.Fatal(err)
	}
	clear(payload) // as the Lambda runtime reuses its buffer
	for range 2 {
		v, _ := event.Records[0].Value(t.Context())
		b, _ := v.Bytes()
		headers, _ := event.Records[0].Headers()
		headers[0].Value = append(headers[0].Value, 9)
		if event.Records[0].Topic != "orders" || string(b) != "a" || headers[1].Value[0] != 2 {
			t.Fatalf("got %q, %q and %v", event.Records[0].Topic, b, headers)
		}
		b[0], headers[1].Value[0] = 0, 0
	}
}

func TestDefaultLimits(t *testing.T) {
	nulls := avro.New(`{"type":"array","items":"null"}`)
	for _, row := range []struct {
		reason  string
		codec   consumer.Codec
		payload string
		want    limit.Name
	}{
		{"2^40 items in seven bytes", nulls, "\x80\x80\x80\x80\x80\x40\x00", limit.Items},
		{"a count past int64", nulls, "\xfe\xff\xff\xff\xff\xff\xff\xff\xff\x01\x00", limit.Items},
		{"the most negative count", nulls, "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01\x00\x00", limit.Items},
		{"a megabyte of brackets", json.New(), strings.Repeat("[", 1<<20), limit.Depth},
	} {
		for _, quirks := range []quirk.Set{quirk.None, quirk.All} {
			_, err := parse(t, consumer.Config{Value: consumer.Field{Codec: row.codec}, Quirks: quirks}, valueOf(row.payload)).Value(t.Context())
			if over, ok := errors.AsType[*limit.Error](err); !ok || over.Limit != row.want || !errors.Is(err, consumer.ErrDeserialization) {
				t.Errorf("%s, quirks %s: got %.200v", row.reason, quirks, err)
			}
		}
	}
}
