package client

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// A fetch is one cursor's part in a Fetch request. The cursor leaves it alone until it is done.
type fetch struct {
	task
	from     int64
	maxBytes int32

	done    chan struct{}
	batches []byte
	aborted []wire.AbortedTransaction
	next    int64 // the offset after the last whole batch
}

// succeeded does not wait.
func (f *fetch) succeeded() bool {
	select {
	case <-f.done:
		return f.err == nil
	default:
		return false
	}
}

var (
	errNoProgress = transient{errors.New("the reply holds no whole batch")}
	errLagging    = transient{errors.New("the leader has it, but the broker that was asked calls it out of range")}
)

// maxFetchWait lets a broker read from remote storage. What it has at hand it sends at once.
const maxFetchWait = 500 * time.Millisecond

// replyBuffers are reused, because cursors copy out their shares: a slow one would otherwise pin a whole reply.
var replyBuffers = sync.Pool{New: func() any { return new([]byte) }}

// startFetches starts a fetch for needy, first in its request, and for every other cursor with room.
func (r *Reader) startFetches(l *layout, needy *Cursor) {
	var fetches []*fetch
	add := func(c *Cursor) {
		c.reuseBuffer()
		c.ahead = &fetch{partition: c.partition, from: c.fetchFrom, maxBytes: c.fetchBytes, batches: c.spare[:0], done: make(chan struct{})}
		c.spare, fetches = nil, append(fetches, c.ahead)
	}
	add(needy)
	for _, c := range r.cursors {
		if c.wantsFetch() {
			add(c)
		}
	}
	groups := byLeader(l, fetches)
	for _, f := range fetches {
		if f.err != nil {
			close(f.done)
		}
	}
	for leader, group := range groups {
		r.inFlight.Go(func() {
			askLeader(r.ctx, r.client, l, leader, wire.Fetch, group, func(conn *Conn, byPartition map[int32]*fetch) error {
				return r.fetch(conn, group, byPartition)
			})
			for _, f := range group {
				close(f.done)
			}
		})
	}
}

func (r *Reader) fetchRequest(group []*fetch) *wire.FetchRequest {
	request, asked := wire.Default[wire.FetchRequest](), wire.FetchTopic{Topic: r.topic}
	for _, f := range group {
		p := wire.Default[wire.FetchPartition]()
		p.Partition, p.FetchOffset, p.PartitionMaxBytes = f.partition, f.from, f.maxBytes
		asked.Partitions = append(asked.Partitions, p)
	}
	request.Topics, request.IsolationLevel = []wire.FetchTopic{asked}, r.client.isolationLevel()
	request.MinBytes, request.MaxBytes = 1, fetchBudget
	request.MaxWaitMs = milliseconds(min(maxFetchWait, r.client.config.RequestTimeout/2))
	return &request
}

func (r *Reader) fetch(conn *Conn, group []*fetch, byPartition map[int32]*fetch) error {
	buffer := replyBuffers.Get().(*[]byte)
	defer replyBuffers.Put(buffer)
	response, err := do[*wire.FetchResponse](r.ctx, conn, r.fetchRequest(group), buffer)
	if err != nil {
		return err
	}
	if response.ErrorCode != 0 {
		return conn.refusal(wire.Fetch, response.ErrorCode)
	}
	if len(response.Responses) == 0 { // as a client over its quota is answered
		r.client.sleep(r.ctx, min(time.Duration(response.ThrottleTimeMs)*time.Millisecond, conn.config.RequestTimeout))
	}
	for _, t := range response.Responses {
		for i := range t.Partitions {
			p := &t.Partitions[i]
			if f := byPartition[p.PartitionIndex]; f != nil && t.Topic == r.topic {
				if conn.config.ReadUncommitted {
					p.AbortedTransactions = nil
				}
				f.err = f.accept(p, f == group[0])
			}
		}
	}
	return nil
}

func (f *fetch) accept(p *wire.PartitionData, first bool) (err error) {
	if p.ErrorCode != 0 {
		return fmt.Errorf("offset %d: %w", f.from, p.ErrorCode)
	}
	if f.next, err = wire.NextOffset(p.Records, f.from); err != nil {
		return err
	}
	if f.next > f.from {
		f.batches, f.aborted = append(f.batches[:0], p.Records...), p.AbortedTransactions
	} else if first {
		return fmt.Errorf("offset %d: %w", f.from, errNoProgress)
	}
	return nil
}
