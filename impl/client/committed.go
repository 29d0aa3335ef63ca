package client

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// Committed is the offset from which a group will go on reading a partition.
type Committed struct {
	Topic     string
	Partition int32
	Offset    int64
}

// CommittedOffsets returns a group's commits, sorted by topic and partition. An unknown group has none.
func (c *Client) CommittedOffsets(ctx context.Context, group string) (commits []Committed, err error) {
	var topics []wire.OffsetFetchRequestTopic
	attempt := func() error {
		return c.onCoordinator(ctx, group, func(conn *Conn) (err error) {
			commits, err = fetchCommits(ctx, conn, group, topics)
			return err
		})
	}
	if err = c.retry(ctx, attempt); errors.Is(err, errNeedsTopics) {
		if topics, err = c.everyPartition(ctx); err == nil {
			err = c.retry(ctx, attempt)
		}
	}
	slices.SortFunc(commits, func(a, b Committed) int {
		return cmp.Or(cmp.Compare(a.Topic, b.Topic), cmp.Compare(a.Partition, b.Partition))
	})
	return commits, err
}

var errNeedsTopics = errors.New("OffsetFetch v1 cannot ask for all topics")

func (c *Client) everyPartition(ctx context.Context) ([]wire.OffsetFetchRequestTopic, error) {
	topics, err := c.Topics(ctx)
	asked := make([]wire.OffsetFetchRequestTopic, len(topics))
	for i, topic := range topics {
		asked[i].Name = topic.Name
		for _, p := range topic.Partitions {
			asked[i].PartitionIndexes = append(asked[i].PartitionIndexes, p.ID)
		}
	}
	return asked, err
}

func fetchCommits(ctx context.Context, conn *Conn, group string, topics []wire.OffsetFetchRequestTopic) (commits []Committed, err error) {
	version, _ := conn.version(wire.OffsetFetch)
	if version == 1 && topics == nil {
		return nil, errNeedsTopics
	}
	// Each version writes one of the two forms, and is answered in that one.
	request := &wire.OffsetFetchRequest{GroupId: group, Topics: topics, Groups: []wire.OffsetFetchRequestGroup{{GroupId: group}}}
	response, err := do[*wire.OffsetFetchResponse](ctx, conn, request, nil)
	if err != nil {
		return nil, err
	}
	if version >= 8 && len(response.Groups) != 1 {
		return nil, groupRefused(conn, wire.OffsetFetch, group, errUnanswered)
	}
	code := response.ErrorCode
	add := func(commit Committed, partitionCode wire.ErrorCode) {
		if code = cmp.Or(code, partitionCode); commit.Offset >= 0 {
			commits = append(commits, commit)
		}
	}
	for _, t := range response.Topics {
		for _, p := range t.Partitions {
			add(Committed{t.Name, p.PartitionIndex, p.CommittedOffset}, p.ErrorCode)
		}
	}
	for _, g := range response.Groups {
		code = cmp.Or(code, g.ErrorCode)
		for _, t := range g.Topics {
			for _, p := range t.Partitions {
				add(Committed{t.Name, p.PartitionIndex, p.CommittedOffset}, p.ErrorCode)
			}
		}
	}
	if code != 0 && code != wire.GroupIdNotFound {
		return nil, groupRefused(conn, wire.OffsetFetch, group, code)
	}
	return commits, nil
}
