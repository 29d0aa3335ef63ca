package check

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/kafkaparity/kafkaparity/broker/jvm"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

type ourSession struct{ *client.Client }

func (s ourSession) close() { s.Close() }

func (s ourSession) produce(ctx context.Context, topic string, messages []message) ([]place, error) {
	produced, err := s.Produce(ctx, topic, each(messages, func(m message) client.Message {
		headers := each(m.Headers, func(h jvm.Header) wire.Header { return wire.Header{Key: []byte(h.Key), Value: h.Value} })
		return client.Message{Key: m.Key, Value: m.Value, Headers: headers, Timestamp: time.UnixMilli(m.Timestamp), Partition: m.Partition}
	})...)
	return each(produced, func(p client.Produced) place { return place{Partition: p.Partition, Offset: p.Offset} }), err
}

func (s ourSession) read(ctx context.Context, topic string, partition int32, start, end int64) (messages []message, err error) {
	reader, err := s.Read(ctx, topic, []client.Range{{Partition: partition, Start: start, End: end}})
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	cursor := reader.Cursors()[0]
	for cursor.Next() {
		r := cursor.Record().Clone()
		headers := each(r.Headers, func(h wire.Header) jvm.Header { return jvm.Header{Key: string(h.Key), Value: h.Value} })
		messages = append(messages, message{Offset: r.Offset, Timestamp: r.Timestamp, LogAppendTime: r.LogAppendTime, Key: r.Key, Value: r.Value, Headers: headers})
	}
	return messages, cursor.Err()
}

func (s ourSession) offset(ctx context.Context, topic string, partition int32, at int64) (int64, error) {
	offsets, err := s.Offsets(ctx, topic, []int32{partition}, at)
	if err != nil {
		return 0, err
	}
	return offsets[0], nil
}

func (s ourSession) brokers(ctx context.Context) ([]node, error) {
	cluster, err := s.Cluster(ctx)
	return each(cluster.Brokers, func(b client.Broker) node { return node{b.ID, b.Addr()} }), err
}

func (s ourSession) topics(ctx context.Context) ([]string, error) {
	topics, err := s.Topics(ctx)
	topics = slices.DeleteFunc(topics, func(t client.Topic) bool { return t.Internal })
	return each(topics, func(t client.Topic) string { return t.Name }), err
}

func (s ourSession) partitions(ctx context.Context, name string) ([]partition, error) {
	topic, err := s.Topic(ctx, name)
	return each(topic.Partitions, func(p client.Partition) partition { return partition{p.ID, p.Leader, p.Replicas} }), err
}

func (s ourSession) groups(ctx context.Context) ([]string, error) {
	groups, err := s.Groups(ctx)
	return each(groups, func(g client.GroupListing) string { return g.Name }), err
}

func (s ourSession) group(ctx context.Context, name string) (group, error) {
	g, err := s.Group(ctx, name)
	return group{g.State, g.Protocol, each(g.Members, func(m client.Member) member {
		return member{m.ClientID, slices.Concat(slices.Collect(maps.Values(m.Assigned))...)}
	})}, err
}

func (s ourSession) committed(ctx context.Context, name, _ string) ([]place, error) {
	commits, err := s.CommittedOffsets(ctx, name)
	return each(commits, func(c client.Committed) place { return place{Partition: c.Partition, Offset: c.Offset} }), err
}
