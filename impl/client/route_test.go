package client_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

func TestLeadersMoveInTheMiddleOfAWriteAndARead(t *testing.T) {
	t.Parallel()
	cluster := newCluster(t)
	c, messages := newClient(t, cluster, client.Config{FetchBytes: 1000}), numbered(0, 30, 800)
	for i, m := range messages {
		check(t, cluster.MoveTopicPartition(topic, 0, int32(i%3)))
		produce(t, c, m)
	}
	reader, err := c.Read(t.Context(), topic, []client.Range{{End: 30}})
	check(t, err)
	defer reader.Close()
	var records []wire.Record
	cursor := reader.Cursors()[0]
	for cursor.Next() {
		records = append(records, cursor.Record().Clone())
		check(t, cluster.MoveTopicPartition(topic, 0, int32(len(records)%3)))
	}
	check(t, cursor.Err())
	expectStored(t, records, messages)
}

func TestLeadersAreFetchedAtOnce(t *testing.T) {
	t.Parallel()
	cluster := newCluster(t)
	c := newClient(t, cluster, client.Config{RetryTimeout: -1})
	produce(t, c, slices.Concat(numbered(0, 1, 1), numbered(1, 1, 1), numbered(2, 1, 1))...)
	var arrived sync.WaitGroup
	arrived.Add(3)
	cluster.ControlKey(int16(kmsg.Fetch), func(kmsg.Request) (kmsg.Response, error, bool) {
		arrived.Done()
		cluster.SleepControl(arrived.Wait) // no broker answers until all have been asked
		return nil, nil, false
	})
	if records := readTopic(t, c); len(slices.Concat(records...)) != 3 {
		t.Errorf("got %v", records)
	}
}

func TestRetriesEnd(t *testing.T) {
	t.Parallel()
	cluster := newCluster(t)
	cluster.Fault(kfake.Fault{Keys: []kmsg.Key{kmsg.ListOffsets}, Err: kerr.NotLeaderForPartition, Count: -1})
	_, err := newClient(t, cluster, client.Config{RetryTimeout: 200 * time.Millisecond}).Offsets(t.Context(), topic, partitions, client.Latest)
	if !errors.Is(err, wire.NotLeaderOrFollower) || !strings.Contains(err.Error(), "gave up after") {
		t.Errorf("got %v", err)
	}
}

func TestGroupsAreFoundOnEveryBrokerAfterTheyMove(t *testing.T) {
	t.Parallel()
	cluster := newCluster(t)
	c, admin := newClient(t, cluster, client.Config{}), kadm.NewClient(newFranz(t, cluster))
	const count = 12
	for i := range int64(count) {
		var offsets kadm.Offsets
		offsets.AddOffset(topic, 1, i, -1)
		check(t, admin.CommitAllOffsets(t.Context(), fmt.Sprint("g", i), offsets))
	}
	for range 2 {
		if groups, err := c.Groups(t.Context()); err != nil || len(groups) != count {
			t.Fatalf("got %v, %v", groups, err)
		}
		for i := range int64(count) {
			commits, err := c.CommittedOffsets(t.Context(), fmt.Sprint("g", i))
			if want := []client.Committed{{Topic: topic, Partition: 1, Offset: i}}; err != nil || !slices.Equal(commits, want) {
				t.Errorf("group %d: got %v, %v", i, commits, err)
			}
		}
		cluster.RehashCoordinators()
	}
	busy := cluster.ListenAddrs()[cluster.CoordinatorFor("g0")]
	oneBroker := client.Config{
		Brokers: []string{"a.tunnel:1", "b.tunnel:1", "c.tunnel:1"}, BootstrapOnly: true, RetryTimeout: 50 * time.Millisecond,
		Dial: func(ctx context.Context, network, _ string) (net.Conn, error) { return dial(ctx, network, busy) },
	}
	if groups, err := newClient(t, nil, oneBroker).Groups(t.Context()); !strings.Contains(fmt.Sprint(err), "lead to only 1 of 3 brokers") {
		t.Errorf("through three tunnels to one broker: got %v, %v", groups, err)
	}
}

func TestTunnels(t *testing.T) {
	t.Parallel()
	cluster := newCluster(t)
	tunnels := []string{"c.tunnel:1", "a.tunnel:1", "b.tunnel:1"}
	config := client.Config{Brokers: tunnels, RetryTimeout: 200 * time.Millisecond, Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
		if !slices.Contains(tunnels, address) {
			return nil, errors.New("no route")
		}
		return dial(ctx, network, cluster.ListenAddrs()[address[0]-'a'])
	}}
	if _, err := newClient(t, nil, config).Offsets(t.Context(), topic, partitions, client.Latest); !strings.Contains(fmt.Sprint(err), "use bootstrap-only routing") {
		t.Errorf("by advertised addresses: got %v", err)
	}
	config.BootstrapOnly, config.Brokers = true, tunnels[:1]
	if _, err := newClient(t, nil, config).Offsets(t.Context(), topic, partitions, client.Latest); !strings.Contains(fmt.Sprint(err), "each broker needs an address") {
		t.Errorf("with too few tunnels: got %v", err)
	}
	config.Brokers, config.RetryTimeout = tunnels, 0
	c := newClient(t, nil, config)
	for _, p := range partitions {
		produce(t, c, numbered(p, 2, 10)...)
		expectStored(t, readTopic(t, c)[p], numbered(p, 2, 10))
	}
}

func TestRequestsOnOneConnectionGetTheirOwnReplies(t *testing.T) {
	t.Parallel()
	cluster := newCluster(t)
	conn, err := newClient(t, cluster, client.Config{}).Connect(t.Context(), cluster.ListenAddrs()[0])
	check(t, err)
	defer conn.Close()
	var asking sync.WaitGroup
	for i := range 50 {
		asking.Go(func() {
			name := fmt.Sprint("topic-", i)
			reply, err := conn.Do(t.Context(), &wire.MetadataRequest{Topics: []wire.MetadataRequestTopic{{Name: &name}}})
			if err != nil || *reply.(*wire.MetadataResponse).Topics[0].Name != name {
				t.Errorf("asked for %s, and got %+v, %v", name, reply, err)
			}
		})
	}
	asking.Wait()
}

func TestOpenAndAbortedTransactionsAreNotRead(t *testing.T) {
	t.Parallel()
	cluster := newCluster(t)
	franz := newFranz(t, cluster, kgo.TransactionalID("t"), kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.ProducerLinger(0))
	for _, key := range []string{"aborted", "aborted", "committed", "open"} {
		check(t, franz.BeginTransaction())
		check(t, franz.ProduceSync(t.Context(), kgo.KeyStringRecord(key, "")).FirstErr())
		if key != "open" {
			check(t, franz.EndTransaction(t.Context(), key == "committed"))
		}
	}
	// With one batch to a reply, most replies hold only a marker or an aborted batch.
	for uncommitted, want := range map[bool][]string{false: {"committed"}, true: {"aborted", "aborted", "committed", "open"}} {
		if got := keys(readTopic(t, newClient(t, cluster, client.Config{FetchBytes: 1, ReadUncommitted: uncommitted}))[0]); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	// A range that ends on a marker is ended by the record after it, which the cursor must not hold on to.
	reader, err := newClient(t, cluster, client.Config{}).Read(t.Context(), topic, []client.Range{{End: 4}})
	check(t, err)
	defer reader.Close()
	if cursor := reader.Cursors()[0]; cursor.Next() || cursor.Err() != nil || cursor.Position() != 4 || cursor.Record().Key != nil {
		t.Errorf("the cursor ended at %d with %v, holding %+v", cursor.Position(), cursor.Err(), cursor.Record())
	}
}

func TestReadOutsideTheLogFails(t *testing.T) {
	t.Parallel()
	cluster := newCluster(t)
	c := newClient(t, cluster, client.Config{RequestTimeout: 2 * time.Second})
	produce(t, c, numbered(0, 5, 10)...)
	check(t, cluster.DeleteRecords(topic, 0, 2))
	for _, span := range []client.Range{{Start: 1, End: 5}, {Start: 2, End: 6}, {Start: 9, End: 10}, {Start: -1, End: 3}} {
		if _, err := read(t.Context(), c, span); !errors.Is(err, wire.OffsetOutOfRange) {
			t.Errorf("%+v: got %v", span, err)
		}
	}
}

func TestReadGoesOnAfterALaggingReplicaCallsItOutOfRange(t *testing.T) {
	t.Parallel()
	cluster := newCluster(t)
	c, messages := newClient(t, cluster, client.Config{}), numbered(0, 5, 10)
	produce(t, c, messages...)
	fault := cluster.Fault(kfake.Fault{Keys: []kmsg.Key{kmsg.Fetch}, Err: kerr.OffsetOutOfRange, Count: 1})
	if expectStored(t, readTopic(t, c)[0], messages); fault.Hits() != 1 {
		t.Errorf("the fault struck %d times", fault.Hits())
	}
}

func TestAReplyOverTheLimitIsRefusedByItsSizeAlone(t *testing.T) {
	t.Parallel()
	cluster := newCluster(t)
	var lying atomic.Bool
	c := newClient(t, cluster, client.Config{Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		return oversized{conn, &lying}, err
	}})
	_, err := c.Cluster(t.Context())
	check(t, err)
	lying.Store(true)
	for _, limit := range []string{"256 MiB", "1 MiB"} { // the second is on a new connection
		if _, err := c.Cluster(t.Context()); !strings.Contains(fmt.Sprint(err), "above the limit of "+limit) {
			t.Errorf("got %v, want the limit of %s", err, limit)
		}
	}
}

// An oversized connection, once it is lying, gives only sizes of 256 MiB and a byte.
type oversized struct {
	net.Conn
	lying *atomic.Bool
}

func (o oversized) Read(b []byte) (int, error) {
	if o.lying.Load() {
		return copy(b, "\x10\x00\x00\x01"), nil
	}
	return o.Conn.Read(b)
}
