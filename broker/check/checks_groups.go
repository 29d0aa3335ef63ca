package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

func groupChecks() []check {
	return []check{
		{name: "groups/idle", needs: writes, run: func(t *trial) { t.seeGroup(t.open(way{}), t.idleGroup()) }},
		{name: "groups/with-a-member", needs: writes, run: func(t *trial) { t.seeGroup(t.open(way{}), t.activeGroup(false)) }},
		{name: "groups/commits", needs: writes, run: func(t *trial) { t.seeCommits(t.open(way{}), t.idleGroup()) }},
		{name: "groups/unknown", needs: writes, run: func(t *trial) {
			t.idleGroup() // so that the cluster has coordinators
			t.seeCause("unknown group", errorOf(t.open(way{}).group(t.ctx, t.reserve(&t.groups))))
		}},
		{name: "groups/commits-of-an-unknown-group", needs: writes, run: func(t *trial) {
			t.idleGroup()
			t.seeCommits(t.open(way{}), t.reserve(&t.groups))
		}},
		{name: "groups/on-every-coordinator", needs: writes, run: func(t *trial) {
			names := fixture(t, "many groups", func() []string { return each(make([]int, 9), func(int) string { return t.commit() }) })
			c := t.open(way{})
			listed := must(c.groups(t.ctx))
			t.see("states", each(names, func(name string) string {
				return fmt.Sprintf("%s, listed: %v", must(c.group(t.ctx, name)).State, slices.Contains(listed, name))
			}))
		}},
		{name: "groups/lag-counts-markers-and-open-transactions", needs: writes, run: func(t *trial) { t.seeLag(t.idleGroup()) }},
		{name: "groups/lag-with-a-member", needs: writes, run: func(t *trial) { t.seeLag(t.activeGroup(false)) }},
		// The broker assigns partitions in this protocol, which a user's cluster may lack.
		{name: "groups/lag-under-the-consumer-protocol", needs: own, run: func(t *trial) { t.seeLag(t.activeGroup(true)) }},
	}
}

func (t *trial) seeGroup(c session, name string) {
	g := must(c.group(t.ctx, name))
	for _, m := range g.Members {
		slices.Sort(m.Partitions)
	}
	t.see("group", g)
}

func (t *trial) seeCommits(c session, name string) {
	commits := must(c.committed(t.ctx, name, t.groupTopic()))
	slices.SortFunc(commits, func(a, b place) int { return cmp.Compare(a.Partition, b.Partition) })
	t.see("commits", commits)
}

// groupTopic has three partitions, of which the first ends in an open transaction.
func (t *trial) groupTopic() string { return t.scripted(". a a+ . b b") }

func (t *trial) idleGroup() string { return fixture(t, "idle group", t.commit) }

// commit makes a group that has committed offsets in partitions 0 and 2.
func (t *trial) commit() string {
	var offsets kadm.Offsets
	offsets.AddOffset(t.groupTopic(), 0, 2, -1)
	offsets.AddOffset(t.groupTopic(), 2, 0, -1)
	name := t.reserve(&t.groups)
	t.await("a group's coordinator", func(ctx context.Context) error { return t.helper.admin().CommitAllOffsets(ctx, name, offsets) })
	return name
}

// activeGroup returns a group with commits, and a member that has all the partitions.
func (t *trial) activeGroup(consumerProtocol bool) string {
	return fixture(t, fmt.Sprint("active group ", consumerProtocol), func() string {
		name, assigned := t.commit(), make(chan struct{})
		signal := sync.OnceFunc(func() { close(assigned) })
		options := []kgo.Opt{
			kgo.ClientID("member"), kgo.ConsumerGroup(name), kgo.ConsumeTopics(t.groupTopic()), kgo.Balancers(kgo.RangeBalancer()), kgo.DisableAutoCommit(),
			kgo.OnPartitionsAssigned(func(context.Context, *kgo.Client, map[string][]int32) { signal() }),
		}
		if consumerProtocol {
			options = append(options, kgo.ServerSideBalancer())
		}
		consumer := staged(openFranz(t.config, options...))
		consumer.PauseFetchTopics(t.groupTopic())
		t.atEnd(func(context.Context) { consumer.Close() })
		select {
		case <-assigned:
		case <-t.ctx.Done():
			stage(fmt.Errorf("joining a group: %w", t.ctx.Err()))
		}
		return name
	})
}
