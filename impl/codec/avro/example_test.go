package avro_test

import (
	"context"
	"fmt"
	"time"

	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
)

func ExampleInto() {
	const (
		first  = `{"type":"record","name":"Order","fields":[{"name":"day","type":{"type":"int","logicalType":"date"}}]}`
		second = `{"type":"record","name":"Order","fields":[{"name":"day","type":{"type":"int","logicalType":"date"}},
			{"name":"coupon","type":["null","string"],"default":null}]}`
	)
	type Order struct {
		Day    time.Time `avro:"day"`
		Coupon *string   `avro:"coupon"`
	}
	orders := consumer.Must(avro.Into[Order](second, avro.WithWriterSchemas(map[string]string{"1": first, "2": second})))
	handler := consumer.Each(consumer.Text, orders, func(_ context.Context, m *consumer.Message[string, Order]) error {
		fmt.Println(m.Value.Day.Format(time.DateOnly), m.Value.Coupon != nil)
		return nil
	})
	_, _ = handler.Invoke(context.Background(), []byte(`{"records":{"orders-0":[
		{"value":"Ag==","valueSchemaMetadata":{"dataFormat":"AVRO","schemaId":"1"}},
		{"value":"BAICQQ==","valueSchemaMetadata":{"dataFormat":"AVRO","schemaId":"2"}}]}}`))
	// Output:
	// 1970-01-02 false
	// 1970-01-03 true
}
