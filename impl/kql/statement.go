package kql

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// The language's limits.
const (
	// MaxStatementBytes bounds a statement's text, without its arguments.
	MaxStatementBytes = 16 << 20
	// MaxRows bounds LIMIT and SKIP.
	MaxRows = 1_000_000_000
	// DefaultLimit is the LIMIT of a statement that has none.
	DefaultLimit = 100
	// All is LIMIT ALL.
	All = math.MaxInt64 - MaxRows
)

// A Statement is a [*Consume], a [*Produce], a [Show], a [*DescribeTopic] or a [*DescribeGroup].
type Statement interface {
	// String returns text that parses to the same statement, and is safe to print.
	fmt.Stringer
	// Columns describes the statement's rows.
	Columns() []Column
	runner
}

// A Name is that of a topic or a group.
type Name struct {
	Text string
	at   place
}

func (n Name) String() string { return strconv.Quote(n.Text) }

// A Partition is a partition's number, as a statement names it.
type Partition struct {
	ID int32
	at place
}

// An Anchor is an offset in a partition.
type Anchor struct {
	Partition
	Offset int64
}

// An Origin is the word after FROM.
type Origin string

// Newest and Tail page backward, and the others forward.
const (
	Newest   Origin = "NEWEST"
	Oldest   Origin = "OLDEST"
	AtOffset Origin = "OFFSET"
	AtTime   Origin = "TIME"
	AtAnchor Origin = "ANCHOR"
	Tail     Origin = "TAIL"
)

// Consume reads a page of a topic.
type Consume struct {
	Topic Name
	From  Origin
	// At is the offset for [AtOffset], and milliseconds since the Unix epoch for [AtTime].
	At int64
	// Anchors are for [AtAnchor] and [Tail]. A partition that has none is at offset 0.
	Anchors []Anchor
	// Partitions are those to read: all, if there are none.
	Partitions  []Partition
	Limit, Skip int64
}

func (c *Consume) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "CONSUME %s FROM %s", c.Topic, c.From)
	if c.From == AtOffset || c.From == AtTime {
		fmt.Fprintf(&out, " %d", c.At)
	}
	writeList(&out, " (", c.Anchors, func(a Anchor) { fmt.Fprintf(&out, "%d:%d", a.ID, a.Offset) })
	writeList(&out, " PARTITION (", c.Partitions, func(p Partition) { fmt.Fprint(&out, p.ID) })
	if c.Limit == All {
		out.WriteString(" LIMIT ALL")
	} else {
		fmt.Fprintf(&out, " LIMIT %d", c.Limit)
	}
	if c.Skip != 0 {
		fmt.Fprintf(&out, " SKIP %d", c.Skip)
	}
	return out.String()
}

func writeList[T any](out *strings.Builder, opening string, items []T, write func(T)) {
	for _, item := range items {
		out.WriteString(opening)
		write(item)
		opening = ","
	}
	if len(items) > 0 {
		out.WriteByte(')')
	}
}

// Produce writes one message. A nil key or value is null.
type Produce struct {
	Topic      Name
	Key, Value []byte
	Headers    Headers
	// Partition is nil to leave the choice to the key.
	Partition *Partition
}

func (p *Produce) String() string {
	literal := func(b []byte) string {
		if b == nil {
			return "NULL"
		}
		return strconv.Quote(string(b))
	}
	var out strings.Builder
	fmt.Fprintf(&out, "PRODUCE INTO %s KEY %s VALUE %s", p.Topic, literal(p.Key), literal(p.Value))
	for _, h := range p.Headers {
		fmt.Fprintf(&out, " HEADER %q %s", h.Key, literal(h.Value))
	}
	if p.Partition != nil {
		fmt.Fprintf(&out, " PARTITION %d", p.Partition.ID)
	}
	return out.String()
}

// Show lists something that the cluster has.
type Show string

// The SHOW statements.
const (
	ShowTopics  Show = "TOPICS"
	ShowBrokers Show = "BROKERS"
	ShowGroups  Show = "GROUPS"
	ShowCluster Show = "CLUSTER"
)

func (s Show) String() string { return "SHOW " + string(s) }

// DescribeTopic lists a topic's partitions.
type DescribeTopic struct{ Topic Name }

func (d *DescribeTopic) String() string { return "DESCRIBE TOPIC " + d.Topic.String() }

// DescribeGroup lists a consumer group's offsets and lag.
type DescribeGroup struct{ Group Name }

func (d *DescribeGroup) String() string { return "DESCRIBE GROUP " + d.Group.String() }
