package kql

import "container/heap"

// A head is the timestamp of the row that a partition would give next.
type head struct {
	timestamp int64
	index     int // among the partitions being read, which are in the order of their numbers
}

// A merge picks the partition that gives the next row: the one with the oldest
// head or, going backward, the newest. The choice depends on the heads alone,
// never on rows already given. That is why a page that starts from anchors goes
// on exactly as one long read would, however the timestamps are ordered.
type merge struct {
	heads    []head
	backward bool
}

// add is for a partition's first head.
func (m *merge) add(h head) { heap.Push(m, h) }

// first returns the index of the partition that gives the next row.
func (m *merge) first() int { return m.heads[0].index }

// advance gives the first partition its new head.
func (m *merge) advance(timestamp int64) {
	m.heads[0].timestamp = timestamp
	heap.Fix(m, 0)
}

// drop removes the first partition, which has no more rows.
func (m *merge) drop() { heap.Pop(m) }

func (m *merge) Less(i, j int) bool {
	a, b := m.heads[i], m.heads[j]
	if a.timestamp != b.timestamp {
		return a.timestamp < b.timestamp != m.backward
	}
	return a.index < b.index != m.backward
}

func (m *merge) Len() int      { return len(m.heads) }
func (m *merge) Swap(i, j int) { m.heads[i], m.heads[j] = m.heads[j], m.heads[i] }
func (m *merge) Push(h any)    { m.heads = append(m.heads, h.(head)) }

func (m *merge) Pop() any {
	m.heads = m.heads[:len(m.heads)-1]
	return nil
}
