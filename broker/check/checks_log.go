package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// Scripts for [trial.scripted].
const (
	interleaved = "a b a b . a- b b+ a b a+ b- ."
	leftOpen    = ". a a+ b . b c c+"
)

func transactionChecks() (checks []check) {
	for _, s := range []struct{ name, script string }{
		{"committed", "a a a+"},
		{"aborted", ". a a a- ."},
		{"nothing-but-aborted", "a a a-"},
		{"abort-then-commit", "a a- a a+ a a-"},
		{"interleaved", interleaved},
		{"open", leftOpen},
		{"replies-with-only-aborted-batches", "A A A A a- ."},
	} {
		add := func(row string, run func(t *trial, topic string)) {
			checks = append(checks, check{name: "transactions/" + s.name + row, needs: writes, run: func(t *trial) { run(t, t.scripted(s.script)) }})
		}
		add("", func(t *trial, topic string) { t.seeLog(t.open(way{}), topic) })
		add("-uncommitted", func(t *trial, topic string) { t.seeLog(t.open(way{uncommitted: true}), topic) })
		add("-in-pages", func(t *trial, topic string) { t.seePages(t.open(way{}), topic) })
	}
	return append(checks, check{name: "transactions/from-every-offset", needs: writes, run: func(t *trial) {
		t.seeFromEveryOffset(t.scripted(interleaved), int64(len(strings.Fields(interleaved))))
	}})
}

func (t *trial) seeLog(c session, topic string) {
	start, end := must(c.offset(t.ctx, topic, 0, client.Earliest)), must(c.offset(t.ctx, topic, 0, client.Latest))
	t.see("start and end", []int64{start, end})
	t.seeMessages("read", must(c.read(t.ctx, topic, 0, start, end)))
}

func (t *trial) seeFromEveryOffset(topic string, end int64) {
	c := t.open(way{})
	var read [][]int64
	for start := range end {
		read = append(read, offsetsOf(must(c.read(t.ctx, topic, 0, start, end))))
	}
	t.see("offsets read", read)
}

func offsetsOf(messages []message) []int64 {
	return each(messages, func(m message) int64 { return m.Offset })
}

func logChecks() []check {
	return []check{
		{name: "compaction/holes-and-an-empty-batch", needs: writes, run: func(t *trial) { t.seeLog(t.open(way{}), t.compacted()) }},
		{name: "compaction/old-tombstone", needs: writes, run: func(t *trial) {
			t.see("tombstone kept", slices.Contains(offsetsOf(t.readAll(t.open(way{}), t.compactedKeeping(24*time.Hour))), 9))
		}},
		{name: "compaction/from-every-offset", needs: writes, run: func(t *trial) { t.seeFromEveryOffset(t.compacted(), 11) }},
		{name: "compaction/in-pages", needs: writes, run: func(t *trial) { t.seePages(t.open(way{}), t.compacted()) }},
		{name: "compaction/time-of-a-removed-message", needs: writes, run: func(t *trial) { t.seeOffsetAt(t.compacted(), 20) }},

		{name: "deleted/start-inside-a-batch", needs: writes, run: func(t *trial) { t.seeLog(t.open(way{}), t.truncated(2)) }},
		{name: "deleted/everything", needs: writes, run: func(t *trial) { t.seeLog(t.open(way{}), t.truncated(6)) }},
		{name: "deleted/in-pages", needs: writes, run: func(t *trial) { t.seePages(t.open(way{}), t.truncated(2)) }},
		{name: "deleted/time-before-the-start", needs: writes, run: func(t *trial) { t.seeOffsetAt(t.truncated(2), 0) }},
		{name: "deleted/read-before-the-start", needs: writes, run: func(t *trial) {
			t.seeCause("before the start", errorOf(t.open(way{}).read(t.ctx, t.truncated(2), 0, 1, 6)))
		}},
	}
}

// compacted returns a topic once the broker has compacted it. Batches lose their
// first, middle and last records, and one loses all but is kept, as its producer's last.
func (t *trial) compacted() string { return t.compactedKeeping(100 * 365 * 24 * time.Hour) }

func (t *trial) compactedKeeping(tombstones time.Duration) string {
	return fixture(t, fmt.Sprint("compacted ", tombstones), func() string {
		topic := t.newTopic(1, "cleanup.policy", "compact", "min.cleanable.dirty.ratio", "0", "min.compaction.lag.ms", "0", "segment.ms", "600000",
			"delete.retention.ms", fmt.Sprint(tombstones.Milliseconds()))
		t.write(topic, wire.None, []message{at(0, "a", "old"), at(10, "b", "kept"), at(20, "c", "old"), at(30, "d", "kept"), at(40, "e", "old")})
		t.write(topic, wire.None, []message{at(50, "a", "old"), at(60, "c", "old")})
		tombstone := at(90, "e", "")
		tombstone.Value = nil
		// The last message's time starts a new segment, which leaves the rest to the cleaner.
		t.write(topic, wire.Gzip, []message{at(70, "a", strings.Repeat("new", 50)), at(80, "c", "new"), tombstone}, []message{at(3_600_000, "f", "last")})
		if t.has&(own|apache) == own {
			t.cluster.Fake(broker.Plaintext).Compact()
		}
		t.await("compaction", func(ctx context.Context) error {
			first, err := t.helper.records(ctx, topic, 0, 0, 1)
			if len(first) > 0 {
				return errors.New("the first message is still there")
			}
			return err
		})
		return topic
	})
}

// truncated returns a topic of six messages, in two batches, with those before start deleted.
func (t *trial) truncated(start int64) string {
	return fixture(t, fmt.Sprint("truncated ", start), func() string {
		topic := t.newTopic(1)
		t.write(topic, wire.None, series(6, 4)[:4], series(6, 4)[4:])
		var before kadm.Offsets
		before.AddOffset(topic, 0, start, -1)
		stage(staged(t.helper.admin().DeleteRecords(t.ctx, before)).Error())
		return topic
	})
}

func (t *trial) seeOffsetAt(topic string, ms int64) {
	t.see("offset", must(t.open(way{}).offset(t.ctx, topic, 0, epoch+ms)))
}

func timeChecks() (checks []check) {
	skewed := func(t *trial) string {
		return fixture(t, "skewed", func() string {
			topic, long := t.newTopic(1), strings.Repeat("v", 200)
			t.write(topic, wire.None, []message{at(100, "", ""), at(110, "", ""), at(120, "", "")}, []message{at(200, "", ""), at(200, "", "")},
				[]message{at(150, "", "")}, []message{at(310, "", ""), at(340, "", ""), at(320, "", "")})
			t.write(topic, wire.Zstd, []message{at(400, "", long), at(410, "", long), at(420, "", long)})
			return topic
		})
	}
	for _, lookUp := range []struct {
		name string
		ms   int64
	}{
		{"zero", -epoch}, {"before-all", 0}, {"first-of-a-batch", 100}, {"inside-a-batch", 110}, {"between-two-in-a-batch", 115},
		{"of-a-late-arrival", 150}, {"shared-by-two", 200}, {"between-batches", 250}, {"out-of-order-in-a-batch", 320},
		{"inside-a-compressed-batch", 405}, {"last", 420}, {"after-all", 421},
	} {
		checks = append(checks, check{name: "time/" + lookUp.name, needs: writes, run: func(t *trial) { t.seeOffsetAt(skewed(t), lookUp.ms) }})
	}
	return append(checks,
		check{name: "time/empty-partition", needs: writes, run: func(t *trial) { t.see("offset", must(t.open(way{}).offset(t.ctx, t.plainTopic(), 1, epoch))) }},
		check{name: "time/in-an-open-transaction", needs: writes, run: func(t *trial) {
			topic := t.scripted(". a . a")
			t.seeOffsetAt(topic, 20)
			t.see("uncommitted", must(t.open(way{uncommitted: true}).offset(t.ctx, topic, 0, epoch+20)))
		}},
		check{name: "time/log-append", needs: writes, run: func(t *trial) {
			t.seeMessages("read appended", t.readAll(t.open(way{}), fixture(t, "log-append", func() string {
				topic := t.newTopic(1, "message.timestamp.type", "LogAppendTime")
				t.write(topic, wire.None, series(2, 4))
				t.write(topic, wire.LZ4, series(2, 200))
				return topic
			})))
		}},
	)
}
