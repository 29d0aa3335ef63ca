package kql

import (
	"context"
	"errors"

	"github.com/kafkaparity/kafkaparity/impl/client"
)

type runner interface {
	run(context.Context, *client.Client) (*Rows, error)
}

// Run starts a statement that [Parse] gave. The context governs the reading of its rows too.
// An unknown topic, partition or group is an [*Error].
func Run(ctx context.Context, c *client.Client, s Statement) (*Rows, error) {
	rows, err := s.run(ctx, c)
	if err != nil {
		return nil, err
	}
	rows.columns = s.Columns()
	return rows, nil
}

// Rows is a statement's result, which streams. Close it when done.
type Rows struct {
	columns []Column
	notes   []string
	row     []Cell
	err     error

	table [][]Cell // for all but CONSUME
	page  *page
}

// Columns describes the cells of every row.
func (r *Rows) Columns() []Column { return r.columns }

// Next moves to the next row. When it reports false, see [Rows.Err].
func (r *Rows) Next() bool {
	switch {
	case r.err != nil:
		r.row = nil
	case r.page != nil:
		r.row, r.err = r.page.next()
	case len(r.table) > 0:
		r.row, r.table = r.table[0], r.table[1:]
	default:
		r.row = nil
	}
	return r.row != nil
}

// Row returns the current row, which with its bytes is valid until the next call of Next or Close.
func (r *Rows) Row() []Cell { return r.row }

// Err returns the error that ended the rows early, if any.
func (r *Rows) Err() error { return r.err }

// Notes returns what a reader should know about the result, a sentence each.
func (r *Rows) Notes() []string { return r.notes }

// NextPage returns the statement that goes on from the rows read so far, or nil.
//
// Going forward, there is one after any row, even the topic's last, since the
// topic may grow. Going backward, there is one once the whole page is read, if
// older rows remain.
func (r *Rows) NextPage() *Consume {
	if r.page == nil {
		return nil
	}
	return r.page.following()
}

// Close stops reading. It may be called more than once.
func (r *Rows) Close() {
	r.table = nil
	if r.page != nil {
		r.page.close()
	}
}

// locate makes the client's error for an unknown name an [*Error], at the name.
func locate(err error, name Name) error {
	if _, unknown := errors.AsType[*client.UnknownTopicError](err); unknown {
		return name.at.errorf("there is no topic %.300q; SHOW TOPICS lists them", name.Text)
	}
	if _, unknown := errors.AsType[*client.UnknownGroupError](err); unknown {
		return name.at.errorf("there is no group %.300q; SHOW GROUPS lists them", name.Text)
	}
	return err
}

func (p Partition) unknown(topic Name, count int) error {
	return p.at.errorf("topic %s has no partition %d; its last is %d", topic, p.ID, count-1)
}
