package client

import "github.com/kafkaparity/kafkaparity/impl/wire"

// How a read's memory is shared among its cursors.
const (
	firstFetchBytes = 64 << 10
	minShareBytes   = 16 << 10
	// fetchBudget is shared among a read's partitions, and bounds each reply.
	fetchBudget = 16 << 20
	// onwardBytes is about the most that is asked for cursors whose turn has yet to come.
	onwardBytes = fetchBudget / 4
)

func (c *Cursor) growFetches(limit int32) {
	c.fetchBytes = max(c.fetchBytes, int32(min(4*int64(c.fetchBytes), int64(limit))))
}

// borrow lets a cursor that is read alone fetch as much as if it had the read to itself.
func (c *Cursor) borrow() {
	r := c.reader
	follows := r.lastRefilled != nil && r.lastRefilled.position == r.lastRefilled.end
	if (follows || r.lastRefilled == c) && c.fetchBytes >= r.share {
		if follows && c.borrowed == 0 {
			c.lendOnward()
		}
		c.borrowUpTo(r.client.config.FetchBytes)
	}
	r.lastRefilled = c
}

func (c *Cursor) borrowUpTo(size int32) {
	more := max(min(size-c.fetchBytes, c.reader.lendable), 0)
	c.fetchBytes, c.borrowed, c.reader.lendable = c.fetchBytes+more, c.borrowed+more, c.reader.lendable-more
}

// lendOnward expects the cursors after c to be read in turn, each to its end.
func (c *Cursor) lendOnward() {
	r := c.reader
	most := int64(r.client.config.FetchBytes)
	c.refetchOnward(func(next *Cursor) bool {
		if next.fetches > 0 || next.borrowed > 0 {
			return false
		}
		likely := min(next.end-next.fetchFrom, most) * min(r.bytesPerOffset, most)
		next.borrowUpTo(int32(min(likely+likely/4, most)))
		return next.borrowed > 0
	})
}

// growOnward does for the cursors after c, whose batches did not fit either, what each would do in its turn.
func (c *Cursor) growOnward() {
	c.refetchOnward(func(next *Cursor) bool {
		stuck := next.ahead.next == next.ahead.from
		if stuck {
			next.growFetches(c.reader.client.config.FetchBytes)
		}
		return stuck
	})
}

// refetchOnward offers enlarge the cursors after c whose fetches fell short. Those
// that it takes fetch again beside c, in place of a round trip each.
func (c *Cursor) refetchOnward(enlarge func(*Cursor) bool) {
	room := onwardBytes
	for _, next := range c.reader.cursors[c.index+1:] {
		if room <= 0 {
			return
		}
		if f := next.ahead; f != nil && f.succeeded() && f.next < next.end && enlarge(next) {
			next.spare, next.ahead = f.batches, nil
		}
		room -= int(next.fetchBytes)
	}
}

// release gives back what a cursor that has ended holds.
func (c *Cursor) release() {
	r := c.reader
	for _, buffer := range [][]byte{c.current, c.spare} {
		if c.borrowed > 0 && cap(buffer) > int(r.share) && r.freeBytes < onwardBytes {
			r.free, r.freeBytes = append(r.free, buffer), r.freeBytes+cap(buffer)
		}
	}
	r.lendable += c.borrowed
	c.records, c.current, c.spare, c.borrowed = wire.RecordReader{}, nil, nil, 0
}

// reuseBuffer gives a cursor that has borrowed a larger buffer, if one is free.
func (c *Cursor) reuseBuffer() {
	r := c.reader
	if last := len(r.free) - 1; last >= 0 && c.borrowed > 0 && cap(c.spare) < cap(r.free[last]) {
		c.spare, r.free, r.freeBytes = r.free[last], r.free[:last], r.freeBytes-cap(r.free[last])
	}
}
