package kql_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/impl/kql"
	"github.com/kafkaparity/kafkaparity/internal/kafkatest"
)

type message struct {
	partition         int32
	offset, timestamp int64
	value             string
}

// read runs a CONSUME, and returns its rows and the text for the next page.
func read(t *testing.T, c *kafkatest.Cluster, format string, args ...any) (page []message, next string) {
	t.Helper()
	rows := run(t, c, fmt.Sprintf(format, args...))
	for rows.Next() {
		row := rows.Row()
		page = append(page, message{int32(row[kql.PartitionColumn].Int), row[kql.OffsetColumn].Int, row[kql.TimestampColumn].Int, string(row[kql.ValueColumn].Bytes)})
	}
	if err := rows.Err(); err != nil {
		t.Fatal(err)
	}
	if following := rows.NextPage(); following != nil {
		next = following.String()
	}
	return page, next
}

// franzRead is what franz-go sees as committed, by partition.
func franzRead(t *testing.T, c *kafkatest.Cluster, topic string) (logs [][]message) {
	t.Helper()
	for id := range int32(len(c.PartitionInfos(topic))) {
		var log []message
		info := c.PartitionInfo(topic, id)
		for offset := info.LogStartOffset; offset < info.LastStableOffset; {
			partition := kmsg.NewFetchRequestTopicPartition()
			partition.Partition, partition.FetchOffset, partition.PartitionMaxBytes = id, offset, 1<<24
			request := kmsg.NewPtrFetchRequest()
			request.IsolationLevel = 1
			request.Topics = []kmsg.FetchRequestTopic{{Topic: topic, TopicID: c.TopicInfo(topic).TopicID, Partitions: []kmsg.FetchRequestTopicPartition{partition}}}
			reply, err := request.RequestWith(t.Context(), c.Franz.Broker(int(info.Leader)))
			c.Must(err)
			options := kgo.ProcessFetchPartitionOpts{Offset: offset, IsolationLevel: kgo.ReadCommitted()}
			fetched, next := kgo.ProcessFetchPartition(options, &reply.Topics[0].Partitions[0], kgo.DefaultDecompressor(), nil)
			c.Must(fetched.Err)
			for _, r := range fetched.Records {
				log = append(log, message{id, r.Offset, r.Timestamp.UnixMilli(), string(r.Value)})
			}
			if next == offset {
				break // compaction took the end
			}
			offset = next
		}
		logs = append(logs, log)
	}
	return logs
}

// merged states the order without a merge. Going forward, a row can be no earlier
// than any before it in its partition; going backward, no later than any after it.
func merged(logs [][]message, backward bool) []message {
	rank := map[message]int64{}
	for _, log := range logs {
		latest, earliest := int64(math.MinInt64), int64(math.MaxInt64)
		for i := range log {
			if backward {
				m := log[len(log)-1-i]
				earliest = min(earliest, m.timestamp)
				rank[m] = earliest
			} else {
				latest = max(latest, log[i].timestamp)
				rank[log[i]] = latest
			}
		}
	}
	all := slices.Concat(logs...)
	slices.SortStableFunc(all, func(a, b message) int { return cmp.Compare(rank[a], rank[b]) })
	return all
}

func same(t *testing.T, what string, got, want []message) {
	t.Helper()
	if slices.Equal(got, want) {
		return
	}
	i := 0
	for i < min(len(got), len(want)) && got[i] == want[i] {
		i++
	}
	t.Fatalf("%s: %d rows, want %d; from row %d:\n got %v\nwant %v", what, len(got), len(want), i, got[i:min(len(got), i+5)], want[i:min(len(want), i+5)])
}

// A history writes a topic at random: plain batches, and two producers' transactions that overlap.
type history struct {
	*kafkatest.Cluster
	*rand.Rand
	t            *testing.T
	topic        string
	partitions   int32
	now, skew    int64
	transactions [2]*kgo.Client
	open         [2]bool
}

func newHistory(t *testing.T, seed uint64) *history {
	t.Helper()
	h := &history{Cluster: kafkatest.Start(t), Rand: rand.New(rand.NewPCG(seed, 0)), t: t, topic: "t", now: 1e12}
	h.partitions, h.skew = 1+h.Int32N(5), []int64{1, 4, 60, 1e6}[seed%4]
	h.Must(h.CreateTopic(h.topic, h.partitions, map[string]string{"cleanup.policy": "compact"}))
	for i := range h.transactions {
		h.transactions[i] = h.NewFranz(kgo.TransactionalID(strconv.Itoa(i)))
	}
	for range 20 {
		h.step()
	}
	if seed%3 > 0 {
		h.settle()
		h.Compact()
	}
	if seed%5 == 0 {
		log := h.PartitionInfo(h.topic, 0)
		h.Must(h.DeleteRecords(h.topic, 0, (2*log.LogStartOffset+log.LastStableOffset)/3))
	}
	for range 4 {
		h.step()
	}
	return h
}

func (h *history) step() {
	producer := h.Franz
	if i := h.IntN(4); i < len(h.transactions) {
		if h.open[i] && h.IntN(3) > 0 {
			h.end(i)
			return
		}
		if producer = h.transactions[i]; !h.open[i] {
			h.Must(producer.BeginTransaction())
			h.open[i] = true
		}
	}
	records := make([]*kgo.Record, 1+h.IntN(30))
	for i := range records {
		h.now += h.Int64N(2)
		// The product of two draws leaves the last partitions thin, or empty.
		records[i] = kafkatest.At(h.Int32N(1+h.Int32N(h.partitions)), h.now-h.Int64N(h.skew), strconv.Itoa(h.IntN(1e6)))
		records[i].Key = []byte(strconv.Itoa(h.IntN(80)))
	}
	h.Write(producer, h.topic, records...)
}

func (h *history) end(i int) {
	h.Must(h.transactions[i].EndTransaction(h.t.Context(), h.IntN(2) == 0))
	h.open[i] = false
}

func (h *history) settle() {
	for i, open := range h.open {
		if open {
			h.end(i)
		}
	}
}

// pages follows the statements for the next page to the end, and calls between after each.
func (h *history) pages(statement string, limit int, between func()) (pages [][]message) {
	h.t.Helper()
	for statement = fmt.Sprintf("%s LIMIT %d", statement, limit); statement != ""; between() {
		var page []message
		if page, statement = read(h.t, h.Cluster, "%s", statement); len(page) > limit || len(pages) > 1000 {
			h.t.Fatalf("page %d has %d rows, with LIMIT %d", len(pages), len(page), limit)
		}
		pages = append(pages, page)
	}
	return pages
}

func forEachHistory(t *testing.T, check func(*testing.T, *history)) {
	t.Helper()
	const histories = 15 // every pairing of compaction with deletion, and each skew
	for seed := range uint64(histories) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) { check(t, newHistory(t, seed)) })
	}
}

func TestPagesEqualOneLongRead(t *testing.T) {
	forEachHistory(t, func(t *testing.T, h *history) {
		t.Helper()
		logs := franzRead(t, h.Cluster, h.topic)
		forward, backward := merged(logs, false), merged(logs, true)
		got, _ := read(t, h.Cluster, "CONSUME t FROM OLDEST LIMIT ALL")
		same(t, "one read forward", got, forward)
		got, _ = read(t, h.Cluster, "CONSUME t LIMIT ALL")
		same(t, "one read backward", got, backward)

		limit, skip := 3+h.IntN(20), h.IntN(len(forward)+1)
		same(t, "pages forward", slices.Concat(h.pages("CONSUME t FROM OLDEST", limit, h.ShufflePartitionLeaders)...), forward)
		same(t, "pages after SKIP", slices.Concat(h.pages(fmt.Sprint("CONSUME t FROM OLDEST SKIP ", skip), 4*limit, func() {})...), forward[skip:])

		pages := h.pages(fmt.Sprint("CONSUME t SKIP ", skip), 4*limit, func() {})
		slices.Reverse(pages)
		same(t, "pages back after SKIP", slices.Concat(pages...), backward[:len(backward)-skip])

		pages = h.pages("CONSUME t FROM NEWEST", limit, h.step)
		same(t, "the newest rows", pages[0], backward[max(0, len(backward)-limit):])
		slices.Reverse(pages)
		same(t, "pages back from a moving tail", slices.Concat(pages...), backward)
	})
}

func TestPagesFollowAMovingTail(t *testing.T) {
	forEachHistory(t, func(t *testing.T, h *history) {
		t.Helper()
		var got []message
		statement := "CONSUME t FROM OLDEST LIMIT 25"
		turn := func() bool {
			page, next := read(t, h.Cluster, "%s", statement)
			got, statement = append(got, page...), cmp.Or(next, statement)
			return len(page) > 0
		}
		for range 12 {
			turn()
			h.step()
		}
		h.settle()
		for more := true; more; {
			more = turn()
		}
		// A late row with an early timestamp cannot go back to an earlier page, so only each partition's order is fixed.
		slices.SortStableFunc(got, func(a, b message) int { return cmp.Compare(a.partition, b.partition) })
		same(t, "every row once, in its partition's order", got, slices.Concat(franzRead(t, h.Cluster, h.topic)...))
	})
}

func TestPagesOfAGrowingTopicEqualOneReadAtTheEnd(t *testing.T) {
	c := kafkatest.Start(t)
	c.Topic("t", 3)
	random := rand.New(rand.NewPCG(1, 0))
	var got []message
	statement := "CONSUME t FROM OLDEST LIMIT 7"
	for round := range int64(30) {
		for range max(0, 12-round) { // skewed within a round
			c.Write(c.Franz, "t", kafkatest.At(random.Int32N(3), 100*round+1+random.Int64N(99), ""))
		}
		page, next := read(t, c, "%s", statement)
		got, statement = append(got, page...), cmp.Or(next, statement)
	}
	same(t, "pages", got, merged(franzRead(t, c, "t"), false))
}

func TestPagesFromAnOffsetOrATime(t *testing.T) {
	forEachHistory(t, func(t *testing.T, h *history) {
		t.Helper()
		logs := franzRead(t, h.Cluster, h.topic)
		from := func(first func(message) bool) []message {
			rest := make([][]message, len(logs))
			for i, log := range logs {
				if start := slices.IndexFunc(log, first); start >= 0 {
					rest[i] = log[start:]
				}
			}
			return merged(rest, false)
		}
		offset, at := h.Int64N(60), h.now-h.Int64N(100)-h.skew/4
		same(t, "OFFSET", slices.Concat(h.pages(fmt.Sprint("CONSUME t FROM OFFSET ", offset), 30, func() {})...), from(func(m message) bool { return m.offset >= offset }))
		same(t, "TIME", slices.Concat(h.pages(fmt.Sprint("CONSUME t FROM TIME ", at), 30, func() {})...), from(func(m message) bool { return m.timestamp >= at }))
		same(t, "PARTITION", slices.Concat(h.pages("CONSUME t FROM OLDEST PARTITION 0", 30, func() {})...), logs[0])
	})
}

// The windows grow over the aborted records, and then take in more rows than they keep.
func TestNewestOverALongGapAndManyPartitions(t *testing.T) {
	c := kafkatest.Start(t)
	const partitions, last = 260, 259
	var committed, aborted []*kgo.Record
	for id := range int32(last) {
		committed = append(committed, kafkatest.At(id, 1+10*int64(id), ""))
	}
	for i := range int64(2600) {
		committed = append(committed, kafkatest.At(last, 1+i, ""))
	}
	for range 4200 {
		aborted = append(aborted, kafkatest.At(last, 9999, ""))
	}
	c.Topic("t", partitions, committed...)
	producer := c.NewFranz(kgo.TransactionalID("gap"))
	c.Must(producer.BeginTransaction())
	c.Write(producer, "t", aborted...)
	c.Must(producer.EndTransaction(t.Context(), kgo.TryAbort))

	want := merged(franzRead(t, c, "t"), true)
	got, _ := read(t, c, "CONSUME t LIMIT 3")
	same(t, "a few", got, want[len(want)-3:])
	got, next := read(t, c, "CONSUME t LIMIT 2859")
	if same(t, "all", got, want); next != "" {
		t.Errorf("there is a page before the first row: %s", next)
	}
}
