package kql

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/kafkaparity/kafkaparity/impl/client"
)

const inOffsets = " is in offsets, which include transaction markers, aborted records and what compaction removed"

// Columns implements [Statement].
func (*DescribeTopic) Columns() []Column {
	return []Column{
		{"partition", Int, false}, {"leader", Int, true}, {"replicas", JSON, false}, {"in_sync_replicas", JSON, false},
		{"earliest_offset", Int, true}, {"latest_offset", Int, true}, {"messages", Int, true},
	}
}

func (d *DescribeTopic) run(ctx context.Context, c *client.Client) (*Rows, error) {
	topic, err := c.Topic(ctx, d.Topic.Text)
	if err != nil {
		return nil, locate(err, d.Topic)
	}
	logs, err := bounds(ctx, c, topic.Name, led(topic))
	if err != nil {
		return nil, err
	}
	rows := tabulate(topic.Partitions, func(p client.Partition) []Cell {
		return []Cell{intCell(p.ID), knownCell(p.Leader), listCell(p.Replicas), listCell(p.InSync), {}, {}, {}}
	})
	for _, log := range logs {
		copy(rows.table[log.Partition][4:], []Cell{intCell(log.Start), intCell(log.End), intCell(max(0, log.End-log.Start))})
	}
	rows.notes = []string{"messages" + inOffsets}
	return rows, nil
}

// led returns the partitions that have a leader. The others are what DESCRIBE is
// often run to find, so they get nulls and do not fail it.
func led(topic client.Topic) (ids []int32) {
	for _, p := range topic.Partitions {
		if p.Leader >= 0 {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

// Columns implements [Statement].
func (*DescribeGroup) Columns() []Column {
	return []Column{{"topic", Text, false}, {"partition", Int, false}, {"committed_offset", Int, true}, {"end_offset", Int, true}, {"lag", Int, true}}
}

func (d *DescribeGroup) run(ctx context.Context, c *client.Client) (*Rows, error) {
	committed, err := d.committed(ctx, c)
	if err != nil {
		return nil, locate(err, d.Group)
	}
	rows := &Rows{notes: []string{"lag" + inOffsets}}
	for _, topic := range slices.Sorted(maps.Keys(committed)) {
		ends, err := highWatermarks(ctx, c, topic)
		if err != nil {
			return nil, err
		}
		partitions := maps.Clone(ends)
		maps.Copy(partitions, committed[topic])
		for _, id := range slices.Sorted(maps.Keys(partitions)) {
			commit, end, lag := committed[topic][id], ends[id], Cell{}
			if commit.Type != Null && end.Type != Null {
				lag = intCell(end.Int - commit.Int)
			}
			rows.table = append(rows.table, []Cell{textCell(topic), intCell(id), commit, end, lag})
		}
	}
	return rows, nil
}

// committed returns the commits by partition, for each topic that the group has committed to or is assigned.
func (d *DescribeGroup) committed(ctx context.Context, c *client.Client) (map[string]map[int32]Cell, error) {
	commits, err := c.CommittedOffsets(ctx, d.Group.Text)
	if err != nil {
		return nil, err
	}
	group, err := c.Group(ctx, d.Group.Text)
	// Kafka 4 does not describe a group of its newer protocol in this way, but gives its commits.
	if _, unknown := errors.AsType[*client.UnknownGroupError](err); err != nil && (!unknown || len(commits) == 0) {
		return nil, err
	}
	topics := map[string]map[int32]Cell{}
	for _, member := range group.Members {
		for topic := range member.Assigned {
			topics[topic] = nil
		}
	}
	for _, commit := range commits {
		if topics[commit.Topic] == nil {
			topics[commit.Topic] = map[int32]Cell{}
		}
		topics[commit.Topic][commit.Partition] = intCell(commit.Offset)
	}
	return topics, nil
}

// highWatermarks has a cell for each partition, and none if the topic was deleted.
func highWatermarks(ctx context.Context, c *client.Client, name string) (map[int32]Cell, error) {
	ends := map[int32]Cell{}
	topic, err := c.Topic(ctx, name)
	if _, deleted := errors.AsType[*client.UnknownTopicError](err); deleted {
		return ends, nil
	}
	if err != nil {
		return nil, err
	}
	for _, p := range topic.Partitions {
		ends[p.ID] = Cell{}
	}
	ids := led(topic)
	offsets, err := c.HighWatermarks(ctx, name, ids)
	for i, offset := range offsets {
		ends[ids[i]] = intCell(offset)
	}
	return ends, err
}
