package kql

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/kafkaparity/kafkaparity/impl/client"
)

// backward gives the rows before some ends. Kafka reads only forward, and a page
// is shown oldest first, so it takes two passes. The first walks back over
// offsets and timestamps alone, to find where the page starts and the order of
// its rows. The second streams the rows in that order.
type backward struct {
	reader  *client.Reader
	cursors []*client.Cursor
	order   []byte   // the index of each row's partition, as varints
	anchors []Anchor // where the page starts, if there are older rows
}

func readBackward(ctx context.Context, c *client.Client, s *Consume, logs []client.Range) (*backward, error) {
	if s.From == Tail {
		anchored := s.anchored()
		for i, log := range logs {
			logs[i].End = min(log.End, anchored[log.Partition])
		}
	}
	w, err := startWalk(ctx, c, s.Topic.Text, logs, s.Skip+s.Limit)
	if err != nil {
		return nil, err
	}
	b := &backward{}
	ranges := slices.Clone(logs)
	for i := range ranges {
		ranges[i].Start = ranges[i].End
	}
	for n := int64(0); n < s.Skip+s.Limit && w.more(); n++ {
		i, offset, err := w.step(ctx)
		if err != nil {
			return nil, err
		}
		if ranges[i].Start = offset; n < s.Skip {
			ranges[i].End = offset
			continue
		}
		// Reversed here, so as to be the right way round when the whole is.
		length := len(b.order)
		b.order = binary.AppendUvarint(b.order, uint64(i))
		slices.Reverse(b.order[length:])
	}
	slices.Reverse(b.order)
	if w.more() {
		for _, r := range ranges {
			b.anchors = append(b.anchors, Anchor{Partition{ID: r.Partition}, r.Start})
		}
	}
	if b.reader, err = c.Read(ctx, s.Topic.Text, ranges); err != nil {
		return nil, err
	}
	b.cursors = b.reader.Cursors()
	return b, nil
}

func (b *backward) next() (*client.Cursor, error) {
	for len(b.order) > 0 {
		i, size := binary.Uvarint(b.order)
		cursor := b.cursors[i]
		found := cursor.Next()
		if err := cursor.Err(); err != nil {
			return nil, err
		}
		// A row can be missing, if compaction took it between the passes.
		if b.order = b.order[size:]; found {
			return cursor, nil
		}
	}
	return nil, nil
}

func (b *backward) rest() (Origin, []Anchor) {
	if len(b.order) > 0 {
		return Tail, nil
	}
	return Tail, b.anchors
}

func (b *backward) close() { b.reader.Close() }
