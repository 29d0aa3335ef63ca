package client_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

const topic = "orders"

var partitions = []int32{0, 1, 2}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// newCluster starts three brokers, of which broker i leads partition i.
func newCluster(t *testing.T, options ...kfake.Opt) *kfake.Cluster {
	t.Helper()
	cluster, err := kfake.NewCluster(append(options, kfake.NumBrokers(3), kfake.SeedTopics(3, topic))...)
	check(t, err)
	t.Cleanup(cluster.Close)
	for _, p := range partitions {
		check(t, cluster.MoveTopicPartition(topic, p, p))
	}
	return cluster
}

func newClient(t *testing.T, cluster *kfake.Cluster, config client.Config) *client.Client {
	t.Helper()
	if config.Brokers == nil {
		config.Brokers = cluster.ListenAddrs()[:1]
	}
	config.RetryBackoff = cmp.Or(config.RetryBackoff, time.Millisecond)
	c, err := client.New(config)
	check(t, err)
	t.Cleanup(func() { check(t, c.Close()) })
	return c
}

func newFranz(t *testing.T, cluster *kfake.Cluster, options ...kgo.Opt) *kgo.Client {
	t.Helper()
	franz, err := kgo.NewClient(append(options, kgo.SeedBrokers(cluster.ListenAddrs()...), kgo.DefaultProduceTopic(topic))...)
	check(t, err)
	t.Cleanup(franz.Close)
	return franz
}

func dial(ctx context.Context, network, address string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, network, address)
}

// numbered returns messages for one partition, with values of about the given size that do not compress.
func numbered(partition int32, count, size int) (messages []client.Message) {
	random := rand.NewChaCha8([32]byte{byte(partition)})
	for i := range count {
		value := make([]byte, size)
		_, _ = random.Read(value)
		messages = append(messages, client.Message{Key: fmt.Append(nil, i), Value: value, Partition: &partition})
	}
	return messages
}

func produce(t *testing.T, c *client.Client, messages ...client.Message) []client.Produced {
	t.Helper()
	results, err := c.Produce(t.Context(), topic, messages...)
	check(t, err)
	return results
}

// read advances the cursors in turn, and returns each range's records.
func read(ctx context.Context, c *client.Client, ranges ...client.Range) ([][]wire.Record, error) {
	reader, err := c.Read(ctx, topic, ranges)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	records, cursors := make([][]wire.Record, len(ranges)), reader.Cursors()
	for more := true; more; {
		more = false
		for i, cursor := range cursors {
			switch {
			case cursor.Next():
				records[i], more = append(records[i], cursor.Record().Clone()), true
			case cursor.Err() != nil:
				return records, cursor.Err()
			case cursor.Position() != ranges[i].End:
				return records, fmt.Errorf("%+v ended at %d", ranges[i], cursor.Position())
			}
		}
	}
	return records, nil
}

// readTopic returns each partition's records.
func readTopic(t *testing.T, c *client.Client) [][]wire.Record {
	t.Helper()
	starts, err := c.Offsets(t.Context(), topic, partitions, client.Earliest)
	check(t, err)
	ends, err := c.Offsets(t.Context(), topic, partitions, client.Latest)
	check(t, err)
	var ranges []client.Range
	for i, p := range partitions {
		ranges = append(ranges, client.Range{Partition: p, Start: starts[i], End: ends[i]})
	}
	records, err := read(t.Context(), c, ranges...)
	check(t, err)
	return records
}

func keys(records []wire.Record) (keys []string) {
	for _, r := range records {
		keys = append(keys, string(r.Key))
	}
	return keys
}

// expectStored fails unless records are the messages, each once and in order.
func expectStored(t *testing.T, records []wire.Record, messages []client.Message) {
	t.Helper()
	if len(records) != len(messages) {
		t.Fatalf("%d records are stored, not %d", len(records), len(messages))
	}
	for i, r := range records {
		if string(r.Key) != string(messages[i].Key) || string(r.Value) != string(messages[i].Value) {
			t.Fatalf("record %d, with the key %q, is not the message with the key %q", i, r.Key, messages[i].Key)
		}
	}
}
