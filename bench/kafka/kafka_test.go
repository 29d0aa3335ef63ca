//go:build unix

package kafka

import (
	"bufio"
	"database/sql"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/bench/internal/turns"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/kql"
	"github.com/kafkaparity/kafkaparity/impl/kql/sqldriver"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// A shape is what a topic's records are like.
type shape struct {
	name                    string
	size, headers, perBatch int
}

var usual, large = shape{"200B", 200, 2, 64}, shape{"20kB", 20_000, 2, 8}

// records returns text that compresses about as JSON does, and the sum that a reader must find.
func (s shape) records(count int) (records []wire.Record, sum int64) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		var value []byte
		for len(value) < s.size {
			value = fmt.Appendf(value, `{"sku":"A-%d","customer":"Zoë %x","price":%.2f},`, random.IntN(9999), random.Uint32(), 100*random.Float64())
		}
		r := wire.Record{Offset: int64(i), Timestamp: 1_800_000_000_000 + int64(i), Key: fmt.Append(nil, "order-", i), Value: value[:s.size]}
		for h := range s.headers {
			r.Headers = append(r.Headers, wire.Header{Key: fmt.Append(nil, "header-", h), Value: fmt.Appendf(nil, "%016x", random.Uint64())})
		}
		records, sum = append(records, r), sum+ourSum(&r)
	}
	return records, sum
}

func ourSum(r *wire.Record) int64 {
	n := len(r.Key) + int(r.Value[len(r.Value)-1])
	for _, h := range r.Headers {
		n += len(h.Key) + len(h.Value)
	}
	return int64(n) + r.Timestamp%1000
}

func franzSum(r *kgo.Record) int64 {
	n := len(r.Key) + int(r.Value[len(r.Value)-1])
	for _, h := range r.Headers {
		n += len(h.Key) + len(h.Value)
	}
	return int64(n) + r.Timestamp.UnixMilli()%1000
}

// race times two readers of count records, each of which returns its sum.
func race(b *testing.B, count int, want int64, ours, franz func() int64) {
	b.Helper()
	checked := func(read func() int64) turns.Contender {
		return turns.InProcess(b, func() {
			if sum := read(); sum != want {
				b.Fatalf("got the sum %d, not %d", sum, want)
			}
		})
	}
	rates := turns.Take(b, 40*time.Millisecond, []string{"ours", "franz"}, []turns.Contender{checked(ours), checked(franz)})
	b.ReportMetric(rates.Of("ours")*float64(count)/1e6, "Mrec/s")
	b.ReportMetric(rates.Ratio("ours", "franz"), "x-franz-go")
	b.ReportMetric(testing.AllocsPerRun(2, func() { ours() })/float64(count), "allocs/record")
}

// BenchmarkBatchesChecksum is the ceiling on large records: their checksum alone, beside all that franz-go does.
func BenchmarkBatchesChecksum(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	batches, count, want := large.batches(b, wire.None)
	table := crc32.MakeTable(crc32.Castagnoli)
	checksum := crc32.Checksum(batches, table)
	race(b, count, want, func() int64 { return want + int64(crc32.Checksum(batches, table)^checksum) }, franzReader(batches))
}

// batches returns about 1 MB of records, how many they are, and their sum.
func (s shape) batches(tb testing.TB, codec wire.Compression) (batches []byte, count int, sum int64) {
	tb.Helper()
	records, sum := s.records(1 << 20 / (s.size + 26*s.headers + 20))
	for some := range slices.Chunk(records, s.perBatch) {
		header := wire.NewBatch(some)
		header.Compression = codec
		var err error
		batches, err = header.Append(batches, some)
		must(tb, err)
	}
	return batches, len(records), sum
}

func franzReader(batches []byte) func() int64 {
	decompressor := kgo.DefaultDecompressor()
	return func() (sum int64) {
		fetched, _ := kgo.ProcessFetchPartition(kgo.ProcessFetchPartitionOpts{}, &kmsg.FetchResponseTopicPartition{RecordBatches: batches}, decompressor, nil)
		for _, r := range fetched.Records {
			sum += franzSum(r)
		}
		return sum
	}
}

// BenchmarkBatches decodes one partition's share of a fetch, of about 1 MB, on one core.
func BenchmarkBatches(b *testing.B) {
	for _, s := range []shape{usual, {"tiny", 10, 0, 500}, {"unbatched", 200, 2, 1}, {"30-headers", 200, 30, 16}, large} {
		for codec := range wire.Zstd + 1 {
			b.Run(fmt.Sprint(s.name, "/", codec), func(b *testing.B) {
				defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
				batches, count, want := s.batches(b, codec)
				var reader wire.RecordReader
				race(b, count, want, func() (sum int64) {
					for reader.Reset(batches, 0, nil); reader.Next(); {
						sum += ourSum(reader.Record())
					}
					return sum
				}, franzReader(batches))
			})
		}
	}
}

const brokerRole = "KAFKAPARITY_BENCH_BROKER"

// TestMain makes this program a cluster, until its input ends, if it is asked to.
func TestMain(m *testing.M) {
	if os.Getenv(brokerRole) == "" {
		os.Exit(m.Run())
	}
	cluster := kfake.MustCluster(kfake.NumBrokers(3), kfake.SeedTopics(6, "orders", "zstd", "small"), kfake.SeedTopics(1000, "wide"))
	fmt.Println(strings.Join(cluster.ListenAddrs(), " "))
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func startBroker(tb testing.TB) []string {
	tb.Helper()
	process := exec.CommandContext(tb.Context(), os.Args[0])
	process.Env = append(os.Environ(), brokerRole+"=1")
	_, _ = process.StdinPipe()
	out, _ := process.StdoutPipe()
	must(tb, process.Start())
	tb.Cleanup(func() { _ = process.Wait() }) // the context has killed it
	line, err := bufio.NewReader(out).ReadString('\n')
	must(tb, err)
	return strings.Fields(line)
}

// BenchmarkTopic reads a whole topic with a new client, and counts the client's CPU alone.
func BenchmarkTopic(b *testing.B) {
	for _, t := range []struct {
		name              string
		partitions, count int
		codec             wire.Compression
	}{{"orders", 6, 300_000, wire.None}, {"zstd", 6, 300_000, wire.Zstd}, {"wide", 1000, 300_000, wire.None}, {"small", 6, 600, wire.None}} {
		b.Run(t.name, func(b *testing.B) {
			config := client.Config{Brokers: startBroker(b), Compression: t.codec}
			want := fill(b, config, t.name, t.partitions, t.count)
			for _, reader := range []struct {
				name string
				read func(testing.TB, client.Config, string) int64
			}{{"client", readWithClient}, {"sql", readWithSQL}} {
				b.Run(reader.name, func(b *testing.B) {
					race(b, t.count, want, func() int64 { return reader.read(b, config, t.name) }, func() int64 { return readWithFranz(b, config, t.name, t.count) })
				})
			}
		})
	}
}

func fill(tb testing.TB, config client.Config, topic string, partitions, count int) int64 {
	tb.Helper()
	c, err := client.New(config)
	must(tb, err)
	defer c.Close()
	records, sum := usual.records(count)
	for some := range slices.Chunk(records, usual.perBatch*partitions) {
		var messages []client.Message
		for i, r := range some {
			messages = append(messages, client.Message{Key: r.Key, Value: r.Value, Headers: r.Headers, Timestamp: time.UnixMilli(r.Timestamp), Partition: new(int32(i % partitions))})
		}
		_, err := c.Produce(tb.Context(), topic, messages...)
		must(tb, err)
	}
	return sum
}

// readWithClient reads one partition after another.
func readWithClient(tb testing.TB, config client.Config, name string) (sum int64) {
	tb.Helper()
	c, err := client.New(config)
	must(tb, err)
	defer c.Close()
	topic, err := c.Topic(tb.Context(), name)
	must(tb, err)
	var partitions []int32
	for _, p := range topic.Partitions {
		partitions = append(partitions, p.ID)
	}
	ends, err := c.Offsets(tb.Context(), name, partitions, client.Latest)
	must(tb, err)
	var ranges []client.Range
	for i, end := range ends {
		ranges = append(ranges, client.Range{Partition: partitions[i], End: end})
	}
	reader, err := c.Read(tb.Context(), name, ranges)
	must(tb, err)
	defer reader.Close()
	for _, cursor := range reader.Cursors() {
		for cursor.Next() {
			sum += ourSum(cursor.Record())
		}
		must(tb, cursor.Err())
	}
	return sum
}

// readWithSQL merges the partitions by time, as franz-go does not.
func readWithSQL(tb testing.TB, config client.Config, topic string) (sum int64) {
	tb.Helper()
	c, err := client.New(config)
	must(tb, err)
	defer c.Close()
	db := sqldriver.OpenDB(c)
	defer db.Close()
	rows, err := db.QueryContext(tb.Context(), "CONSUME ? FROM OLDEST LIMIT ALL", topic)
	must(tb, err)
	defer rows.Close()
	var (
		number     int64
		at         time.Time
		key, value sql.RawBytes
		headers    kql.Headers
	)
	for rows.Next() {
		if err := rows.Scan(&number, &number, &at, &key, &value, &headers, &number, &number); err != nil {
			tb.Fatal(err)
		}
		sum += ourSum(&wire.Record{Timestamp: at.UnixMilli(), Key: key, Value: value, Headers: headers})
	}
	must(tb, rows.Err())
	return sum
}

// readWithFranz is told the count, which spares it a look-up of the ends.
func readWithFranz(tb testing.TB, config client.Config, topic string, count int) (sum int64) {
	tb.Helper()
	franz, err := kgo.NewClient(kgo.SeedBrokers(config.Brokers...), kgo.ConsumeTopics(topic), kgo.FetchIsolationLevel(kgo.ReadCommitted()), kgo.DisableClientMetrics())
	must(tb, err)
	defer franz.Close()
	for count > 0 {
		fetches := franz.PollFetches(tb.Context())
		must(tb, fetches.Err())
		for r := range fetches.RecordsAll() {
			sum, count = sum+franzSum(r), count-1
		}
	}
	return sum
}
