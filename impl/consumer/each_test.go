package consumer_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kafkaparity/kafkaparity/impl/codec/json"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

type textMessage = consumer.Message[string, string]

// partitioned returns an event with a partition for each argument, and a record for each word of it.
func partitioned(partitions ...string) []byte {
	for p, words := range partitions {
		records := strings.Fields(words)
		for offset, word := range records {
			records[offset] = fmt.Sprintf(`{"topic":"my-topic","partition":%d,"offset":%d,"headers":[{%q:[%d]}],%s}`, p, offset, word, word[0], valueOf(word))
		}
		partitions[p] = fmt.Sprintf(`"my-topic-%d":[%s]`, p, strings.Join(records, ","))
	}
	return []byte(`{"records":{` + strings.Join(partitions, ",") + `}}`)
}

// failed returns the partial response for those pairs of partition and offset.
func failed(pairs ...int) string {
	var items []string
	for i := 0; i < len(pairs); i += 2 {
		items = append(items, fmt.Sprintf(`{"itemIdentifier":{"partition":"my-topic-%d","offset":%d}}`, pairs[i], pairs[i+1]))
	}
	return `{"batchItemFailures":[` + strings.Join(items, ",") + "]}"
}

var errRefused = errors.New("refused")

// A script handles a record by doing what its value says, and notes which it has done.
type script struct {
	mu   sync.Mutex
	done []string
}

func (s *script) handle(ctx context.Context, m *textMessage) error {
	switch *m.Value {
	case "fail":
		return errRefused
	case "panic":
		panic("oh no")
	case "exit":
		runtime.Goexit()
	case "wait":
		<-ctx.Done()
		return ctx.Err()
	case "slow":
		time.Sleep(4 * time.Second)
	case "deaf":
		time.Sleep(15 * time.Second)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done = append(s.done, *m.Value)
	return nil
}

func (s *script) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Join(s.done, " ")
}

func captureLog(t *testing.T) *bytes.Buffer {
	t.Helper()
	logged, before := new(bytes.Buffer), slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(logged, nil)))
	t.Cleanup(func() { slog.SetDefault(before) })
	return logged
}

// invoke allows ten seconds, and fails the test if they are all taken.
func invoke(t *testing.T, p *consumer.Processor, event []byte) (string, error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	response, err := p.Invoke(ctx, event)
	if ctx.Err() != nil {
		t.Error("the answer came too late")
	}
	return string(response), err
}

func TestAFailureStopsItsPartitionAndIsNeverLost(t *testing.T) {
	for _, row := range []struct{ first, done, partial, errorType string }{
		{"a b c", "a b c x y", failed(), ""},
		{"a fail c", "a x y", failed(0, 1, 0, 2), "errorString"},
		{"a panic c", "a x y", failed(0, 1, 0, 2), "PanicError"},
		{"a exit c", "a", failed(0, 1, 0, 2, 1, 0, 1, 1), "PanicError"},
		{"a wait c", "a", failed(0, 1, 0, 2, 1, 0, 1, 1), "DeadlineError"},
		{"a deaf c", "a", failed(0, 1, 0, 2, 1, 0, 1, 1), "DeadlineError"},
		{"slow slow slow", "slow slow", failed(0, 2, 1, 0, 1, 1), "DeadlineError"},
	} {
		t.Run(row.first, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				logged, plain, partial := captureLog(t), new(script), new(script)
				response, err := invoke(t, consumer.Each(consumer.Text, consumer.Text, plain.handle), partitioned(row.first, "x y", ""))
				if (err == nil) != (row.errorType == "") || err == nil && response != "null" || err != nil && reflect.TypeOf(err).Elem().Name() != row.errorType || plain.String() != row.done {
					t.Errorf("by default: got %s, %#v after %q", response, err, plain)
				}
				logged.Reset()
				response, err = invoke(t, consumer.Each(consumer.Text, consumer.Text, partial.handle, consumer.WithPartialResponses()), partitioned(row.first, "x y", ""))
				if err != nil || response != row.partial || partial.String() != row.done {
					t.Errorf("partial: got %s, %v after %q", response, err, partial)
				}
				if strings.Contains(logged.String(), "topic=my-topic partition=0 offset=") != (row.errorType != "") {
					t.Errorf("logged %q", logged)
				}
				time.Sleep(time.Minute) // for calls that were left running
			})
		})
	}
}

func TestACallThatOutstaysCannotOvertakeItsRetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		captureLog(t)
		s := new(script)
		p := consumer.Each(consumer.Text, consumer.Text, s.handle)
		if _, err := invoke(t, p, partitioned("deaf stale")); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		if _, err := invoke(t, p, partitioned("retry")); err != nil || s.String() != "deaf retry" {
			t.Errorf("got %v after %q", err, s)
		}
	})
}

func TestPartitionsRunAtOnceAndEachInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var next [6]atomic.Int64
		started := time.Now()
		_, err := invoke(t, consumer.Each(consumer.Text, consumer.Text, func(_ context.Context, m *textMessage) error {
			time.Sleep(time.Second)
			if next[m.Partition].Add(1)-1 != m.Offset {
				t.Errorf("%s came out of turn", m.Position)
			}
			return nil
		}, consumer.WithConcurrency(3)), partitioned("a b", "a b", "a b", "a b", "a b", "a b"))
		if took := time.Since(started); err != nil || took != 4*time.Second {
			t.Errorf("twelve records, three at a time: got %v after %s", err, took)
		}
	})
}

func TestErrorHandler(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		captureLog(t)
		var kept []*consumer.Record
		p := consumer.Each(consumer.Text, consumer.Text, new(script).handle, consumer.WithPartialResponses(),
			consumer.WithErrorHandler(func(_ context.Context, r *consumer.Record, err error) error {
				kept = append(kept, r)
				switch r.Partition {
				case 1:
					return err
				case 2:
					panic("here too")
				}
				return nil
			}))
		if response, err := invoke(t, p, partitioned("fail panic a", "fail b", "fail", "wait")); err != nil || response != failed(1, 0, 1, 1, 2, 0, 3, 0) || len(kept) != 4 {
			t.Errorf("got %s, %v, with %d errors handled", response, err, len(kept))
		}
		for _, event := range [][]byte{partitioned("fail"), partitioned("other"), partitioned("more")} {
			if response, err := invoke(t, p, event); err != nil || response != failed() {
				t.Errorf("got %s, %v", response, err)
			}
		}
		if v, err := kept[4].Value(t.Context()); err != nil || v.String() != `"fail"` {
			t.Errorf("a record that was kept now reads %v, %v", v, err)
		}
	})
}

func TestMessagesOutliveTheirInvocation(t *testing.T) {
	var kept []*textMessage
	p := consumer.Each(consumer.Text, consumer.Text, func(_ context.Context, m *textMessage) error {
		kept = append(kept, m)
		return nil
	})
	for _, name := range []string{"a", "b", "c", "d", "e", "f"} {
		event := eventWith(fmt.Sprintf(`"key":"aw==","headers":[{%q:[%d]}],"keySchemaMetadata":{"schemaId":%[1]q},%[3]s`, name, name[0], valueOf(name)))
		if _, err := p.Invoke(t.Context(), event); err != nil {
			t.Fatal(err)
		}
		clear(event)
	}
	for i, m := range kept {
		got := m.Topic + m.Key + *m.Value + m.Headers[0].Name + m.Headers[0].Text() + m.KeySchemaMetadata.SchemaID
		if want := "ordersk" + strings.Repeat(string(rune('a'+i)), 4); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEachReportsWhatItCannotRead(t *testing.T) {
	captureLog(t)
	p := consumer.Each(consumer.Text, json.Into[any](), func(context.Context, *consumer.Message[string, any]) error { return nil },
		consumer.WithLimits(limit.Limits{Depth: 1}))
	for event, want := range map[string]string{`{"Records":[]}`: "KafkaConsumerError", string(partitioned("[[]]")): "KafkaConsumerDeserializationError"} {
		if _, err := p.Invoke(t.Context(), []byte(event)); err == nil || reflect.TypeOf(err).Elem().Name() != want {
			t.Errorf("got %#v, want a %s", err, want)
		}
	}
}
