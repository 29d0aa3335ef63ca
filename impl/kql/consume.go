package kql

import (
	"context"
	"fmt"
	"slices"

	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// The positions of CONSUME's columns.
const (
	PartitionColumn = iota
	OffsetColumn
	TimestampColumn
	KeyColumn
	ValueColumn
	HeadersColumn
	KeySizeColumn
	ValueSizeColumn
)

// Columns implements [Statement].
func (*Consume) Columns() []Column {
	return []Column{
		{"partition", Int, false}, {"offset", Int, false}, {"timestamp", Time, true},
		{"key", Bytes, true}, {"value", Bytes, true}, {"headers", JSON, false},
		{"key_size", Int, true}, {"value_size", Int, true},
	}
}

func (s *Consume) run(ctx context.Context, c *client.Client) (*Rows, error) {
	logs, err := s.logs(ctx, c)
	if err != nil {
		return nil, err
	}
	rows := &Rows{page: &page{statement: *s}}
	if s.From == Newest || s.From == Tail {
		rows.page.source, err = readBackward(ctx, c, s, logs)
		return rows, err
	}
	ranges, err := s.starts(ctx, c, logs)
	if err != nil {
		return nil, err
	}
	for i, r := range ranges {
		if s.From == AtAnchor && r.Start < logs[i].Start {
			rows.notes = append(rows.notes, fmt.Sprintf("partition %d no longer has offsets %d to %d", r.Partition, r.Start, logs[i].Start-1))
		}
		ranges[i].Start = max(r.Start, logs[i].Start)
	}
	rows.page.source, err = readForward(ctx, c, s, ranges)
	return rows, err
}

// logs returns what each partition to read holds now, in the order of their numbers.
func (s *Consume) logs(ctx context.Context, c *client.Client) ([]client.Range, error) {
	topic, err := c.Topic(ctx, s.Topic.Text)
	if err != nil {
		return nil, locate(err, s.Topic)
	}
	named := slices.Clone(s.Partitions)
	for _, a := range s.Anchors {
		named = append(named, a.Partition)
	}
	for _, p := range named {
		if int(p.ID) >= len(topic.Partitions) {
			return nil, p.unknown(s.Topic, len(topic.Partitions))
		}
	}
	var ids []int32
	for _, p := range s.Partitions {
		ids = append(ids, p.ID)
	}
	if slices.Sort(ids); ids == nil {
		for _, p := range topic.Partitions {
			ids = append(ids, p.ID)
		}
	}
	return bounds(ctx, c, s.Topic.Text, ids)
}

func bounds(ctx context.Context, c *client.Client, topic string, partitions []int32) ([]client.Range, error) {
	starts, err := c.Offsets(ctx, topic, partitions, client.Earliest)
	if err != nil {
		return nil, err
	}
	ends, err := c.Offsets(ctx, topic, partitions, client.Latest)
	if err != nil {
		return nil, err
	}
	logs := make([]client.Range, len(partitions))
	for i, id := range partitions {
		logs[i] = client.Range{Partition: id, Start: starts[i], End: ends[i]}
	}
	return logs, nil
}

// starts returns the logs, each from where the statement asks, even if that is outside it.
func (s *Consume) starts(ctx context.Context, c *client.Client, logs []client.Range) ([]client.Range, error) {
	ranges := slices.Clone(logs)
	switch s.From {
	case AtOffset:
		for i := range ranges {
			ranges[i].Start = s.At
		}
	case AtAnchor:
		anchored := s.anchored()
		for i, r := range ranges {
			if offset, ok := anchored[r.Partition]; ok {
				ranges[i].Start = offset
			}
		}
	case AtTime:
		ids := make([]int32, len(logs))
		for i, log := range logs {
			ids[i] = log.Partition
		}
		// Asked after the ends were, so that "none yet" cannot pass over a row that came between.
		offsets, err := c.Offsets(ctx, s.Topic.Text, ids, s.At)
		if err != nil {
			return nil, err
		}
		for i, offset := range offsets {
			if ranges[i].Start = offset; offset < 0 {
				ranges[i].Start = ranges[i].End
			}
		}
	default:
	}
	return ranges, nil
}

func (s *Consume) anchored() map[int32]int64 {
	offsets := make(map[int32]int64, len(s.Anchors))
	for _, a := range s.Anchors {
		offsets[a.ID] = a.Offset
	}
	return offsets
}

// A source gives a page's messages, in the order in which they are shown.
type source interface {
	// next returns the cursor that is on the next message, or nil after the last.
	next() (*client.Cursor, error)
	// rest says where the following page starts: nowhere, if there are no anchors.
	rest() (Origin, []Anchor)
	close()
}

// A page makes rows of messages, with no allocation for each.
type page struct {
	source    source
	statement Consume
	closed    bool
	row       [ValueSizeColumn + 1]Cell
	headers   []byte
}

func (p *page) next() ([]Cell, error) {
	if p.closed {
		return nil, nil
	}
	cursor, err := p.source.next()
	if cursor == nil {
		p.close()
		return nil, err
	}
	p.fill(cursor.Partition(), cursor.Record())
	return p.row[:], nil
}

func (p *page) fill(partition int32, r *wire.Record) {
	p.row[PartitionColumn], p.row[OffsetColumn] = intCell(partition), intCell(r.Offset)
	if p.row[TimestampColumn] = (Cell{Type: Time, Int: r.Timestamp}); r.Timestamp == -1 {
		p.row[TimestampColumn] = Cell{} // Kafka's "no timestamp"
	}
	p.row[KeyColumn], p.row[KeySizeColumn] = payloadCells(r.Key)
	p.row[ValueColumn], p.row[ValueSizeColumn] = payloadCells(r.Value)
	p.headers = Headers(r.Headers).appendJSON(p.headers[:0])
	p.row[HeadersColumn] = Cell{Type: JSON, Bytes: p.headers}
}

func payloadCells(b []byte) (payload, size Cell) {
	if b == nil {
		return Cell{}, Cell{}
	}
	return Cell{Type: Bytes, Bytes: b}, intCell(len(b))
}

func (p *page) following() *Consume {
	from, anchors := p.source.rest()
	if len(anchors) == 0 {
		return nil
	}
	return &Consume{Topic: p.statement.Topic, From: from, Anchors: anchors, Partitions: p.statement.Partitions, Limit: p.statement.Limit}
}

func (p *page) close() {
	if !p.closed {
		p.closed = true
		p.source.close()
	}
}
