package client

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

const (
	maxProducers = 8
	// batchBytes is half of what a broker accepts by default.
	batchBytes = 512 << 10
	// roundBytes keeps a request far under the 100 MiB at which a broker hangs up.
	roundBytes = 16 << 20
)

// A producer is an identity under which brokers recognise a repeated batch by
// its sequence number. One call at a time holds it, with at most one batch in
// flight for each partition.
type producer struct {
	client    *Client
	id        int64
	epoch     int16
	sequences map[topicPartition]int32
}

type topicPartition struct {
	topic     string
	partition int32
}

func (c *Client) newProducer(ctx context.Context) (p *producer, err error) {
	request := wire.Default[wire.InitProducerIdRequest]()
	request.TransactionalId = nil
	err = c.retry(ctx, func() error {
		return c.onAnyBroker(ctx, func(conn *Conn) error {
			response, err := do[*wire.InitProducerIdResponse](ctx, conn, &request, nil)
			if err != nil {
				return err
			}
			if response.ErrorCode == 0 && response.ProducerId < 0 { // with which a retry would be stored again
				return conn.fail(wire.InitProducerId.String(), errUnanswered)
			}
			if err = conn.refusal(wire.InitProducerId, response.ErrorCode); err != nil {
				hint(err, wire.ClusterAuthorizationFailed, "the user needs Write on a topic or, before Kafka 2.8, IdempotentWrite on the cluster")
				return err
			}
			p = &producer{c, response.ProducerId, response.ProducerEpoch, map[topicPartition]int32{}}
			return nil
		})
	})
	return p, err
}

// drain sends the queues in rounds of a batch each, until every message has its result.
func (p *producer) drain(ctx context.Context, topic string, queues []*queue, results []Produced) (failure error) {
	for renewed := false; len(queues) > 0; {
		round := p.nextRound(topic, queues)
		sendable := slices.DeleteFunc(slices.Clone(round), func(q *queue) bool { return q.err != nil })
		askLeaders(ctx, p.client, topic, wire.Produce, sendable, func(conn *Conn, queues map[int32]*queue) error {
			return sendBatches(ctx, conn, topic, queues)
		})
		var forgotten []*queue
		for _, q := range round {
			switch code, _ := errors.AsType[wire.ErrorCode](q.err); {
			case q.err == nil:
				key := topicPartition{topic, q.partition}
				p.sequences[key] = (p.sequences[key] + int32(q.count)) & math.MaxInt32
				q.succeed(results)
			case !q.unsure && q.count > 1 && (code == wire.MessageTooLarge || code == wire.RecordListTooLarge):
				q.maxCount = q.count / 2
			case !q.unsure && !renewed && (code == wire.UnknownProducerId || code == wire.OutOfOrderSequenceNumber || code == wire.InvalidProducerEpoch):
				forgotten = append(forgotten, q)
			default:
				failure = graver(failure, q.fail(topic, results))
			}
		}
		// A broker forgets a producer whose records expire or whose topic is made anew.
		// These batches were refused outright, so a new identity cannot repeat them.
		if len(forgotten) > 0 {
			if fresh, err := p.client.newProducer(ctx); err == nil {
				*p = *fresh
			}
			renewed = true
		}
		queues = slices.DeleteFunc(queues, func(q *queue) bool { return len(q.records) == 0 })
	}
	return failure
}

// nextRound gives the first queues their next batch, and returns them.
func (p *producer) nextRound(topic string, queues []*queue) []*queue {
	size := 0
	for i, q := range queues {
		if size >= roundBytes {
			return queues[:i]
		}
		records := q.records[:fitting(q.records[:min(len(q.records), q.maxCount)])]
		for offset := range records {
			records[offset].Offset = int64(offset)
		}
		header := wire.NewBatch(records)
		header.Compression, header.ProducerID, header.ProducerEpoch = p.client.config.Compression, p.id, p.epoch
		header.BaseSequence = p.sequences[topicPartition{topic, q.partition}]
		q.count, q.unsure = len(records), false
		q.batch, q.err = header.Append(q.batch[:0], records)
		size += len(q.batch)
	}
	return queues
}

// fitting returns how many records make a batch: at least one.
func fitting(records []wire.Record) int {
	const recordOverhead, headerOverhead = 16, 4
	size := 0
	for i := range records {
		size += recordOverhead + len(records[i].Key) + len(records[i].Value)
		for _, h := range records[i].Headers {
			size += headerOverhead + len(h.Key) + len(h.Value)
		}
		if size > batchBytes {
			return max(i, 1)
		}
	}
	return len(records)
}

func sendBatches(ctx context.Context, conn *Conn, topic string, queues map[int32]*queue) error {
	const allReplicas = -1
	data := wire.TopicProduceData{Name: topic}
	for partition, q := range queues {
		data.PartitionData = append(data.PartitionData, wire.PartitionProduceData{Index: partition, Records: q.batch})
	}
	request := &wire.ProduceRequest{Acks: allReplicas, TimeoutMs: milliseconds(conn.config.RequestTimeout / 4 * 3), TopicData: []wire.TopicProduceData{data}}
	response, err := do[*wire.ProduceResponse](ctx, conn, request, nil)
	if failure, ok := errors.AsType[*BrokerError](err); ok {
		for _, q := range queues {
			q.unsure = q.unsure || failure.sent
		}
		return err
	}
	for _, t := range response.Responses {
		for _, p := range t.PartitionResponses {
			if q := queues[p.Index]; q != nil && t.Name == topic {
				q.baseOffset, q.err = p.BaseOffset, withMessage(p.ErrorCode, p.ErrorMessage)
				if p.ErrorCode == wire.DuplicateSequenceNumber {
					q.baseOffset, q.err = -1, nil
				}
			}
		}
	}
	for _, q := range queues {
		q.unsure = q.unsure || !refusedOutright(q.err)
	}
	return nil
}

// refusedOutright reports whether a broker gives err only before it appends.
// NOT_LEADER_OR_FOLLOWER is not such: a leader can be deposed while it waits for its replicas.
func refusedOutright(err error) bool {
	switch code, _ := errors.AsType[wire.ErrorCode](err); code {
	case wire.CorruptMessage, wire.InvalidRecord, wire.InvalidTimestamp, wire.MessageTooLarge, wire.RecordListTooLarge,
		wire.InvalidTopicException, wire.InvalidRequiredAcks, wire.NotEnoughReplicas, wire.PolicyViolation,
		wire.TopicAuthorizationFailed, wire.ClusterAuthorizationFailed,
		wire.UnsupportedForMessageFormat, wire.UnsupportedCompressionType,
		wire.OutOfOrderSequenceNumber, wire.UnknownProducerId, wire.InvalidProducerEpoch:
		return true
	default:
		return false
	}
}
