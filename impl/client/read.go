package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// A Range is the offsets of a partition from Start up to, but not including, End.
type Range struct {
	Partition  int32
	Start, End int64
}

// A Reader reads ranges of one topic, through a cursor for each. One goroutine
// may advance them, in any order.
//
// When a cursor runs dry, all that have room are fetched for together, with one
// request to each leader. Fetches start small and grow, and a read that proves
// long is fetched ahead. Each cursor holds at most two fetches.
type Reader struct {
	client   *Client
	ctx      context.Context
	cancel   context.CancelFunc
	topic    string
	cursors  []*Cursor
	inFlight sync.WaitGroup
	// share is the most to ask of a partition, unless its batches are larger.
	share int32
	// A cursor that is read alone may borrow beyond its share, from lendable, until it ends.
	lendable     int32
	lastRefilled *Cursor
	// bytesPerOffset is what the latest fetch showed.
	bytesPerOffset int64
	// free holds the buffers of cursors that have ended.
	free      [][]byte
	freeBytes int
}

// Read starts a read, which ctx governs until the reader is closed. A range
// that reaches outside the log ends with [wire.OffsetOutOfRange]: a read is
// never cut short, and never waits for new records.
func (c *Client) Read(ctx context.Context, topic string, ranges []Range) (*Reader, error) {
	r := &Reader{client: c, topic: topic, lendable: fetchBudget}
	r.share = min(c.config.FetchBytes, int32(max(fetchBudget/max(len(ranges), 1), minShareBytes)))
	var partitions []int32
	for _, span := range ranges {
		if span.Start < 0 && span.Start < span.End {
			return nil, inPartition(topic, span.Partition, fmt.Errorf("offset %d: %w", span.Start, wire.OffsetOutOfRange))
		}
		partitions = append(partitions, span.Partition)
		r.cursors = append(r.cursors, &Cursor{
			reader: r, index: len(r.cursors), partition: span.Partition, end: span.End,
			position: min(span.Start, span.End), fetchFrom: span.Start, fetchBytes: min(firstFetchBytes, r.share),
		})
	}
	if partitions = distinct(partitions); len(partitions) < len(ranges) {
		return nil, errors.New("a read can name each partition only once")
	}
	if _, err := c.layoutWith(ctx, topic, partitions); err != nil {
		return nil, err
	}
	r.ctx, r.cancel = context.WithCancel(ctx)
	return r, nil
}

// Cursors returns a cursor for each range, in their order.
func (r *Reader) Cursors() []*Cursor { return slices.Clone(r.cursors) }

// Close abandons the fetches in progress, and waits for them to end.
func (r *Reader) Close() {
	r.cancel()
	r.inFlight.Wait()
}

// A Cursor steps through the records in one range.
type Cursor struct {
	reader        *Reader
	index         int
	partition     int32
	position, end int64
	records       wire.RecordReader
	err           error

	current    []byte // what records reads
	spare      []byte
	ahead      *fetch // the one after current, once started
	fetchFrom  int64  // the offset after current
	fetchBytes int32
	fetches    int
	borrowed   int32
}

// Next moves to the next record, over markers, aborted records and holes. It
// returns false at the end of the range, or on an error.
func (c *Cursor) Next() bool {
	for c.position < c.end && c.err == nil {
		if c.records.Next() {
			offset := c.records.Record().Offset
			if c.position = min(offset+1, c.end); offset < c.end {
				return true
			}
			break
		}
		if c.position = min(max(c.position, c.records.Position()), c.end); c.position == c.end {
			break
		}
		if err := c.records.Err(); err != nil {
			c.err = inPartition(c.reader.topic, c.partition, err)
		} else {
			c.err = c.refill()
		}
	}
	c.release()
	return false
}

// Record returns the current record. It and its bytes are valid until this
// cursor's next call of Next: see [wire.Record.Clone].
func (c *Cursor) Record() *wire.Record { return c.records.Record() }

// Partition returns the partition that the cursor reads.
func (c *Cursor) Partition() int32 { return c.partition }

// Position returns the offset below which the range has no more to give. It
// reaches the range's end when Next returns false with no error.
func (c *Cursor) Position() int64 { return c.position }

// Err returns what stopped the cursor short of the range's end.
func (c *Cursor) Err() error { return c.err }

// refill replaces the records with those of a fetch that made progress.
func (c *Cursor) refill() error {
	r := c.reader
	var f *fetch
	c.borrow()
	err := r.client.retry(r.ctx, func() error {
		for r.ctx.Err() == nil {
			if c.ahead == nil {
				l, err := r.client.layout(r.ctx, r.topic)
				if err != nil {
					return err
				}
				r.startFetches(l, c)
			}
			f, c.ahead = c.ahead, nil
			<-f.done
			c.spare = f.batches
			switch {
			case errors.Is(f.err, errNoProgress):
				return cmp.Or(c.checkEnd(), f.err)
			case errors.Is(f.err, wire.OffsetOutOfRange):
				return c.checkOutOfRange(f)
			case f.err != nil || f.next > f.from:
				return f.err
			}
			// Only a request's first partition is sure of a batch that is larger than it asked for.
			c.growFetches(r.client.config.FetchBytes)
			c.growOnward()
		}
		return r.ctx.Err()
	})
	if err != nil {
		return err
	}
	c.records.Reset(f.batches, f.from, f.aborted)
	c.current, c.spare, c.fetchFrom = f.batches, c.current, f.next
	r.bytesPerOffset = int64(len(f.batches))/(f.next-f.from) + 1
	c.growFetches(r.share)
	if c.fetches++; c.fetches > 1 && c.wantsFetch() {
		if l := r.client.rememberedLayout(r.topic); l != nil {
			r.startFetches(l, c)
		}
	}
	return nil
}

func (c *Cursor) wantsFetch() bool { return c.ahead == nil && c.fetchFrom < c.end && c.err == nil }

// checkEnd tells a range that outruns the log from a new leader that is still
// catching up, which will not name its latest offset until it has.
func (c *Cursor) checkEnd() error {
	r := c.reader
	latest, err := r.client.Offsets(r.ctx, r.topic, []int32{c.partition}, Latest)
	if err == nil && latest[0] < c.end {
		err = inPartition(r.topic, c.partition, fmt.Errorf("%w: the log ends at %d, and the read at %d", wire.OffsetOutOfRange, latest[0], c.end))
	}
	return err
}

// checkOutOfRange asks the leader whether a fetch was really outside the log. Since
// Fetch v11 a replica that no longer leads answers too, from a log that may lag.
func (c *Cursor) checkOutOfRange(f *fetch) error {
	r := c.reader
	earliest, err := r.client.Offsets(r.ctx, r.topic, []int32{c.partition}, Earliest)
	if err != nil {
		return err
	}
	if f.from < earliest[0] {
		return f.err
	}
	return cmp.Or(c.checkEnd(), inPartition(r.topic, c.partition, fmt.Errorf("offset %d: %w", f.from, errLagging)))
}
