package kql

import (
	"context"
	"math"

	"github.com/kafkaparity/kafkaparity/impl/client"
)

// A walk visits the rows of some partitions, newest first. It reads each in
// windows of offsets, which grow until they find rows: holes, markers and aborted
// transactions make offsets a poor count of them.
type walk struct {
	client *client.Client
	topic  string
	trails []trail
	merge  merge
	keep   int // how many rows one window keeps, at least
}

// A trail is one partition's part of a walk.
type trail struct {
	unread client.Range
	window int64   // how many offsets to read next
	rows   []stamp // read and not yet visited, oldest first
}

type stamp struct{ offset, timestamp int64 }

// startWalk sizes the first windows for about want rows in all.
func startWalk(ctx context.Context, c *client.Client, topic string, logs []client.Range, want int64) (*walk, error) {
	const keptInAll, keptAtLeast, slack = 1 << 17, 512, 16
	partitions := max(1, len(logs))
	w := &walk{client: c, topic: topic, merge: merge{backward: true}, keep: max(keptAtLeast, keptInAll/partitions)}
	share := min(want/int64(partitions), int64(w.keep))
	for _, log := range logs {
		w.trails = append(w.trails, trail{unread: log, window: min(2*share, want, int64(w.keep)) + slack})
	}
	for i := range w.trails {
		last, found, err := w.last(ctx, i)
		if err != nil {
			return nil, err
		}
		if found {
			w.merge.add(head{last.timestamp, i})
		}
	}
	return w, nil
}

func (w *walk) more() bool { return w.merge.Len() > 0 }

// step visits the next row, and returns its partition's index and its offset.
func (w *walk) step(ctx context.Context) (index int, offset int64, err error) {
	index = w.merge.first()
	t := &w.trails[index]
	offset, t.rows = t.rows[len(t.rows)-1].offset, t.rows[:len(t.rows)-1]
	last, found, err := w.last(ctx, index)
	if found {
		w.merge.advance(last.timestamp)
	} else {
		w.merge.drop()
	}
	return index, offset, err
}

// last returns the newest row of a partition that has not been visited.
func (w *walk) last(ctx context.Context, index int) (_ stamp, found bool, _ error) {
	t := &w.trails[index]
	for len(t.rows) == 0 {
		if t.unread.Start >= t.unread.End {
			return stamp{}, false, nil
		}
		if err := w.refill(ctx); err != nil {
			return stamp{}, false, err
		}
	}
	return t.rows[len(t.rows)-1], true, nil
}

// refill reads another window of every partition that is low on rows, so that
// many partitions cost few round trips.
func (w *walk) refill(ctx context.Context) error {
	var low []*trail
	var windows []client.Range
	for i := range w.trails {
		t := &w.trails[i]
		if t.unread.Start < t.unread.End && int64(len(t.rows)) <= min(t.window, int64(w.keep))/8 {
			window := t.unread
			window.Start = max(window.Start, window.End-t.window)
			low, windows = append(low, t), append(windows, window)
		}
	}
	reader, err := w.client.Read(ctx, w.topic, windows)
	if err != nil {
		return err
	}
	defer reader.Close()
	for i, cursor := range reader.Cursors() {
		if err := low[i].read(cursor, windows[i].Start, w.keep); err != nil {
			return err
		}
	}
	return nil
}

func (t *trail) read(cursor *client.Cursor, start int64, keep int) error {
	rows := make([]stamp, 0, min(t.unread.End-start, int64(keep))+int64(len(t.rows)))
	for cursor.Next() {
		// A window that grew over a hole can end up holding any number of rows.
		if len(rows) == 4*keep {
			rows = append(rows[:0], rows[2*keep:]...)
			start, t.window = rows[0].offset, int64(keep)
		}
		rows = append(rows, stamp{cursor.Record().Offset, cursor.Record().Timestamp})
	}
	if len(rows) < keep {
		t.window = 2 * min(t.window, math.MaxInt64/2)
	}
	t.unread.End, t.rows = start, append(rows, t.rows...)
	return cursor.Err()
}
