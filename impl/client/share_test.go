package client_test

import (
	"sync/atomic"
	"testing"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

func TestManyPartitionsCostFewRoundTrips(t *testing.T) {
	// Each batch is larger than a partition's share of the read.
	const count, batches, size = 600, 2, 30 << 10
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(count, topic))
	check(t, err)
	t.Cleanup(cluster.Close)
	c := newClient(t, cluster, client.Config{Compression: wire.None})
	var ranges []client.Range
	var written [][]client.Message
	for p := range int32(count) {
		ranges, written = append(ranges, client.Range{Partition: p, End: batches}), append(written, numbered(p, batches, size))
	}
	for batch := range batches {
		var messages []client.Message
		for _, all := range written {
			messages = append(messages, all[batch])
		}
		produce(t, c, messages...)
	}
	var fetches atomic.Int64
	cluster.ControlKey(int16(kmsg.Fetch), func(kmsg.Request) (kmsg.Response, error, bool) {
		fetches.Add(1)
		return nil, nil, false
	})
	for order, readAll := range map[string]func() ([][]wire.Record, error){
		"a record of each in turn": func() ([][]wire.Record, error) { return read(t.Context(), c, ranges...) },
		"each to its end":          func() ([][]wire.Record, error) { return readEachWhole(t, c, ranges) },
	} {
		fetches.Store(0)
		records, err := readAll()
		check(t, err)
		for p := range records {
			expectStored(t, records[p], written[p])
		}
		if n := fetches.Load(); n == 0 || n > count/4 {
			t.Errorf("%s: %d fetches for %d partitions", order, n, count)
		}
	}
}

func readEachWhole(t *testing.T, c *client.Client, ranges []client.Range) ([][]wire.Record, error) {
	t.Helper()
	reader, err := c.Read(t.Context(), topic, ranges)
	check(t, err)
	defer reader.Close()
	records := make([][]wire.Record, len(ranges))
	for i, cursor := range reader.Cursors() {
		for cursor.Next() {
			records[i] = append(records[i], cursor.Record().Clone())
		}
		if cursor.Err() != nil {
			return nil, cursor.Err()
		}
	}
	return records, nil
}
