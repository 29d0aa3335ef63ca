// Package kafkatest gives tests of KafkaQL a cluster that franz-go writes to.
package kafkatest

import (
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkaparity/kafkaparity/impl/client"
)

// A Cluster is three kfake brokers on loopback, which last as long as the test.
type Cluster struct {
	*kfake.Cluster
	// Franz writes to the partition that a record names.
	Franz  *kgo.Client
	Client *client.Client
	tb     testing.TB
}

// Start returns a cluster with no topics.
func Start(tb testing.TB) *Cluster {
	tb.Helper()
	fake, err := kfake.NewCluster(kfake.NumBrokers(3), kfake.ClusterID("test-cluster"))
	c := &Cluster{Cluster: fake, tb: tb}
	c.Must(err)
	tb.Cleanup(fake.Close)
	c.Franz = c.NewFranz()
	c.Client, err = client.New(client.Config{Brokers: fake.ListenAddrs()})
	c.Must(err)
	tb.Cleanup(func() { c.Client.Close() })
	return c
}

// Must ends the test on an error.
func (c *Cluster) Must(err error) {
	c.tb.Helper()
	if err != nil {
		c.tb.Fatal(err)
	}
}

// NewFranz returns another franz-go client.
func (c *Cluster) NewFranz(options ...kgo.Opt) *kgo.Client {
	c.tb.Helper()
	franz, err := kgo.NewClient(append([]kgo.Opt{
		kgo.SeedBrokers(c.ListenAddrs()...), kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.ProducerLinger(0),
		kgo.MetadataMinAge(10 * time.Millisecond), kgo.RetryBackoffFn(func(int) time.Duration { return time.Millisecond }), kgo.DisableClientMetrics(),
	}, options...)...)
	c.Must(err)
	c.tb.Cleanup(franz.Close)
	return franz
}

// Topic creates a topic that holds the records.
func (c *Cluster) Topic(name string, partitions int32, records ...*kgo.Record) {
	c.tb.Helper()
	c.Must(c.CreateTopic(name, partitions, nil))
	c.Write(c.Franz, name, records...)
}

// Write has a producer add records to a topic.
func (c *Cluster) Write(producer *kgo.Client, topic string, records ...*kgo.Record) {
	c.tb.Helper()
	for _, r := range records {
		r.Topic = topic
	}
	c.Must(producer.ProduceSync(c.tb.Context(), records...).FirstErr())
}

// At returns a record for a partition, with a timestamp in milliseconds.
func At(partition int32, millis int64, value string) *kgo.Record {
	return &kgo.Record{Partition: partition, Timestamp: time.UnixMilli(millis), Value: []byte(value)}
}
