package consumer

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	hamba "github.com/hamba/avro/v2"
	"google.golang.org/protobuf/proto"

	"github.com/kafkaparity/kafkaparity/bench/consumer/shop"
)

//go:embed shop/order.avsc
var orderSchema string

type order struct {
	ID       int64   `json:"id" avro:"id"`
	Customer string  `json:"customer" avro:"customer"`
	Email    *string `json:"email" avro:"email"`
	Paid     bool    `json:"paid" avro:"paid"`
	Lines    []line  `json:"lines" avro:"lines"`
	Note     string  `json:"note" avro:"note"`
}

type line struct {
	SKU      string  `json:"sku" avro:"sku"`
	Quantity int32   `json:"quantity" avro:"quantity"`
	Price    float64 `json:"price" avro:"price"`
}

var formats = []string{"json", "avro", "protobuf"}

// A workload is one event.
type workload struct {
	format string
	// Each payload has that many lines, and a note that brings it up to size bytes.
	records, lines, size int
	twist                twist
}

// A twist makes a workload unlike the usual one.
type twist string

const (
	usual          twist = ""
	nonASCII       twist = "/non-ascii"
	manyHeaders    twist = "/20-headers"
	manyPartitions twist = "/1000-partitions"
)

func (w workload) String() string {
	return fmt.Sprintf("%s/lines=%d/%dx%dB%s", w.format, w.lines, w.records, w.size, w.twist)
}

// build returns the event, and the sum that a reader must find in it: of each
// order's id and count of lines, and the lengths of its key and header values.
func (w workload) build(tb testing.TB) (event []byte, sum int64) {
	tb.Helper()
	type record struct {
		Topic         string                              `json:"topic"`
		Partition     int                                 `json:"partition"`
		Offset        int                                 `json:"offset"`
		Timestamp     int64                               `json:"timestamp"`
		TimestampType string                              `json:"timestampType"`
		Key           []byte                              `json:"key"`
		Value         []byte                              `json:"value"`
		Headers       []map[string]events.JSONNumberBytes `json:"headers"`
		Metadata      map[string]string                   `json:"valueSchemaMetadata,omitempty"`
	}
	partitions, words := 4, "leave it by the door; "
	switch w.twist {
	case manyPartitions:
		partitions = 1000
	case nonASCII:
		words = "оставьте у двери; 玄関に置いて 📦 "
	default:
	}
	random, byPartition := rand.New(rand.NewPCG(1, 2)), map[string][]record{}
	for i := range w.records {
		o := w.order(random)
		o.Note = strings.ToValidUTF8(strings.Repeat(words, w.size)[:max(w.size-len(w.encode(tb, o)), 0)], "")
		trace := fmt.Appendf(nil, "%016x", random.Uint64())
		r := record{
			"orders", i % partitions, 1_000_000 + i, 1_760_000_000_000 + int64(i), "CREATE_TIME", []byte(o.Customer), w.encode(tb, o),
			[]map[string]events.JSONNumberBytes{{"trace": trace}, {"source": []byte("web")}}, nil,
		}
		for w.twist == manyHeaders && len(r.Headers) < 20 {
			r.Headers, sum = append(r.Headers, map[string]events.JSONNumberBytes{fmt.Sprint("x-tag-", len(r.Headers)): trace}), sum+int64(len(trace))
		}
		if w.format == "protobuf" {
			r.Metadata = map[string]string{"dataFormat": "PROTOBUF"} // the reference throws without it
		}
		name := fmt.Sprint("orders-", r.Partition)
		byPartition[name] = append(byPartition[name], r)
		sum += o.ID + int64(len(o.Lines)+len(r.Key)+len(trace)+len("web"))
	}
	event, err := json.Marshal(map[string]any{
		"eventSource": "aws:kafka", "eventSourceArn": "arn:aws:kafka:us-east-1:123456789012:cluster/shop/1",
		"bootstrapServers": "b-1.shop.example:9092,b-2.shop.example:9092", "records": byPartition,
	})
	if err != nil {
		tb.Fatal(err)
	}
	return event, sum
}

func (w workload) order(random *rand.Rand) *order {
	o := &order{ID: 1 + random.Int64N(1e9), Customer: fmt.Sprintf("customer-%05d", random.IntN(1e5)), Paid: random.IntN(2) == 0, Lines: []line{}}
	if random.IntN(4) > 0 {
		o.Email = new(fmt.Sprintf("c%05d@example.com", random.IntN(1e5)))
	}
	for range w.lines {
		o.Lines = append(o.Lines, line{fmt.Sprintf("SKU-%04d", random.IntN(1e4)), 1 + random.Int32N(9), float64(1+random.IntN(9999)) / 100})
	}
	return o
}

var hambaSchema = hamba.MustParse(orderSchema)

func (w workload) encode(tb testing.TB, o *order) (payload []byte) {
	tb.Helper()
	var err error
	switch w.format {
	case "json":
		payload, err = json.Marshal(o)
	case "avro":
		payload, err = hamba.Marshal(hambaSchema, o)
	default:
		message := &shop.Order{Id: o.ID, Customer: o.Customer, Email: o.Email, Paid: o.Paid, Note: o.Note}
		for _, l := range o.Lines {
			message.Lines = append(message.Lines, &shop.Line{Sku: l.SKU, Quantity: l.Quantity, Price: l.Price})
		}
		payload, err = proto.Marshal(message)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return payload
}
