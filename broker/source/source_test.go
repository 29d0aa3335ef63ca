package source_test

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/source"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEventIsAsLambdaDocumentsIt(t *testing.T) {
	m := source.Mapping{Topic: "my-topic", BootstrapServers: []string{"a:1", "b:2"}}
	records := []source.Record{
		must(m.Record(0, &wire.Record{Offset: 1<<53 + 1, Timestamp: 5, Key: []byte("k"), Value: []byte{}, Headers: []wire.Header{
			{Key: []byte("h\"\xff"), Value: []byte{0, 127, 128, 255}}, {Key: []byte("null")},
		}})),
		must(m.Record(2, &wire.Record{Offset: 7, Timestamp: 6, LogAppendTime: true})),
	}
	want := `{"eventSource":"SelfManagedKafka","bootstrapServers":"a:1,b:2","records":{` +
		`"my-topic-0":[{"topic":"my-topic","partition":0,"offset":9007199254740993,"timestamp":5,"timestampType":"CREATE_TIME","key":"aw==","value":"",` +
		`"headers":[{"h\"` + "\uFFFD" + `":[0,127,-128,-1]},{"null":[]}]}],` +
		`"my-topic-2":[{"topic":"my-topic","partition":2,"offset":7,"timestamp":6,"timestampType":"LOG_APPEND_TIME","headers":[]}]}}`
	if got := string(m.Event(records)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	m.ARN = "arn:aws:kafka:x"
	var read events.KafkaEvent
	if err := json.Unmarshal(m.Event(records), &read); err != nil || read.EventSource != "aws:kafka" || read.EventSourceARN != m.ARN ||
		!bytes.Equal(read.Records["my-topic-0"][0].Headers[0]["h\"\uFFFD"], []byte{0, 127, 128, 255}) {
		t.Errorf("AWS's own type reads %+v: %v", read, err)
	}
}

func TestSourceModeStripsTheFrameAndKeepsIndexes(t *testing.T) {
	const uuid, id = "\x01\x23\x45\x67\x89\xab\xcd\xef\x00\x11\x22\x33\x44\x55\x66\x77", "01234567-89ab-cdef-0011-223344556677"
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	must(w.Write([]byte("body")))
	w.Close()
	for _, c := range []struct{ mode, payload, want string }{
		{"avro", "\x00\x00\x00\x01\x02body", `"value":"Ym9keQ==","headers":[],"valueSchemaMetadata":{"dataFormat":"AVRO","schemaId":"258"}}`},
		{"Protobuf", "\x00\x00\x00\x00\x01\x02\x02", `"value":"AgI=","headers":[],"valueSchemaMetadata":{"dataFormat":"PROTOBUF","schemaId":"1"}}`},
		{"value = json", "\x03\x00" + uuid + "body", `"value":"Ym9keQ==","headers":[],"valueSchemaMetadata":{"dataFormat":"JSON","schemaId":"` + id + `"}}`},
		{"avro", "\x03\x05" + uuid + packed.String(), `"value":"Ym9keQ==",`},
		{"key=avro", "\x00\x00\x00\x00\x09k", `"key":"aw==","value":"AAAAAAlr","headers":[],"keySchemaMetadata":{"dataFormat":"AVRO","schemaId":"9"}}`},
		{"avro", "\x00\x00", "its value: SOURCE mode needs a Confluent or Glue frame"},
	} {
		var m source.Mapping
		if err := m.SetSourceMode(c.mode); err != nil {
			t.Fatal(err)
		}
		record, err := m.Record(0, &wire.Record{Key: []byte(c.payload), Value: []byte(c.payload)})
		if got := fmt.Sprint(string(m.Event([]source.Record{record})), err); !strings.Contains(got, c.want) {
			t.Errorf("%s of %q gave %s, want %s", c.mode, c.payload, got, c.want)
		}
	}
	m := source.Mapping{Value: source.Avro}
	if event := m.Event([]source.Record{must(m.Record(0, &wire.Record{}))}); bytes.Contains(event, []byte("value")) {
		t.Errorf("a tombstone has no value and no metadata: %s", event)
	}
}

// A topic is "t" on kfake, written by franz-go and read by our client.
type topic struct {
	franz *kgo.Client
	kafka *client.Client
}

var epoch = time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)

// newTopic has so many messages in each partition, a minute apart from epoch.
func newTopic(tb testing.TB, counts ...int) topic {
	tb.Helper()
	cluster := must(broker.Start(tb.Context(), broker.Options{Nodes: 1}))
	tb.Cleanup(func() { cluster.Close() })
	if err := cluster.CreateTopic(tb.Context(), "t", int32(len(counts)), map[string]string{"max.message.bytes": "10000000"}); err != nil {
		tb.Fatal(err)
	}
	franz := must(cluster.Access(broker.Plaintext).Franz(kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.ProducerBatchMaxBytes(10<<20), kgo.ProducerLinger(0)))
	tb.Cleanup(franz.Close)
	p := topic{franz, must(client.New(client.Config{Brokers: cluster.Brokers()}))}
	tb.Cleanup(func() { p.kafka.Close() })
	for partition, count := range counts {
		p.write(tb, int32(partition), slices.Repeat([][]byte{[]byte("v")}, count)...)
	}
	return p
}

func (p topic) write(tb testing.TB, partition int32, values ...[]byte) {
	tb.Helper()
	var records []*kgo.Record
	for i, value := range values {
		records = append(records, &kgo.Record{Topic: "t", Partition: partition, Value: value, Timestamp: epoch.Add(time.Duration(i) * time.Minute)})
	}
	if err := p.franz.ProduceSync(tb.Context(), records...).FirstErr(); err != nil {
		tb.Fatal(err)
	}
}

func (p topic) open(tb testing.TB, options source.Options) *source.Source {
	tb.Helper()
	options.Topic = "t"
	s := must(source.Open(tb.Context(), p.kafka, options))
	tb.Cleanup(s.Close)
	return s
}

func drain(t *testing.T, s *source.Source) string {
	t.Helper()
	var batches []string
	for {
		batch, err := s.Next(t.Context())
		if errors.Is(err, io.EOF) {
			return strings.Join(batches, "; ")
		}
		if size := len(s.Event(must(batch, err))); size > source.MaxBytes {
			t.Errorf("an event has %d bytes", size)
		}
		batches = append(batches, s.Describe(batch))
	}
}

func TestBatches(t *testing.T) {
	p := newTopic(t, 5, 0, 2)
	from := func(text string) source.Options {
		return source.Options{BatchSize: 100, From: must(source.ParseStart(text, epoch.Add(10*time.Minute)))}
	}
	for _, c := range []struct {
		options source.Options
		want    string
		unread  int64
	}{
		{source.Options{BatchSize: 4}, "t-0 offsets 0 to 1, t-2 offsets 0 to 1; t-0 offsets 2 to 4", 0},
		{source.Options{BatchSize: 3, Unmixed: true}, "t-0 offsets 0 to 2; t-2 offsets 0 to 1; t-0 offsets 3 to 4", 0},
		{source.Options{BatchSize: 100, Limit: 3}, "t-0 offsets 0 to 1, t-2 offset 0", 4},
		{source.Options{BatchSize: 100, Partitions: []int32{2, 2}}, "t-2 offsets 0 to 1", 0},
		{from("3"), "t-0 offsets 3 to 4", 0},
		{from("-3"), "t-0 offsets 2 to 4, t-2 offsets 0 to 1", 0},
		{from("LATEST"), "", 0},
		{from("6m"), "t-0 offset 4", 0},
		{from("2026-05-01 14:02:00+02:00"), "t-0 offsets 2 to 4", 0},
	} {
		s := p.open(t, c.options)
		if got := drain(t, s); got != c.want || s.Unread() != c.unread {
			t.Errorf("%+v gave %q with %d unread, want %q with %d", c.options, got, s.Unread(), c.want, c.unread)
		}
	}
}

func TestSixMegabytesBoundAnEvent(t *testing.T) {
	p := newTopic(t, 0)
	third := make([]byte, source.MaxBytes/4) // a third of an event, in base64
	p.write(t, 0, third, third, third, make([]byte, source.MaxBytes*3/4), []byte("v"))
	var refused []error
	got := drain(t, p.open(t, source.Options{BatchSize: 100, Undeliverable: func(err error) { refused = append(refused, err) }}))
	if got != "t-0 offsets 0 to 1; t-0 offsets 2 to 4" || len(refused) != 1 || !strings.Contains(refused[0].Error(), "t-0 offset 3 cannot be delivered") {
		t.Errorf("got %s, and refused %v", got, refused)
	}
	if _, err := p.open(t, source.Options{BatchSize: 1, From: must(source.ParseStart("3", epoch))}).Next(t.Context()); err == nil {
		t.Error("a message that nobody hears of must not be passed over")
	}
}

func TestFollowingMissesAndRepeatsNothing(t *testing.T) {
	p := newTopic(t, 2, 0)
	s := p.open(t, source.Options{BatchSize: 100, Follow: true})
	p.write(t, 1, []byte("after the start"))
	for _, want := range []string{"t-0 offsets 0 to 1", "t-0 offset 2, t-1 offset 0", "t-0 offset 3"} {
		if got := s.Describe(must(s.Next(t.Context()))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		p.write(t, 0, []byte("v"))
	}
	must(s.Next(t.Context()))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Next(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt gave %v", err)
	}
}
