package client_test

import (
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

func failProduce(cluster *kfake.Cluster, err *kerr.Error, times int) *kfake.FaultHandle {
	return cluster.Fault(kfake.Fault{Keys: []kmsg.Key{kmsg.Produce}, Err: err, Count: times, When: func(r kmsg.Request) bool {
		return r.(*kmsg.ProduceRequest).Acks == -1
	}})
}

func TestRetriedBatchIsStoredOnce(t *testing.T) {
	t.Parallel()
	// With the first two, the broker stores the batch and then reports a failure.
	for _, code := range []*kerr.Error{kerr.RequestTimedOut, kerr.NotEnoughReplicasAfterAppend, kerr.NotEnoughReplicas, kerr.UnknownProducerID, kerr.MessageTooLarge} {
		cluster := newCluster(t)
		c, messages, fault := newClient(t, cluster, client.Config{}), numbered(0, 8, 10), failProduce(cluster, code, 1)
		for i, result := range produce(t, c, messages...) {
			if result.Offset != int64(i) {
				t.Errorf("%s: message %d got %+v", code.Message, i, result)
			}
		}
		if expectStored(t, readTopic(t, c)[0], messages); fault.Hits() != 1 {
			t.Errorf("%s struck %d times: the request must ask for all replicas", code.Message, fault.Hits())
		}
	}
}

func TestFailureSaysWhetherMessagesMayBeStored(t *testing.T) {
	t.Parallel()
	for code, unknown := range map[*kerr.Error]bool{kerr.RequestTimedOut: true, kerr.NotEnoughReplicas: false, kerr.TopicAuthorizationFailed: false} {
		cluster := newCluster(t)
		c, fault := newClient(t, cluster, client.Config{RetryTimeout: 50 * time.Millisecond}), failProduce(cluster, code, -1)
		_, err := c.Produce(t.Context(), topic, numbered(0, 1, 10)...)
		if _, said := errors.AsType[*client.OutcomeUnknownError](err); said != unknown || !errors.Is(err, wire.ErrorCode(code.Code)) {
			t.Errorf("%s: got %v", code.Message, err)
		}
		// The next message must not be taken for a repeat of the one whose fate is unknown.
		fault.Remove()
		produce(t, c, client.Message{Key: []byte("next"), Partition: new(int32(0))})
		if stored := keys(readTopic(t, c)[0]); stored[len(stored)-1] != "next" || len(stored) > 1 != unknown {
			t.Errorf("%s: %q are stored", code.Message, stored)
		}
	}
}

func TestLargeAndConcurrentCallsKeepTheirOrder(t *testing.T) {
	t.Parallel()
	cluster := newCluster(t)
	c := newClient(t, cluster, client.Config{})
	var writing sync.WaitGroup
	for _, p := range partitions {
		writing.Go(func() {
			if _, err := c.Produce(t.Context(), topic, numbered(p, 40, 50_000)...); err != nil {
				t.Error(err)
			}
		})
	}
	writing.Wait()
	for p, records := range readTopic(t, c) {
		expectStored(t, records, numbered(int32(p), 40, 50_000))
	}
}
