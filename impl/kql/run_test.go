package kql_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/impl/kql"
	"github.com/kafkaparity/kafkaparity/internal/kafkatest"
)

func start(ctx context.Context, c *kafkatest.Cluster, text string, args ...any) (*kql.Rows, error) {
	statement, err := kql.Parse(text, args...)
	if err != nil {
		return nil, err
	}
	return kql.Run(ctx, c.Client, statement)
}

func run(t *testing.T, c *kafkatest.Cluster, text string, args ...any) *kql.Rows {
	t.Helper()
	rows, err := start(t.Context(), c, text, args...)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	t.Cleanup(rows.Close)
	return rows
}

// expect wants the column names, the rows and the notes, a line each, and checks the cells' types.
func expect(t *testing.T, c *kafkatest.Cluster, text string, want ...string) {
	t.Helper()
	rows := run(t, c, text)
	var names []string
	for _, column := range rows.Columns() {
		names = append(names, column.Name)
	}
	got := []string{strings.Join(names, " ")}
	for rows.Next() {
		var line []byte
		for i, cell := range rows.Row() {
			if column := rows.Columns()[i]; cell.Type != column.Type && (cell.Type != kql.Null || !column.Nullable) {
				t.Errorf("%s: %+v has a %v", text, column, cell.Type)
			}
			line = append(cell.AppendJSON(line), ' ')
		}
		got = append(got, strings.TrimSpace(string(line)))
	}
	if got = append(got, rows.Notes()...); rows.Err() != nil || !slices.Equal(got, want) {
		t.Errorf("%s: %v\n%s\nwant\n%s", text, rows.Err(), strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

const (
	consumeColumns  = "partition offset timestamp key value headers key_size value_size"
	topicColumns    = "partition leader replicas in_sync_replicas earliest_offset latest_offset messages"
	countedInOffset = " is in offsets, which include transaction markers, aborted records and what compaction removed"
)

func TestConsumeLosesNoBytes(t *testing.T) {
	c := kafkatest.Start(t)
	binary, empty, tombstone := kafkatest.At(0, 1785542400007, "\xff\x00"), kafkatest.At(0, 1, ""), kafkatest.At(0, -1, "")
	binary.Key, empty.Key, tombstone.Value = []byte("\uFEFFé\x1b\u009b"), []byte{}, nil
	binary.Headers = []kgo.RecordHeader{{Key: "a", Value: []byte("1")}, {Key: "a", Value: []byte{0x80}}, {Key: "\xfe"}, {Key: "", Value: []byte{}}}
	c.Topic("t", 1, binary, empty, tombstone)
	expect(t, c, "SELECT * FROM t", consumeColumns,
		`0 0 "2026-08-01T00:00:00.007Z" "`+"\uFEFF"+`é\u001b\u009b" {"base64":"/wA="} `+
			`[{"key":"a","value":"1"},{"key":"a","value":{"base64":"gA=="}},{"key":{"base64":"/g=="},"value":null},{"key":"","value":""}] 8 2`,
		`0 1 "1970-01-01T00:00:00.001Z" "" "" [] 0 0`,
		`0 2 null null null [] null null`)
}

func TestProduceGoesWhereJavaWouldPutIt(t *testing.T) {
	c := kafkatest.Start(t)
	c.Topic("t", 7)
	java := kgo.StickyKeyPartitioner(nil).ForTopic("t")
	counts := map[int]int{}
	for _, key := range []string{"", "a", "order-1", "order-2", "\xff\xfe\xfd", "é"} {
		partition := java.Partition(&kgo.Record{Key: []byte(key)}, 7)
		expect(t, c, fmt.Sprintf("PRODUCE INTO t KEY %q VALUE v", key), "topic partition offset", fmt.Sprintf(`"t" %d %d`, partition, counts[partition]))
		counts[partition]++
	}
	run(t, c, `PRODUCE INTO t KEY "" VALUE NULL HEADER h ? HEADER h NULL PARTITION 6`, []byte{0xff})
	consumer := c.NewFranz(kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{"t": {6: kgo.NewOffset().At(int64(counts[6]))}}))
	r := consumer.PollRecords(t.Context(), 1).Records()[0]
	if r.Key == nil || r.Value != nil || len(r.Headers) != 2 || string(r.Headers[0].Value) != "\xff" || r.Headers[1].Value != nil {
		t.Errorf("franz-go read %+v", r)
	}
}

func TestShowAndDescribe(t *testing.T) {
	c := kafkatest.Start(t)
	c.Topic("orders", 2, kafkatest.At(0, 1, "a"), kafkatest.At(0, 2, "b"), kafkatest.At(1, 3, "c"))
	c.Topic("empty", 1)
	c.Must(c.DeleteRecords("orders", 0, 1))
	producer := c.NewFranz(kgo.TransactionalID("p"))
	c.Must(producer.BeginTransaction())
	c.Write(producer, "orders", kafkatest.At(0, 4, "committed"))
	c.Must(producer.EndTransaction(t.Context(), kgo.TryCommit))
	c.Must(producer.BeginTransaction())
	c.Write(producer, "orders", kafkatest.At(0, 5, "open"))
	admin := kadm.NewClient(c.Franz)
	var offsets kadm.Offsets
	offsets.AddOffset("orders", 0, 2, -1)
	c.Must(admin.CommitAllOffsets(t.Context(), "g", offsets))
	known, err := admin.Metadata(t.Context(), "orders")
	c.Must(err)

	expect(t, c, "SHOW TOPICS", "topic partitions replication_factor internal", `"empty" 1 3 false`, `"orders" 2 3 false`)
	brokers := []string{"node_id host port rack controller"}
	for _, b := range known.Brokers {
		brokers = append(brokers, fmt.Sprintf("%d %q %d %q %t", b.NodeID, b.Host, b.Port, *b.Rack, b.NodeID == known.Controller))
	}
	expect(t, c, "SHOW BROKERS", brokers...)
	expect(t, c, "SHOW GROUPS", "group state protocol_type", `"g" "Empty" ""`)
	expect(t, c, "SHOW CLUSTER", "property value", `"cluster_id" "test-cluster"`, fmt.Sprintf(`"controller" "%d"`, known.Controller), `"brokers" "3"`, `"topics" "2"`, `"partitions" "3"`)
	placed := func(id int32) string {
		p := known.Topics["orders"].Partitions[id]
		return fmt.Sprintf("%d %d [%d,%d,%d] [%[3]d,%d,%d] ", id, p.Leader, p.Replicas[0], p.Replicas[1], p.Replicas[2])
	}
	// Two rows, a marker, and a transaction that is open: lag counts all, and "messages" stops at the last.
	expect(t, c, "DESCRIBE TOPIC orders", topicColumns, placed(0)+"1 4 3", placed(1)+"0 1 1", "messages"+countedInOffset)
	expect(t, c, "DESCRIBE GROUP g", "topic partition committed_offset end_offset lag", `"orders" 0 2 5 3`, `"orders" 1 null 1 null`, "lag"+countedInOffset)
	expect(t, c, "CONSUME empty", consumeColumns)
}

func TestDescribeShowsAPartitionWithNoLeader(t *testing.T) {
	c := kafkatest.Start(t)
	c.Topic("t", 1)
	reply, err := kmsg.NewPtrMetadataRequest().RequestWith(t.Context(), c.Franz)
	c.Must(err)
	reply.Topics[0].Partitions[0] = kmsg.MetadataResponseTopicPartition{ErrorCode: kerr.LeaderNotAvailable.Code, Leader: -1, Replicas: []int32{2}}
	c.ControlKey(int16(kmsg.Metadata), func(request kmsg.Request) (kmsg.Response, error, bool) {
		c.KeepControl()
		copied := *reply
		copied.Version = request.GetVersion()
		return &copied, nil, true
	})
	expect(t, c, "DESCRIBE TOPIC t", topicColumns, "0 null [2] [] null null null", "messages"+countedInOffset)
}

func TestUnknownNamesHaveTheirPosition(t *testing.T) {
	c := kafkatest.Start(t)
	c.Topic("t", 2)
	for text, want := range map[string]string{
		"CONSUME nope":                       `column 9: there is no topic "nope"`,
		"DESCRIBE TOPIC nope":                `column 16: there is no topic "nope"`,
		"PRODUCE INTO nope VALUE v":          `column 14: there is no topic "nope"`,
		`CONSUME "no such"`:                  `column 9: there is no topic "no such"`,
		"DESCRIBE GROUP nope":                `column 16: there is no group "nope"`,
		"CONSUME t PARTITION (0,2)":          `column 24: topic "t" has no partition 2; its last is 1`,
		"CONSUME t FROM ANCHOR (0:0,2:0)":    `column 28: topic "t" has no partition 2`,
		"CONSUME t FROM TAIL (9:0)":          `column 22: topic "t" has no partition 9`,
		"PRODUCE INTO t VALUE v PARTITION 2": `column 34: topic "t" has no partition 2`,
	} {
		_, err := start(t.Context(), c, text)
		if _, ok := errors.AsType[*kql.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestAnchorsOutsideTheLog(t *testing.T) {
	c := kafkatest.Start(t)
	c.Topic("t", 2, kafkatest.At(0, 1, "a"), kafkatest.At(0, 2, "b"), kafkatest.At(0, 3, "c"), kafkatest.At(1, 4, "d"))
	c.Must(c.DeleteRecords("t", 0, 2))
	expect(t, c, "CONSUME t FROM ANCHOR (0:0,1:5)", consumeColumns, `0 2 "1970-01-01T00:00:00.003Z" null "c" [] null 1`, "partition 0 no longer has offsets 0 to 1")
	for _, test := range []struct{ why, from, values, next string }{
		{"an anchor past the end stays where it is", "ANCHOR (0:2,1:5)", "c", "ANCHOR (0:3,1:5)"},
		{"a partition added since the last page is read", "ANCHOR (0:3)", "d", "ANCHOR (0:3,1:1)"},
		{"but is not older than a tail", "TAIL (0:99)", "c", ""},
		{"a tail among deleted rows", "TAIL (0:1,1:0)", "", ""},
		{"nothing is that late", "TIME 5", "", ""},
	} {
		page, next := read(t, c, "CONSUME t FROM %s", test.from)
		values := ""
		for _, m := range page {
			values += m.value
		}
		if next = strings.TrimSuffix(strings.TrimPrefix(next, `CONSUME "t" FROM `), " LIMIT 100"); values != test.values || next != test.next {
			t.Errorf("%s: got %q and %q, want %q and %q", test.why, values, next, test.values, test.next)
		}
	}
}

func TestAReadThatFailsSaysWhereToGoOn(t *testing.T) {
	c := kafkatest.Start(t)
	c.Topic("t", 1)
	const total = 12
	producer := c.NewFranz(kgo.ProducerBatchCompression(kgo.NoCompression()))
	for range total {
		c.Write(producer, "t", kafkatest.At(0, 1, strings.Repeat("x", 900_000)))
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	rows, err := start(ctx, c, "CONSUME t FROM OLDEST")
	c.Must(err)
	seen := 0
	for ; rows.Next(); seen++ {
		cancel()
	}
	if !errors.Is(rows.Err(), context.Canceled) {
		t.Fatalf("after %d rows: %v", seen, rows.Err())
	}
	if rest, _ := read(t, c, "%s", rows.NextPage()); len(rest) != total-seen || rest[0].offset != int64(seen) {
		t.Errorf("%d rows, then %d from %s", seen, len(rest), rows.NextPage())
	}
}

func TestRowsAreNotAllocated(t *testing.T) {
	c := kafkatest.Start(t)
	records := make([]*kgo.Record, 4000)
	for i := range records {
		records[i] = kafkatest.At(int32(i%2), int64(1+i), "v")
		records[i].Headers = []kgo.RecordHeader{{Key: "h", Value: []byte("v")}}
	}
	c.Topic("t", 2, records...)
	for _, from := range []string{"OLDEST", "NEWEST"} {
		rows := run(t, c, "CONSUME t LIMIT ALL FROM "+from)
		if each := testing.AllocsPerRun(len(records)-1, func() { rows.Next() }); each > 0 || rows.Row() == nil {
			t.Errorf("%s: %v allocations a row, and the last is %v", from, each, rows.Row())
		}
	}
}
