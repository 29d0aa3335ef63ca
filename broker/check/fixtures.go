package check

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkaparity/kafkaparity/broker/jvm"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// epoch is the time, in milliseconds, from which the messages' are counted.
const epoch = 1_700_000_000_000

// at returns a message for partition 0, that many milliseconds after the epoch.
func at(ms int64, key, value string) message {
	return message{Partition: new(int32(0)), Timestamp: epoch + ms, Key: []byte(key), Value: []byte(value)}
}

// series returns count messages, 10 ms apart, whose values compress well.
func series(count, size int) []message {
	messages := make([]message, count)
	for i := range messages {
		messages[i] = at(10*int64(i), fmt.Sprint("k", i), strings.Repeat(fmt.Sprint(i, " "), size)[:size])
	}
	return messages
}

// noise returns bytes that do not compress, and are the same every time.
func noise(size int) []byte {
	b := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(b) // it never fails
	return b
}

// varied returns messages that differ in all the ways that a record can.
func varied() []message {
	messages := series(6, 300)
	messages[0].Key = nil
	messages[1].Value = nil
	messages[2].Key, messages[2].Value = []byte{}, []byte{}
	messages[3].Key, messages[3].Timestamp = []byte{0, 0xff, 0x80}, epoch-1000
	messages[4].Headers = []jvm.Header{{Key: "h", Value: []byte("1")}, {Key: "null"}, {Key: "", Value: []byte{}}, {Key: "h", Value: []byte("2")}, {Key: "clé", Value: []byte{0xc3}}}
	messages[5].Value = bytes.Repeat(noise(500), 4)
	return messages
}

// write has franz-go write each list of messages as one batch, to partition 0.
func (t *trial) write(topic string, codec wire.Compression, batches ...[]message) {
	producer := staged(openFranz(t.configFor(way{codec: codec}), kgo.ManualFlushing()))
	defer producer.Close()
	for _, batch := range batches {
		outcome := kgo.AbortingFirstErrPromise(producer.Client)
		for _, r := range franzRecords(topic, batch) {
			producer.Produce(t.ctx, r, outcome.Promise())
		}
		stage(producer.Flush(t.ctx))
		stage(outcome.Err())
	}
}

// plainTopic has three partitions, of which the first has two batches of varied messages.
func (t *trial) plainTopic() string {
	return fixture(t, "plain", func() string {
		topic := t.newTopic(3)
		t.write(topic, wire.None, varied()[:4], varied()[4:])
		return topic
	})
}

// scripted returns a topic of three partitions, the first written by a script. A letter
// is a message in that producer's transaction, and a capital a large one; "a+"
// commits and "a-" aborts; "." is a message outside any transaction.
// Each word takes one offset.
func (t *trial) scripted(script string) string {
	return fixture(t, script, func() string {
		topic, producers, open := t.newTopic(3), map[string]franzSession{}, map[string]bool{}
		for offset, word := range strings.Fields(script) {
			offset, name := int64(offset), strings.ToLower(word[:1])
			m := at(10*offset, word, fmt.Sprint(offset))
			if word == "." {
				staged(t.helper.produce(t.ctx, topic, []message{m}))
				continue
			}
			producer, known := producers[name]
			if !known {
				producer = t.transactional(topic + "-" + name)
				producers[name] = producer
			}
			if len(word) == 2 {
				stage(producer.EndTransaction(t.ctx, word[1] == '+'))
				delete(open, name)
				t.awaitMarker(topic, offset)
				continue
			}
			if !open[name] {
				stage(producer.BeginTransaction())
				open[name] = true
			}
			if word != name {
				m.Value = noise(400_000)
			}
			staged(producer.produce(t.ctx, topic, []message{m}))
		}
		return topic
	})
}

// transactional returns a producer whose open transaction lasts as long as the bench.
func (t *trial) transactional(id string) franzSession {
	producer := staged(openFranz(t.config, kgo.TransactionalID(id), kgo.TransactionTimeout(15*time.Minute)))
	t.atEnd(func(ctx context.Context) {
		_ = producer.EndTransaction(ctx, kgo.TryAbort) // or else it times out
		producer.Close()
	})
	return producer
}

// awaitMarker is needed because Kafka writes a marker after it has answered.
func (t *trial) awaitMarker(topic string, offset int64) {
	uncommitted := t.helper
	uncommitted.config.ReadUncommitted = true
	t.await("a transaction's marker", func(ctx context.Context) error {
		end, err := uncommitted.offset(ctx, topic, 0, client.Latest)
		if err == nil && end <= offset {
			err = fmt.Errorf("the log ends at %d", end)
		}
		return err
	})
}
