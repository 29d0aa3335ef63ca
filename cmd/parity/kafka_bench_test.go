package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkaparity/kafkaparity/internal/kafkatest"
)

// BenchmarkKafkaBesideKcat times both as whole processes, turn about, against kfake in this one.
// It needs kcat and GNU time.
func BenchmarkKafkaBesideKcat(b *testing.B) {
	for _, tool := range []string{"kcat", "time"} {
		if _, err := exec.LookPath(tool); err != nil {
			b.Skip(err)
		}
	}
	parity := filepath.Join(b.TempDir(), "parity")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", parity, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	c := kafkatest.Start(b)
	fillTopic(c, "small", 3, 100)
	fillTopic(c, "medium", 6, 100_000)
	fillTopic(c, "large", 6, 1_000_000)
	fillTopic(c, "wide", 1000, 100_000)
	brokers := strings.Join(c.ListenAddrs(), ",")

	const columns = `%p,%o,%T,%k,%s,%h,%K,%S\n` // with nothing escaped
	for _, test := range []struct {
		name, format, statement string
		rows                    int
		kcat                    []string
	}{
		{"small", "json", "CONSUME small", 100, []string{"-J", "-t", "small", "-o", "beginning"}},
		{"newest", "json", "CONSUME large LIMIT 120", 120, []string{"-J", "-t", "large", "-o", "-20"}},
		{"medium", "json", "CONSUME medium FROM OLDEST LIMIT ALL", 100_000, []string{"-J", "-t", "medium", "-o", "beginning"}},
		{"large", "json", "CONSUME large FROM OLDEST LIMIT ALL", 1_000_000, []string{"-J", "-t", "large", "-o", "beginning"}},
		{"large-backward", "json", "CONSUME large LIMIT ALL", 1_000_000, []string{"-J", "-t", "large", "-o", "beginning"}},
		{"large-csv", "csv", "CONSUME large FROM OLDEST LIMIT ALL", 1_000_000, []string{"-f", columns, "-t", "large", "-o", "beginning"}},
		{"large-table", "table", "CONSUME large FROM OLDEST LIMIT ALL", 1_000_000, []string{"-f", columns, "-t", "large", "-o", "beginning"}},
		{"wide", "json", "CONSUME wide FROM OLDEST LIMIT ALL", 100_000, []string{"-J", "-t", "wide", "-o", "beginning"}},
	} {
		b.Run(test.name, func(b *testing.B) {
			var ours, theirs usage
			for b.Loop() {
				ours.run(b, test.rows, parity, "kafka", "--brokers", brokers, "--format", test.format, test.statement)
				// kcat at its best: it stops at a count, not on a timer, and never pauses for a full queue.
				theirs.run(b, test.rows, append([]string{
					"kcat", "-C", "-q", "-b", brokers, "-c", strconv.Itoa(test.rows),
					"-X", "fetch.wait.max.ms=10", "-X", "queued.min.messages=10000000", "-X", "queued.max.messages.kbytes=2097151",
				}, test.kcat...)...)
			}
			b.ReportMetric(float64(ours.wall)/float64(b.N), "ns/op")
			b.ReportMetric(float64(theirs.wall)/float64(ours.wall), "x-kcat")
			b.ReportMetric(float64(theirs.cpu)/float64(ours.cpu), "x-kcat-cpu")
			b.ReportMetric(float64(ours.peakKiB)/1024, "peak-MiB")
		})
	}
}

func fillTopic(c *kafkatest.Cluster, topic string, partitions int32, rows int) {
	const order = `{"id":%d,"customer":"Zoë Müller","items":[{"sku":"A-1001","quantity":2,"price":19.99},{"sku":"B-2002","quantity":1,"price":5.25}],"address":"14 Long Street, Springfield","status":"NEW"}`
	c.Topic(topic, partitions)
	producer := c.NewFranz(kgo.ProducerBatchCompression(kgo.NoCompression()), kgo.ProducerBatchMaxBytes(16384), kgo.ProducerLinger(10*time.Millisecond))
	var records []*kgo.Record
	for i := range rows {
		r := kafkatest.At(int32(i)%partitions, 1785542400000+int64(i), fmt.Sprintf(order, i))
		r.Key, r.Headers = fmt.Appendf(nil, "order-%d", i), []kgo.RecordHeader{{Key: "source", Value: []byte("shop")}, {Key: "trace", Value: []byte("4bf92f3577b34da6")}}
		if records = append(records, r); len(records) == 10_000 || i == rows-1 {
			c.Write(producer, topic, records...)
			records = nil
		}
	}
}

type usage struct {
	wall, cpu time.Duration
	peakKiB   int
}

// run goes through GNU time, since a child's own peak memory starts from its parent's.
func (u *usage) run(b *testing.B, rows int, command ...string) {
	b.Helper()
	var lines lineCount
	var stderr strings.Builder
	process := exec.CommandContext(b.Context(), "time", append([]string{"-f", "%M"}, command...)...)
	process.Stdout, process.Stderr = &lines, &stderr
	start := time.Now()
	if err := process.Run(); err != nil || int(lines) < rows || int(lines) > rows+1 {
		b.Fatalf("%s printed %d lines for %d rows: %v\n%s", command[0], lines, rows, err, &stderr)
	}
	words := strings.Fields(stderr.String())
	peak, _ := strconv.Atoi(words[len(words)-1])
	u.wall, u.cpu, u.peakKiB = u.wall+time.Since(start), u.cpu+process.ProcessState.UserTime()+process.ProcessState.SystemTime(), max(u.peakKiB, peak)
}

type lineCount int

func (n *lineCount) Write(text []byte) (int, error) {
	*n += lineCount(bytes.Count(text, []byte("\n")))
	return len(text), nil
}
