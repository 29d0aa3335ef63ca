package client

import (
	"context"
	"fmt"
	"slices"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// The ends of a log, for [Client.Offsets].
const (
	// Earliest is the first offset that is kept.
	Earliest int64 = -2
	// Latest is the offset after the last that can be read. Unless reading
	// uncommitted, it stops at the oldest open transaction.
	Latest int64 = -1
)

// Offsets returns an offset for each partition: the [Earliest], the [Latest],
// or the first whose timestamp is at least at, in epoch milliseconds. Where no
// record is so late, it is -1.
func (c *Client) Offsets(ctx context.Context, topic string, partitions []int32, at int64) ([]int64, error) {
	if at < Earliest {
		return nil, fmt.Errorf("cannot look up the time %d, which is before 1970", at)
	}
	return c.listOffsets(ctx, topic, partitions, at, c.isolationLevel())
}

// HighWatermarks is [Latest] with open transactions included, as Kafka's tools use for lag.
func (c *Client) HighWatermarks(ctx context.Context, topic string, partitions []int32) ([]int64, error) {
	return c.listOffsets(ctx, topic, partitions, Latest, readUncommitted)
}

type lookup struct {
	task
	offset int64
}

func (c *Client) listOffsets(ctx context.Context, topic string, partitions []int32, at int64, isolation int8) ([]int64, error) {
	if _, err := c.layoutWith(ctx, topic, partitions); err != nil {
		return nil, err
	}
	var lookups []*lookup
	byPartition := map[int32]*lookup{}
	for _, partition := range distinct(slices.Clone(partitions)) {
		byPartition[partition] = &lookup{partition: partition}
		lookups = append(lookups, byPartition[partition])
	}
	askLeaders(ctx, c, topic, wire.ListOffsets, lookups, func(conn *Conn, lookups map[int32]*lookup) error {
		asked := wire.ListOffsetsTopic{Name: topic}
		for partition := range lookups {
			asked.Partitions = append(asked.Partitions, wire.ListOffsetsPartition{PartitionIndex: partition, CurrentLeaderEpoch: -1, Timestamp: at})
		}
		request := &wire.ListOffsetsRequest{ReplicaId: -1, IsolationLevel: isolation, Topics: []wire.ListOffsetsTopic{asked}}
		response, err := do[*wire.ListOffsetsResponse](ctx, conn, request, nil)
		if err != nil {
			return err
		}
		for _, t := range response.Topics {
			for _, p := range t.Partitions {
				if l := lookups[p.PartitionIndex]; l != nil && t.Name == topic {
					if l.offset, l.err = p.Offset, p.ErrorCode.Err(); l.err == nil && at < 0 && p.Offset < 0 {
						l.err = wire.OffsetNotAvailable
					}
				}
			}
		}
		return nil
	})
	offsets := make([]int64, len(partitions))
	for i, partition := range partitions {
		if err := byPartition[partition].err; err != nil {
			return nil, err
		}
		offsets[i] = byPartition[partition].offset
	}
	return offsets, nil
}
