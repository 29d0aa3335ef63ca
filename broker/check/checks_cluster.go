package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

func clusterChecks() []check {
	return []check{
		{name: "cluster/brokers", run: func(t *trial) { t.seeBrokers(t.open(way{})) }},
		{name: "cluster/topics", run: func(t *trial) {
			c := t.open(way{})
			t.seeNames("topics", t.plainTopic, func() []string { return must(c.topics(t.ctx)) })
		}},
		{name: "cluster/partitions", needs: writes, run: func(t *trial) { t.seePartitions(t.open(way{}), t.plainTopic()) }},
		{name: "cluster/unknown-topic-is-not-created", needs: writes, run: func(t *trial) {
			c, topic := t.open(way{}), t.reserve(&t.topics)
			t.seeCause("unknown topic", errorOf(c.partitions(t.ctx, topic)))
			t.see("created", slices.Contains(must(c.topics(t.ctx)), topic))
		}},
	}
}

// seeBrokers leaves out a started cluster's ports, which differ from one start to the next.
func (t *trial) seeBrokers(c session) {
	t.see(local+"brokers", sorted(each(must(c.brokers(t.ctx)), func(n node) string {
		if t.cluster != nil && n.Address == t.cluster.Brokers()[n.ID] {
			n.Address = "its address"
		}
		return fmt.Sprintf("%d at %s", n.ID, n.Address)
	})))
}

// seeNames notes a digest of the names that are not the checks' own, and whether one that is, is listed.
func (t *trial) seeNames(at string, made func() string, list func() []string) {
	if t.has&writes != 0 {
		name := made()
		t.see("listed", slices.Contains(list(), name))
	}
	others := slices.DeleteFunc(list(), func(name string) bool { return strings.HasPrefix(name, Prefix) })
	t.see(local+at, fmt.Sprintf("%d, %s", len(others), digest([]byte(strings.Join(sorted(others), "\n")))))
}

// seePartitions does not say who leads, which may change between one client's turn and the next.
func (t *trial) seePartitions(c session, topic string) {
	partitions := must(c.partitions(t.ctx, topic))
	t.see("partitions", sorted(each(partitions, func(p partition) string {
		return fmt.Sprintf("%d, led by a replica: %v", p.ID, slices.Contains(p.Replicas, p.Leader))
	})))
	t.see(local+"replicas", each(partitions, func(p partition) int { return len(p.Replicas) }))
}

func sorted[T cmp.Ordered](items []T) []T { return slices.Sorted(slices.Values(items)) }

// versionChecks put each version of each API to the use that the client has for it.
func versionChecks() (checks []check) {
	describe := func(t *trial) {
		c := t.open(way{})
		if t.seeBrokers(c); t.has&writes != 0 {
			t.seePartitions(c, t.plainTopic())
		}
	}
	write := func(t *trial) { t.seeWritten(way{}, t.newTopic(1), varied()) }
	commits := func(t *trial) { t.seeCommits(t.open(way{}), t.idleGroup()) }
	logIn := func(t *trial) {
		t.see(local+"brokers", len(must(t.open(way{access: new(t.cluster.Access(broker.SASLPlaintext))}).brokers(t.ctx))))
	}
	uses := map[wire.Key]check{
		wire.ApiVersions: {run: describe}, wire.Metadata: {run: describe},
		wire.Produce: {needs: writes, run: write}, wire.InitProducerId: {needs: writes, run: write},
		wire.FindCoordinator: {needs: writes, run: commits}, wire.OffsetFetch: {needs: writes, run: commits},
		wire.SaslHandshake: {needs: own, run: logIn}, wire.SaslAuthenticate: {needs: own, run: logIn},
		wire.DescribeGroups: {needs: writes, run: func(t *trial) { t.seeGroup(t.open(way{}), t.activeGroup(false)) }},
		wire.Fetch: {needs: writes, run: func(t *trial) {
			t.seeMessages("read", t.readAll(t.open(way{}), t.scripted(interleaved)))
		}},
		wire.ListOffsets: {needs: writes, run: func(t *trial) {
			c := t.open(way{uncommitted: true}) // as v1 must be
			t.see("offsets", each([]int64{client.Earliest, client.Latest, epoch + 40, epoch + 51}, func(at int64) int64 {
				return must(c.offset(t.ctx, t.plainTopic(), 0, at))
			}))
		}},
		wire.ListGroups: {run: func(t *trial) {
			c := t.open(way{})
			t.seeNames("groups", t.idleGroup, func() []string { return must(c.groups(t.ctx)) })
		}},
	}
	for _, api := range wire.APIs() {
		for version := api.Min; version <= api.Max; version++ {
			k := uses[api.Key]
			k.name, k.pin = fmt.Sprintf("versions/%s-v%d", api.Name, version), &pin{api.Key, version}
			checks = append(checks, k)
		}
	}
	return checks
}

func routingChecks() []check {
	const partitions = 6
	spread := func() []message {
		messages := series(partitions, 8)
		for i := range messages {
			messages[i].Partition = new(int32(i))
		}
		return messages
	}
	roundTrip := func(t *trial, c session, topic, label string) {
		places := must(c.produce(t.ctx, topic, spread()))
		t.see("places"+label, places)
		t.seeMessages("read"+label, slices.Concat(each(places, func(p place) []message {
			return must(c.read(t.ctx, topic, p.Partition, 0, must(c.offset(t.ctx, topic, p.Partition, client.Latest))))
		})...))
	}
	return []check{
		{name: "routing/every-leader-from-one-address", needs: own | threeNodes, run: func(t *trial) {
			access := t.cluster.Access(broker.Plaintext)
			access.Brokers = access.Brokers[:1]
			roundTrip(t, t.open(way{access: &access}), t.newTopic(partitions), "")
		}},
		{name: "routing/first-address-hangs-up", needs: own, run: func(t *trial) {
			access := t.cluster.Access(broker.Plaintext)
			access.Brokers = []string{t.deadEnd(), access.Brokers[0]}
			t.seePartitions(t.open(way{access: &access}), t.plainTopic())
		}},
		{name: "routing/leaders-move", needs: own | threeNodes, run: func(t *trial) {
			c, topic := t.open(way{}), t.newTopic(partitions)
			roundTrip(t, c, topic, "")
			stage(t.cluster.MoveLeaders(t.ctx, topic))
			roundTrip(t, c, topic, " after the move")
		}},
		{name: "routing/each-request-gets-its-own-reply", needs: writes, run: func(t *trial) {
			c, topic, offsets := t.open(way{}), t.scripted(interleaved), make([]int64, 24)
			var group errgroup.Group
			for i := range offsets {
				group.Go(func() (err error) {
					offsets[i], err = c.offset(t.ctx, topic, 0, epoch+10*int64(i%5))
					return err
				})
			}
			t.see("offsets", must(offsets, group.Wait()))
		}},
		{name: "routing/tunnel", needs: own, run: func(t *trial) {
			topic := t.plainTopic()
			t.seeMessages("read", t.readAll(t.throughTunnels(), topic))
		}},
	}
}
