package source

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
)

// Options say what to read, and how to batch it.
type Options struct {
	Mapping
	// Partitions are those to read. None means all.
	Partitions []int32
	From       Start
	// Limit is the most messages to read, with 0 for no limit. Partitions take turns.
	Limit int
	// BatchSize is the most records in an event, which MaxBytes bounds too.
	BatchSize int
	// Unmixed keeps each event to one partition.
	Unmixed bool
	// Follow waits for new messages. Otherwise reading ends where the topic did when it began.
	Follow bool
	// Undeliverable hears of a message that no event can hold. If it is nil, that is an error.
	Undeliverable func(error)
}

// Check returns an error for options that Lambda would refuse, or that make no sense.
func (o *Options) Check() error {
	switch {
	case o.BatchSize < 1 || o.BatchSize > MaxRecords:
		return fmt.Errorf("the batch size is %d: want 1 to %d", o.BatchSize, MaxRecords)
	case o.Limit < 0:
		return fmt.Errorf("the limit is %d: want a number of messages, or 0 for none", o.Limit)
	}
	return nil
}

// A Source gives a topic's messages in batches, each of which fits in an event.
type Source struct {
	Options
	client *client.Client
	ranges []client.Range
	reader *client.Reader
	// lanes has the partitions that may have more, in the order of their turns.
	lanes []*lane
	// Messages counts those that have been batched or found undeliverable.
	Messages int
	envelope int
	// framed and bare count the values that do and do not begin like a registry's frame.
	framed, bare int
}

type lane struct {
	cursor *client.Cursor
	// held has been read, and is in no batch yet.
	held *Record
	// overhead is what the partition's name and brackets add to an event.
	overhead int
}

const pollInterval = 250 * time.Millisecond

// Open finds where to start. ctx governs all of the reading.
func Open(ctx context.Context, c *client.Client, options Options) (*Source, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	s := &Source{Options: options, client: c, envelope: len(options.Event(nil))}
	partitions, err := s.partitions(ctx)
	if err != nil {
		return nil, err
	}
	if s.ranges, err = s.From.ranges(ctx, c, s.Topic, partitions); err != nil {
		return nil, err
	}
	return s, s.read(ctx)
}

func (s *Source) partitions(ctx context.Context) (all []int32, err error) {
	topic, err := s.client.Topic(ctx, s.Topic)
	if err != nil {
		return nil, err
	}
	for _, wanted := range s.Partitions {
		if wanted < 0 || int(wanted) >= len(topic.Partitions) {
			return nil, &client.UnknownPartitionError{Topic: s.Topic, Partition: wanted, Count: len(topic.Partitions)}
		}
	}
	for _, p := range topic.Partitions {
		if len(s.Partitions) == 0 || slices.Contains(s.Partitions, p.ID) {
			all = append(all, p.ID)
		}
	}
	return all, nil
}

func (s *Source) read(ctx context.Context) (err error) {
	if s.reader, err = s.client.Read(ctx, s.Topic, s.ranges); err != nil {
		return err
	}
	for _, cursor := range s.reader.Cursors() {
		s.lanes = append(s.lanes, &lane{cursor: cursor, overhead: len(s.Group(cursor.Partition())) + len(`"":[]`)})
	}
	return nil
}

// Close ends the reading.
func (s *Source) Close() {
	if s.reader != nil {
		s.reader.Close()
	}
}

// AllFramed reports whether every value so far began like a schema registry's frame.
func (s *Source) AllFramed() bool { return s.framed > 0 && s.bare == 0 }

// Unread returns how many offsets it has yet to read.
func (s *Source) Unread() (offsets int64) {
	for _, l := range s.lanes {
		r := s.ranges[slices.IndexFunc(s.ranges, func(r client.Range) bool { return r.Partition == l.cursor.Partition() })]
		if offsets += max(r.End-l.cursor.Position(), 0); l.held != nil {
			offsets++
		}
	}
	return offsets
}

// Next returns a batch in order of partition and offset, or io.EOF.
func (s *Source) Next(ctx context.Context) ([]Record, error) {
	for {
		batch, err := s.batch()
		switch {
		case err != nil:
			return nil, err
		case len(batch) > 0:
			slices.SortStableFunc(batch, func(a, b Record) int { return cmp.Compare(a.Partition, b.Partition) })
			return batch, nil
		case !s.Follow || s.atLimit():
			return nil, io.EOF
		}
		if err := s.poll(ctx); err != nil {
			return nil, err
		}
	}
}

func (s *Source) atLimit() bool { return s.Limit > 0 && s.Messages >= s.Limit }

func (s *Source) batch() (batch []Record, err error) {
	size, present := s.envelope, map[*lane]bool{}
	for len(s.lanes) > 0 && len(batch) < s.BatchSize && !s.atLimit() {
		l := s.lanes[0]
		if more, err := s.fill(l); err != nil {
			return nil, err
		} else if !more {
			if s.lanes = s.lanes[1:]; s.Unmixed && len(batch) > 0 {
				return batch, nil
			}
			continue
		}
		if l.held == nil {
			continue
		}
		if size += len(l.held.text) + len(","); !present[l] {
			size, present[l] = size+l.overhead, true
		}
		if size > MaxBytes {
			break
		}
		batch, l.held, s.Messages = append(batch, *l.held), nil, s.Messages+1
		if !s.Unmixed {
			s.lanes = append(s.lanes[1:], l)
		}
	}
	if s.Unmixed && len(s.lanes) > 0 {
		s.lanes = append(s.lanes[1:], s.lanes[0])
	}
	return batch, nil
}

// fill reads the lane's next message unless it holds one. It holds none after one that is undeliverable.
func (s *Source) fill(l *lane) (more bool, err error) {
	if l.held != nil {
		return true, nil
	}
	if !l.cursor.Next() {
		return false, l.cursor.Err()
	}
	message := l.cursor.Record()
	if frame.Detect(message.Value) != frame.None {
		s.framed++
	} else if message.Value != nil {
		s.bare++
	}
	record, err := s.Record(l.cursor.Partition(), message)
	if size := s.envelope + l.overhead + len(record.text) + len(","); err == nil && size > MaxBytes {
		err = fmt.Errorf("it makes an event of %d bytes, and Lambda's limit is %d", size, MaxBytes)
	}
	if err == nil {
		l.held = &record
		return true, nil
	}
	err = fmt.Errorf("%s offset %d cannot be delivered: %w", s.Group(l.cursor.Partition()), message.Offset, err)
	if s.Messages++; s.Undeliverable == nil {
		return false, err
	}
	s.Undeliverable(err)
	return true, nil
}

// poll goes on from where the ranges ended, once something has arrived. It takes in new partitions too.
func (s *Source) poll(ctx context.Context) error {
	for {
		partitions, err := s.partitions(ctx)
		if err != nil {
			return err
		}
		ends, err := s.client.Offsets(ctx, s.Topic, partitions, client.Latest)
		if err != nil {
			return err
		}
		arrived := false
		for i, partition := range partitions {
			if i == len(s.ranges) {
				s.ranges = append(s.ranges, client.Range{Partition: partition})
			}
			r := &s.ranges[i]
			r.Start, r.End = max(r.Start, r.End), ends[i]
			arrived = arrived || r.Start < r.End
		}
		if arrived {
			s.Close()
			return s.read(ctx)
		}
		if err := pause(ctx, pollInterval); err != nil {
			return err
		}
	}
}

func pause(ctx context.Context, span time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(span):
		return nil
	}
}
