package kql

import (
	"context"
	"slices"

	"github.com/kafkaparity/kafkaparity/impl/client"
)

// forward merges ranges of partitions, oldest first.
type forward struct {
	reader  *client.Reader
	cursors []*client.Cursor
	merge   merge
	anchors []Anchor // where each partition goes on
	// The first partition's head was taken. It advances only when another row is
	// wanted, since that ends the life of its bytes and may cost a fetch.
	taken      bool
	skip, left int64
	gave       bool
}

func readForward(ctx context.Context, c *client.Client, s *Consume, ranges []client.Range) (*forward, error) {
	reader, err := c.Read(ctx, s.Topic.Text, ranges)
	if err != nil {
		return nil, err
	}
	f := &forward{reader: reader, cursors: reader.Cursors(), skip: s.Skip, left: s.Limit}
	for i, cursor := range f.cursors {
		found := cursor.Next()
		// A broker's look-up by time can land on a marker or an aborted record, with older rows after it.
		for found && s.From == AtTime && cursor.Record().Timestamp < s.At {
			found = cursor.Next()
		}
		if err := cursor.Err(); err != nil {
			reader.Close()
			return nil, err
		}
		anchor := Anchor{Partition{ID: ranges[i].Partition}, max(ranges[i].Start, ranges[i].End)}
		if found {
			anchor.Offset = cursor.Record().Offset
			f.merge.add(head{cursor.Record().Timestamp, i})
		}
		f.anchors = append(f.anchors, anchor)
	}
	return f, nil
}

func (f *forward) next() (*client.Cursor, error) {
	for f.left > 0 {
		if f.taken {
			if cursor := f.cursors[f.merge.first()]; cursor.Next() {
				f.merge.advance(cursor.Record().Timestamp)
			} else if err := cursor.Err(); err != nil {
				return nil, err
			} else {
				f.merge.drop()
			}
		}
		if f.taken = f.merge.Len() > 0; !f.taken {
			break
		}
		i := f.merge.first()
		f.anchors[i].Offset = f.cursors[i].Record().Offset + 1
		if f.skip == 0 {
			f.left, f.gave = f.left-1, true
			return f.cursors[i], nil
		}
		f.skip--
	}
	return nil, nil
}

func (f *forward) rest() (Origin, []Anchor) {
	if !f.gave {
		return AtAnchor, nil
	}
	return AtAnchor, slices.Clone(f.anchors)
}

func (f *forward) close() { f.reader.Close() }
