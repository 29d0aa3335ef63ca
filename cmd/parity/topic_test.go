package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/hamba/avro/v2"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/twmb/franz-go/pkg/kgo"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/jvm"
	"github.com/kafkaparity/kafkaparity/reference/pin/pintest"
)

const orderSchema = `{"type":"record","name":"Order","fields":[{"name":"id","type":"long"},{"name":"note","type":"string"}]}`

// topicMessages has 120 messages a topic in Confluent's frames, over two partitions, and a tombstone.
// The id at offset 3 of partition 1 is one that JavaScript cannot hold.
func topicMessages(t *testing.T) map[string][]jvm.Message {
	t.Helper()
	schema, frame, topics := avro.MustParse(orderSchema), []byte{0, 0, 0, 0, 42}, map[string][]jvm.Message{}
	for i := range int32(120) {
		id, note := int64(i), fmt.Sprintf("private note %d", i)
		if i == 7 {
			id = 1<<53 + 1
		}
		order, err := avro.Marshal(schema, map[string]any{"id": id, "note": note})
		if err != nil {
			t.Fatal(err)
		}
		user := protowire.AppendString(append(protowire.AppendVarint([]byte{0x08}, uint64(i)), 0x12), note)
		for topic, value := range map[string][]byte{"orders": slices.Concat(frame, order), "users": slices.Concat(frame, []byte{0}, user)} {
			topics[topic] = append(topics[topic], jvm.Message{Partition: new(i % 2), Key: fmt.Append(nil, "k", i), Value: value, Headers: []jvm.Header{{Key: "from", Value: []byte("café")}}})
		}
	}
	topics["orders"] = append(topics["orders"], jvm.Message{Partition: new(int32(0)), Key: []byte("k0")})
	return topics
}

// A producer writes messages to a topic.
type producer func(*broker.Cluster, string, []jvm.Message) error

func clusterWithTopics(t *testing.T, kafka string, produce producer) *broker.Cluster {
	t.Helper()
	cluster, err := broker.Start(t.Context(), broker.Options{Kafka: kafka, Nodes: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { cluster.Close() })
	for topic, messages := range topicMessages(t) {
		if err = cluster.CreateTopic(t.Context(), topic, 2, nil); err == nil {
			err = produce(cluster, topic, messages)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return cluster
}

// runTopicScripts runs testdata/topic/*.txtar.
func runTopicScripts(t *testing.T, cluster *broker.Cluster) {
	t.Helper()
	handler := httptest.NewServer(http.HandlerFunc(failAtOffsetThree))
	t.Cleanup(handler.Close)
	gone := httptest.NewServer(nil)
	gone.Close()
	moved := pintest.Patched(t, "protobufjs/src/reader.js", "return this.uint32() | 0;", "var n = this.uint32() | 0; return n === 111 ? 0 : n;")
	testscript.Run(t, testscript.Params{
		Dir: "testdata/topic",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "HOME="+os.Getenv("HOME"), "XDG_CACHE_HOME="+os.Getenv("XDG_CACHE_HOME"),
				"BROKERS="+cluster.Brokers()[0], "HANDLER="+handler.URL, "GONE="+gone.Listener.Addr().String(), "MOVED="+moved)
			return os.WriteFile(env.WorkDir+"/order.avsc", []byte(orderSchema), 0o644)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
	})
}

// failAtOffsetThree fails as a function does behind the emulator, or at /partial names the record.
func failAtOffsetThree(w http.ResponseWriter, r *http.Request) {
	var event events.KafkaEvent
	if err := json.NewDecoder(r.Body).Decode(&event); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	switch {
	case !slices.ContainsFunc(event.Records["orders-1"], func(r events.KafkaRecord) bool { return r.Offset == 3 }):
		fmt.Fprint(w, "null")
	case r.URL.Path == "/partial":
		fmt.Fprint(w, `{"batchItemFailures":[{"itemIdentifier":{"partition":"orders-1","offset":3}}]}`)
	default:
		fmt.Fprint(w, `{"errorType":"RangeError","errorMessage":"too large\u001b[2J"}`)
	}
}

func TestTopicScripts(t *testing.T) { runTopicScripts(t, fakeWithTopics(t)) }

func fakeWithTopics(t *testing.T) *broker.Cluster {
	t.Helper()
	return clusterWithTopics(t, "", func(cluster *broker.Cluster, topic string, messages []jvm.Message) error {
		franz, err := cluster.Access(broker.Plaintext).Franz(kgo.RecordPartitioner(kgo.ManualPartitioner()))
		if err != nil {
			return err
		}
		defer franz.Close()
		var records []*kgo.Record
		for _, m := range messages {
			record := &kgo.Record{Topic: topic, Partition: *m.Partition, Key: m.Key, Value: m.Value}
			for _, header := range m.Headers {
				record.Headers = append(record.Headers, kgo.RecordHeader{Key: header.Key, Value: header.Value})
			}
			records = append(records, record)
		}
		return franz.ProduceSync(t.Context(), records...).FirstErr()
	})
}
