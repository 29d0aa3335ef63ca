package consumer_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kafkaparity/kafkaparity/impl/codec/json"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

func ExampleNewHandler() {
	handle := func(ctx context.Context, event *consumer.Event) (int, error) {
		for _, record := range event.Records {
			order, err := record.Value(ctx)
			if err != nil {
				return 0, err
			}
			fmt.Println(record.Offset, order.Get("id"))
		}
		return len(event.Records), nil
	}
	lambda.Start(consumer.NewHandler(handle, consumer.Config{Value: consumer.Field{Codec: json.New()}}))
}

func ExampleParser() {
	needsID := func(_ context.Context, order value.Value) (value.Value, error) {
		if _, ok := order.Get("id").Int64(); !ok {
			return order, consumer.Issues{{Message: "not an integer", Path: []value.Value{value.String("id")}}}
		}
		return order, nil
	}
	ctx := context.Background()
	event, err := consumer.New(consumer.Config{Value: consumer.Field{Codec: json.New(), Parser: needsID}}).Parse(ctx, []byte(`{"records":{"orders-0":[
		{"topic":"orders","partition":0,"offset":7,"value":"eyJpZCI6MX0="},
		{"topic":"orders","partition":0,"offset":8,"value":"e30="}]}}`))
	if err != nil {
		panic(err)
	}
	for _, record := range event.Records {
		order, err := record.Value(ctx)
		if refused, ok := errors.AsType[*consumer.KafkaConsumerParserError](err); ok {
			fmt.Println(refused, refused.Issues)
		} else {
			fmt.Println(order)
		}
	}
	// Output:
	// {"id":1}
	// Schema validation failed (topic "orders", partition 0, offset 8) ["id"]: not an integer
}
