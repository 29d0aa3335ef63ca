package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// A Message is a record to produce.
type Message struct {
	// Key and Value are null when nil.
	Key, Value []byte
	Headers    []wire.Header
	// Timestamp is the time of the call if zero.
	Timestamp time.Time
	// Partition, if nil, is where Java's partitioner puts the key, or any for a null key.
	Partition *int32
}

// Produced is what became of a message.
type Produced struct {
	Partition int32
	// Offset is -1 after an error, or if the broker has the message but no longer knows where.
	Offset int64
	// Err is an [*OutcomeUnknownError] if the message may be stored. With any other, it is not.
	Err error
}

// Produce stores messages, each once and in order within its partition, and
// waits for all in-sync replicas. After a failure in a partition, the later
// messages for it are not sent.
//
// The error is nil only if all were stored, and is an [*OutcomeUnknownError] if
// any message's is. The results, unless nothing was sent, say which were.
func (c *Client) Produce(ctx context.Context, topic string, messages ...Message) ([]Produced, error) {
	queues, err := c.enqueue(ctx, topic, messages)
	if err != nil || len(messages) == 0 {
		return nil, err
	}
	var p *producer
	select {
	case p = <-c.producers:
		defer func() { c.producers <- p }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if p == nil {
		if p, err = c.newProducer(ctx); err != nil {
			return nil, err
		}
	}
	results := make([]Produced, len(messages))
	if err = p.drain(ctx, topic, queues, results); err != nil {
		p = nil // its sequence numbers may no longer match the brokers'
	}
	return results, err
}

// A queue holds the messages for one partition that are not yet settled.
type queue struct {
	task
	records []wire.Record
	indexes []int // of each record, among the call's messages
	// maxCount bounds a batch's records, once the broker has found one too large.
	maxCount int

	batch      []byte // the first count records, as sent
	count      int
	baseOffset int64
	// unsure is set once some attempt at the batch may have stored it.
	unsure bool
}

func (c *Client) enqueue(ctx context.Context, topic string, messages []Message) ([]*queue, error) {
	var named []int32
	for i := range messages {
		m := &messages[i]
		if !m.Timestamp.IsZero() && m.Timestamp.UnixMilli() < 0 {
			return nil, fmt.Errorf("message %d has the timestamp %v, and Kafka has none before 1970", i, m.Timestamp)
		}
		if m.Partition != nil {
			named = append(named, *m.Partition)
		}
	}
	l, err := c.layoutWith(ctx, topic, named)
	if err != nil {
		return nil, err
	}
	queues, unkeyed, now := make([]*queue, len(l.Partitions)), l.anyPartition(), time.Now()
	for i := range messages {
		m, partition := &messages[i], unkeyed
		if m.Partition != nil {
			partition = *m.Partition
		} else if m.Key != nil {
			partition = wire.Partition(m.Key, int32(len(queues)))
		}
		if queues[partition] == nil {
			queues[partition] = &queue{partition: partition, maxCount: len(messages)}
		}
		q, at := queues[partition], m.Timestamp
		if at.IsZero() {
			at = now
		}
		q.records = append(q.records, wire.Record{Timestamp: at.UnixMilli(), Key: m.Key, Value: m.Value, Headers: m.Headers})
		q.indexes = append(q.indexes, i)
	}
	return slices.DeleteFunc(queues, func(q *queue) bool { return q == nil }), nil
}

// anyPartition prefers one that has a leader.
func (l *layout) anyPartition() int32 {
	order := rand.Perm(len(l.Partitions))
	i := slices.IndexFunc(order, func(partition int) bool { return l.Partitions[partition].Leader >= 0 })
	return int32(order[max(i, 0)])
}

// succeed settles the batch.
func (q *queue) succeed(results []Produced) {
	for i, index := range q.indexes[:q.count] {
		results[index] = Produced{Partition: q.partition, Offset: -1}
		if q.baseOffset >= 0 {
			results[index].Offset = q.baseOffset + int64(i)
		}
	}
	q.records, q.indexes = q.records[q.count:], q.indexes[q.count:]
}

// fail settles the whole queue, and returns the batch's error.
func (q *queue) fail(topic string, results []Produced) error {
	err, unsent := q.err, fmt.Errorf("not sent, after an earlier message for the partition failed: %w", q.err)
	if q.unsure {
		err = &OutcomeUnknownError{topic, q.partition, err}
	}
	for i, index := range q.indexes {
		results[index] = Produced{q.partition, -1, unsent}
		if i < q.count {
			results[index].Err = err
		}
	}
	q.records, q.indexes = nil, nil
	return err
}

// graver returns the error that the caller most needs to see.
func graver(first, second error) error {
	if _, unknown := errors.AsType[*OutcomeUnknownError](second); unknown {
		return second
	}
	return cmp.Or(first, second)
}
