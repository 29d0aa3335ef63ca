package check

import (
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkaparity/kafkaparity/broker/jvm"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// seeWritten has the client under trial write to an empty partition 0, and franz-go say what was stored.
func (t *trial) seeWritten(w way, topic string, messages []message) {
	places := must(t.open(w).produce(t.ctx, topic, messages))
	t.see("first and last places", []place{places[0], places[len(places)-1]})
	helper := t.helperFor(way{access: w.access})
	records := staged(helper.records(t.ctx, topic, 0, 0, staged(helper.offset(t.ctx, topic, 0, client.Latest))))
	t.seeMessages("stored", each(records, franzMessage))
	// franz-go stores a batch as it is when compression would not shrink it.
	t.see("compressed as asked", slices.ContainsFunc(records, func(r *kgo.Record) bool { return r.Attrs.CompressionType() == uint8(w.codec) }))
	t.see("idempotent", !slices.ContainsFunc(records, func(r *kgo.Record) bool { return r.ProducerID < 0 }))
}

func recordChecks() (checks []check) {
	one := func(change func(*message)) func() []message {
		return func() []message {
			m := at(0, "k", "v")
			change(&m)
			return []message{m}
		}
	}
	for _, shape := range []struct {
		name     string
		messages func() []message
	}{
		{"null-and-empty", varied},
		{"large-message", one(func(m *message) { m.Value = noise(900_000) })},
		{"many-headers", one(func(m *message) { m.Headers = slices.Repeat([]jvm.Header{{Key: "h"}}, 130) })},
		{"many-messages", func() []message { return series(3000, 8) }},
		{"more-than-a-batch-holds", func() []message { return series(40, 40_000) }},
		{"distant-timestamps", func() []message { return []message{at(0, "a", ""), at(1-epoch, "b", ""), at(1<<33, "c", "")} }},
	} {
		checks = append(checks, check{name: "write/" + shape.name, needs: writes, run: func(t *trial) {
			t.seeWritten(way{}, t.newTopic(1), shape.messages())
		}}, check{name: "read/" + shape.name, needs: writes, run: func(t *trial) {
			t.seeMessages("read", t.readAll(t.open(way{}), fixture(t, shape.name, func() string {
				topic := t.newTopic(1)
				messages := shape.messages()
				t.write(topic, wire.None, slices.Collect(slices.Chunk(messages, 1+len(messages)/8))...)
				return topic
			})))
		}})
	}
	readRange := func(start, end int64) func(*trial) {
		return func(t *trial) { t.seeMessages("read", must(t.open(way{}).read(t.ctx, t.plainTopic(), 0, start, end))) }
	}
	return append(checks,
		check{name: "write/keys-go-where-java-puts-them", needs: writes, run: func(t *trial) {
			messages := series(40, 1)
			for i := range messages {
				messages[i].Partition, messages[i].Key = nil, noise(i)
			}
			t.see("partitions", fmt.Sprint(each(must(t.open(way{}).produce(t.ctx, t.newTopic(5), messages)), func(p place) int32 { return p.Partition })))
		}},
		check{name: "write/too-large", needs: writes, run: func(t *trial) {
			c, topic := t.open(way{}), t.newTopic(1, "max.message.bytes", "1000")
			t.seeCause("too large", errorOf(c.produce(t.ctx, topic, series(1, 2000))))
			t.see("the next goes to", must(c.produce(t.ctx, topic, series(1, 10))))
		}},
		check{name: "write/no-key-in-a-compacted-topic", needs: writes, run: func(t *trial) {
			t.seeCause("no key", errorOf(t.open(way{}).produce(t.ctx, t.newTopic(1, "cleanup.policy", "compact"), varied()[:1])))
		}},
		check{name: "read/from-inside-a-batch", needs: writes, run: readRange(2, 6)},
		check{name: "read/up-to-inside-a-batch", needs: writes, run: readRange(0, 3)},
		check{name: "read/past-the-end", needs: writes, run: func(t *trial) {
			t.seeCause("past the end", errorOf(t.open(way{}).read(t.ctx, t.plainTopic(), 0, 100, 101)))
		}},
	)
}

func codecChecks() (checks []check) {
	// These span several of snappy's and LZ4's blocks.
	messages := func() []message { return append(varied(), series(4, 40_000)...) }
	for _, codec := range []wire.Compression{wire.None, wire.Gzip, wire.Snappy, wire.LZ4, wire.Zstd} {
		read := func(row string, needs need, write func(*trial) string) check {
			name := fmt.Sprintf("codecs/%v-%s", codec, row)
			return check{name: name, needs: writes | needs, run: func(t *trial) {
				t.seeMessages("read", t.readAll(t.open(way{}), fixture(t, name, func() string { return write(t) })))
			}}
		}
		checks = append(checks,
			check{name: fmt.Sprintf("codecs/%v-written", codec), needs: writes, run: func(t *trial) {
				t.seeWritten(way{codec: codec}, t.newTopic(1), messages())
			}},
			read("from-franz-go", 0, func(t *trial) string {
				topic := t.newTopic(1)
				t.write(topic, codec, messages())
				return topic
			}),
			read("from-java", apache, func(t *trial) string {
				topic := t.newTopic(1)
				staged(t.openAs(java, way{codec: codec}).produce(t.ctx, topic, messages()))
				return topic
			}))
		if codec != wire.None {
			checks = append(checks, read("from-the-broker", apache, func(t *trial) string {
				topic := t.newTopic(1, "compression.type", codec.String())
				t.write(topic, wire.None, messages())
				return topic
			}))
		}
	}
	return checks
}
