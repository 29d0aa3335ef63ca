package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// A Cluster lists its brokers by ID.
type Cluster struct {
	ID string
	// Controller is -1 if unknown. A KRaft cluster names any live broker here.
	Controller int32
	Brokers    []Broker
}

// A Broker is a node, with the address that it advertises.
type Broker struct {
	ID   int32
	Host string
	Port int32
	Rack *string
}

// Addr returns HOST:PORT.
func (b Broker) Addr() string { return net.JoinHostPort(b.Host, strconv.Itoa(int(b.Port))) }

// A Topic lists its partitions so that Partitions[i].ID is i.
type Topic struct {
	Name       string
	Internal   bool
	Partitions []Partition
}

// A Partition names brokers by ID. Its Leader is -1 while it has none.
type Partition struct {
	ID, Leader       int32
	Replicas, InSync []int32
}

// Cluster asks for the brokers.
func (c *Client) Cluster(ctx context.Context) (cluster Cluster, err error) {
	err = c.retry(ctx, func() error {
		cluster, _, err = c.metadata(ctx, []wire.MetadataRequestTopic{})
		return err
	})
	return cluster, err
}

// Topics asks for all the topics that the user may see, and sorts them by name.
func (c *Client) Topics(ctx context.Context) (topics []Topic, err error) {
	err = c.retry(ctx, func() error {
		_, topics, err = c.metadata(ctx, nil)
		return err
	})
	slices.SortFunc(topics, func(a, b Topic) int { return cmp.Compare(a.Name, b.Name) })
	return topics, err
}

// Topic asks for one topic. It never creates it.
func (c *Client) Topic(ctx context.Context, name string) (Topic, error) {
	var l *layout
	err := c.retry(ctx, func() (err error) {
		l, err = c.refreshLayout(ctx, name)
		return err
	})
	if err != nil {
		return Topic{}, err
	}
	topic := l.Topic
	topic.Partitions = slices.Clone(topic.Partitions)
	return topic, nil
}

// metadata makes one attempt. It returns those of the wanted topics that exist, or all for nil.
func (c *Client) metadata(ctx context.Context, wanted []wire.MetadataRequestTopic) (cluster Cluster, topics []Topic, err error) {
	err = c.onAnyBroker(ctx, func(conn *Conn) error {
		request := &wire.MetadataRequest{Topics: wanted}
		if version, _ := conn.version(wire.Metadata); version < 4 && len(wanted) > 0 {
			request.Topics = nil // to name a topic in these versions may create it
		}
		response, err := do[*wire.MetadataResponse](ctx, conn, request, nil)
		if err != nil {
			return err
		}
		cluster = newCluster(response)
		for _, t := range response.Topics {
			missing := t.Name == nil || t.ErrorCode == wire.UnknownTopicOrPartition || t.ErrorCode == wire.InvalidTopicException
			if missing || wanted != nil && !slices.ContainsFunc(wanted, func(w wire.MetadataRequestTopic) bool { return *w.Name == *t.Name }) {
				continue
			}
			topic, err := newTopic(&t)
			if err != nil {
				return conn.fail(wire.Metadata.String(), fmt.Errorf("topic %q: %w", *t.Name, err))
			}
			topics = append(topics, topic)
		}
		if len(cluster.Brokers) == 0 {
			return conn.fail(wire.Metadata.String(), transient{errors.New("the reply lists no broker")})
		}
		return nil
	})
	if err != nil {
		return Cluster{}, nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.brokers = slices.Clone(cluster.Brokers)
	return cluster, topics, nil
}

func newCluster(response *wire.MetadataResponse) Cluster {
	cluster := Cluster{Controller: response.ControllerId}
	if response.ClusterId != nil {
		cluster.ID = *response.ClusterId
	}
	for _, b := range response.Brokers {
		cluster.Brokers = append(cluster.Brokers, Broker{b.NodeId, b.Host, b.Port, b.Rack})
	}
	slices.SortFunc(cluster.Brokers, func(a, b Broker) int { return cmp.Compare(a.ID, b.ID) })
	return cluster
}

func newTopic(t *wire.MetadataResponseTopic) (Topic, error) {
	if t.ErrorCode != 0 {
		return Topic{}, t.ErrorCode
	}
	topic := Topic{Name: *t.Name, Internal: t.IsInternal}
	slices.SortFunc(t.Partitions, func(a, b wire.MetadataResponsePartition) int { return cmp.Compare(a.PartitionIndex, b.PartitionIndex) })
	for i, p := range t.Partitions {
		if int(p.PartitionIndex) != i {
			return Topic{}, fmt.Errorf("partition %d: %w", i, errUnanswered)
		}
		topic.Partitions = append(topic.Partitions, Partition{p.PartitionIndex, p.LeaderId, p.ReplicaNodes, p.IsrNodes})
	}
	if len(topic.Partitions) == 0 {
		return Topic{}, wire.LeaderNotAvailable
	}
	return topic, nil
}

// A layout is what routing remembers of a topic.
type layout struct {
	Topic
	brokers map[int32]Broker
	fetched time.Time
	stale   atomic.Bool
}

// maxLayoutAge bounds how long new partitions go unnoticed by the partitioner.
const maxLayoutAge = 30 * time.Second

func (l *layout) check(partition int32) error {
	if partition < 0 || int(partition) >= len(l.Partitions) {
		return &UnknownPartitionError{l.Name, partition, len(l.Partitions)}
	}
	return nil
}

func (l *layout) leader(partition int32) (Broker, error) {
	if err := l.check(partition); err != nil {
		return Broker{}, err
	}
	leader, ok := l.brokers[l.Partitions[partition].Leader]
	if !ok {
		l.stale.Store(true)
		return Broker{}, inPartition(l.Name, partition, wire.LeaderNotAvailable)
	}
	return leader, nil
}

// rememberedLayout returns nil if there is none fit for use.
func (c *Client) rememberedLayout(topic string) *layout {
	c.mu.Lock()
	defer c.mu.Unlock()
	if l := c.layouts[topic]; l != nil && !l.stale.Load() && time.Since(l.fetched) < maxLayoutAge {
		return l
	}
	delete(c.layouts, topic)
	return nil
}

// layout makes at most one attempt.
func (c *Client) layout(ctx context.Context, topic string) (*layout, error) {
	if l := c.rememberedLayout(topic); l != nil {
		return l, nil
	}
	return c.refreshLayout(ctx, topic)
}

func (c *Client) refreshLayout(ctx context.Context, topic string) (*layout, error) {
	const maxNameLength = 249
	if topic == "" || len(topic) > maxNameLength {
		return nil, &UnknownTopicError{topic}
	}
	cluster, topics, err := c.metadata(ctx, []wire.MetadataRequestTopic{{Name: &topic}})
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(topics) == 0 {
		delete(c.layouts, topic)
		return nil, &UnknownTopicError{topic}
	}
	l := &layout{Topic: topics[0], brokers: map[int32]Broker{}, fetched: time.Now()}
	for _, broker := range cluster.Brokers {
		l.brokers[broker.ID] = broker
	}
	c.layouts[topic] = l
	return l, nil
}

// layoutWith returns a layout that has the partitions. Only a fresh one can rule one out.
func (c *Client) layoutWith(ctx context.Context, topic string, partitions []int32) (*layout, error) {
	check := func(l *layout) error {
		if len(partitions) == 0 {
			return nil
		}
		return cmp.Or(l.check(slices.Min(partitions)), l.check(slices.Max(partitions)))
	}
	l := c.rememberedLayout(topic)
	if l != nil && check(l) == nil {
		return l, nil
	}
	err := c.retry(ctx, func() (err error) {
		if l, err = c.refreshLayout(ctx, topic); err != nil {
			return err
		}
		return check(l)
	})
	return l, err
}
