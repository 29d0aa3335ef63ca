// Command avro reads two versions of a schema into one struct, works on several
// partitions at once, and reports failures record by record.
//
// Its event source mapping must have ReportBatchItemFailures among its
// FunctionResponseTypes. It may have a registry in SOURCE mode, or none.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
)

var (
	//go:embed order_v1.avsc
	orderV1 string
	//go:embed order_v2.avsc
	orderV2 string
)

type order struct {
	ID     int64     `avro:"id"`
	Placed time.Time `avro:"placed"`
	Coupon *string   `avro:"coupon"`
}

func handle(_ context.Context, m *consumer.Message[int64, order]) error {
	if m.Tombstone {
		fmt.Println("deleted", m.Key)
		return nil
	}
	coupon := "none"
	if m.Value.Coupon != nil {
		coupon = *m.Value.Coupon
	}
	fmt.Println("saved", m.Key, m.Value.ID, m.Value.Placed.Format(time.DateOnly), coupon)
	return nil
}

func main() {
	orders := consumer.Must(avro.Into[order](orderV2,
		avro.WithFraming(frame.Confluent),
		avro.WithWriterSchemas(map[string]string{"1": orderV1, "2": orderV2})))
	lambda.Start(consumer.Each(consumer.Primitive[int64], orders, handle, consumer.WithPartialResponses(), consumer.WithConcurrency(4)))
}
