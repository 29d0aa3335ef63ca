//go:build linux

package examples

import (
	"encoding/binary"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"
	"google.golang.org/protobuf/proto"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/examples/lambda/protobuf/shop"
)

const mskARN = "arn:aws:kafka:us-east-1:123456789012:cluster/shop/1"

// avroOrder returns an order behind a Confluent frame. The second version has a coupon.
func avroOrder(version byte, id int64, customer string) []byte {
	const placed = 1_760_000_000_000
	b := binary.AppendVarint([]byte{0, 0, 0, 0, version}, id)
	b = binary.AppendVarint(append(binary.AppendVarint(b, int64(len(customer))), customer...), placed)
	if version == 2 {
		b = append(b, "\x02\x08SAVE"...)
	}
	return b
}

// A mapping joins a topic of two partitions to a function, through `parity broker feed`.
type mapping struct {
	function
	brokers string
}

// connect writes each list of values to a partition. A record's key is its offset, through keyOf.
func connect(t *testing.T, handler string, keyOf func(int) []byte, partitions ...[][]byte) mapping {
	t.Helper()
	cluster, err := broker.Start(t.Context(), broker.Options{Nodes: 1})
	must(t, err)
	t.Cleanup(func() { must(t, cluster.Close()) })
	franz, err := cluster.Access(broker.Plaintext).Franz(broker.Brisk()...)
	must(t, err)
	defer franz.Close()
	must(t, broker.CreateTopic(t.Context(), franz, "orders", 2, nil))
	for partition, values := range partitions {
		for i, value := range values {
			must(t, franz.ProduceSync(t.Context(), &kgo.Record{Topic: "orders", Partition: int32(partition), Key: keyOf(i), Value: value}).FirstErr())
		}
	}
	return mapping{deploy(t, handler), cluster.Brokers()[0]}
}

func textKey(i int) []byte { return fmt.Append(nil, "k", i) }
func longKey(i int) []byte { return binary.BigEndian.AppendUint64(nil, uint64(i)) }

// feed checks what the command says, and returns the lines with any of words that the function printed meanwhile.
func (m mapping) feed(t *testing.T, flags string, says []string, words ...string) []string {
	t.Helper()
	before := len(m.lines(t, words...))
	args := append([]string{"broker", "feed", "--brokers", m.brokers, "--topic", "orders", "--url", m.url, "--backoff", "0", "--retries", "2"}, strings.Fields(flags)...)
	out, _ := exec.CommandContext(t.Context(), build(t, "../..", "./cmd/parity", runtime.GOARCH), args...).CombinedOutput() // a discard fails it
	for _, want := range says {
		if !strings.Contains(string(out), want) {
			t.Fatalf("feed %s did not say %q:\n%s", flags, want, out)
		}
	}
	return m.lines(t, words...)[before:]
}

func expectLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("the function printed %q, want %q", got, want)
	}
}

func TestJSONFromBothEventSources(t *testing.T) {
	const frame = "\x00\x00\x00\x00\x07"
	m := connect(t, "json", textKey, [][]byte{[]byte(frame + `{"id":9007199254740993,"customer":"Zoë"}`), nil})
	for _, flags := range []string{"", "--arn " + mskARN, "--source-mode json", "--source-mode json --arn " + mskARN} {
		expectLines(t, m.feed(t, flags, []string{"delivered: 2, discarded: 0"}, "saved", "deleted"), "saved k0 9007199254740993 Zoë", "deleted k1")
	}
}

// In JSON mode Lambda converts the record, which the feeder cannot: the topic holds what it would make.
func TestJSONMode(t *testing.T) {
	m := connect(t, "json", textKey, [][]byte{[]byte("\x00\x00\x00\x00\x01" + `{"id":7,"customer":"Ann","placed":1760000000000}`)})
	expectLines(t, m.feed(t, "--source-mode json", []string{"delivered: 1,"}, "saved"), "saved k0 7 Ann")
}

func TestPoisonRecordFailsTheWholeBatchByDefault(t *testing.T) {
	m := connect(t, "json", textKey, [][]byte{[]byte(`{"id":1}`), []byte(`{"id":`), []byte(`{"id":3}`)})
	expectLines(t, m.feed(t, "", []string{"failed: KafkaConsumerDeserializationError", "offset 1", "delivered: 0, discarded: 3; invocations: 3"}, "saved"),
		"saved k0 1", "saved k0 1", "saved k0 1")
	if got := m.feed(t, "--bisect", []string{"delivered: 2, discarded: 1"}, "saved"); got[len(got)-1] != "saved k2 3" {
		t.Errorf("the function printed %q", got)
	}
}

func TestAvroWithAndWithoutARegistry(t *testing.T) {
	m := connect(t, "avro", longKey, [][]byte{avroOrder(1, 10, "Ann"), avroOrder(2, 11, "Bo"), nil})
	for _, flags := range []string{"--partial-responses", "--partial-responses --source-mode avro --arn " + mskARN} {
		expectLines(t, m.feed(t, flags, []string{"delivered: 3, discarded: 0"}, "saved", "deleted"),
			"saved 0 10 2025-10-09 none", "saved 1 11 2025-10-09 SAVE", "deleted 2")
	}
}

func TestPartialResponseRetriesFromThePoisonRecord(t *testing.T) {
	cutShort := avroOrder(1, 11, "Bo")[:7]
	m := connect(t, "avro", longKey, [][]byte{avroOrder(1, 10, "Ann"), cutShort, avroOrder(1, 12, "Cy")}, [][]byte{avroOrder(1, 20, "Di")})
	got := m.feed(t, "--partial-responses --source-mode avro", []string{"orders-0 offsets 1 to 2", "delivered: 2, discarded: 2; invocations: 3"}, "saved")
	slices.Sort(got) // the partitions run at once
	expectLines(t, got, "saved 0 10 2025-10-09 none", "saved 0 20 2025-10-09 none")
}

func TestProtobufIsTracedValidatedAndIdempotent(t *testing.T) {
	const confluent, glue = "\x00\x00\x00\x00\x07\x00", "\x03\x000123456789abcdef\x00"
	framed := func(frame, customer string) []byte {
		b, err := proto.Marshal(&shop.Order{Id: 7, Customer: customer})
		must(t, err)
		return append([]byte(frame), b...)
	}
	m := connect(t, "protobuf", textKey, [][]byte{framed(confluent, "Ann"), framed(glue, "Bo"), nil}, [][]byte{framed(confluent, "")})
	events := func(lines []string) (names []string) {
		for _, line := range lines {
			_, rest, _ := strings.Cut(line, `"msg":"`)
			name, _, _ := strings.Cut(rest, `"`)
			names = append(names, name)
		}
		return names
	}
	words := []string{`"msg":"saved"`, `"msg":"deleted"`, `"msg":"repeated"`}
	expectLines(t, events(m.feed(t, "--partition 0 --source-mode protobuf", []string{"delivered: 3,"}, words...)), "saved", "saved", "deleted")
	expectLines(t, events(m.feed(t, "--partition 0", []string{"delivered: 3,"}, words...)), "repeated", "repeated", "repeated")
	if spans := m.lines(t, `"SpanContext"`); len(spans) != 6 {
		t.Errorf("got %d spans for 6 calls", len(spans))
	}
	expectLines(t, m.feed(t, "--partition 1", []string{"failed: KafkaConsumerParserError", "discarded: 1"}, words...))
}
