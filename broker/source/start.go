package source

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/kafkaparity/kafkaparity/impl/client"
)

// A Start is where reading begins in each partition. The zero Start is the earliest record.
type Start struct {
	kind startKind
	// n is an offset, a count of offsets, or epoch milliseconds.
	n int64
}

type startKind int

const (
	earliest startKind = iota
	atOffset
	beforeEnd
	atTime
)

// ParseStart reads earliest, latest, an offset, -N for so many offsets before the end,
// an RFC 3339 time, or a duration before now.
func ParseStart(text string, now time.Time) (Start, error) {
	text = strings.TrimSpace(text)
	switch strings.ToLower(text) {
	case "earliest", "trim_horizon":
		return Start{}, nil
	case "latest":
		return Start{beforeEnd, 0}, nil
	}
	digits, back := strings.CutPrefix(text, "-")
	if n, err := strconv.ParseUint(digits, 10, 63); err == nil && back {
		return Start{beforeEnd, int64(n)}, nil
	} else if err == nil {
		return Start{atOffset, int64(n)}, nil
	}
	if ago, err := time.ParseDuration(digits); err == nil {
		return Start{atTime, max(now.Add(-ago).UnixMilli(), 0)}, nil
	}
	if at, err := time.Parse(time.RFC3339, strings.Replace(strings.ToUpper(text), " ", "T", 1)); err == nil {
		return Start{atTime, max(at.UnixMilli(), 0)}, nil
	}
	return Start{}, fmt.Errorf("%q is not earliest, latest, an offset, -N, a duration such as 2h, or a time with its zone such as 2026-05-01T12:00:00Z", text)
}

// ranges returns what lies between the start and the present end of each partition.
func (s Start) ranges(ctx context.Context, c *client.Client, topic string, partitions []int32) ([]client.Range, error) {
	firsts, err := c.Offsets(ctx, topic, partitions, client.Earliest)
	if err != nil {
		return nil, err
	}
	// The ends come before a look-up by time, so that no record can arrive between the two unseen.
	ends, err := c.Offsets(ctx, topic, partitions, client.Latest)
	if err != nil {
		return nil, err
	}
	if s.kind == atTime {
		if firsts, err = c.Offsets(ctx, topic, partitions, s.n); err != nil {
			return nil, err
		}
	}
	ranges := make([]client.Range, len(partitions))
	for i, partition := range partitions {
		start := firsts[i]
		switch {
		case s.kind == atOffset:
			start = max(start, s.n)
		case s.kind == beforeEnd:
			start = max(start, ends[i]-s.n)
		case start < 0:
			start = ends[i]
		}
		ranges[i] = client.Range{Partition: partition, Start: start, End: ends[i]}
	}
	return ranges, nil
}
