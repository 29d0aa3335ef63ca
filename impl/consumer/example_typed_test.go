package consumer_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kafkaparity/kafkaparity/impl/codec/json"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
)

type Order struct {
	ID int64 `json:"id"`
}

// The values are {"id":1}, text that is not JSON, and a tombstone.
var orders = []byte(`{"records":{"orders-0":[
	{"topic":"orders","partition":0,"offset":7,"key":"YQ==","value":"eyJpZCI6MX0="},
	{"topic":"orders","partition":0,"offset":8,"key":"Yg==","value":"b29wcw=="},
	{"topic":"orders","partition":0,"offset":9,"key":"YQ=="}]}}`)

func printOrder(_ context.Context, m *consumer.Message[string, Order]) error {
	if m.Tombstone {
		fmt.Println("delete", m.Key)
	} else {
		fmt.Println("save", m.Key, m.Value.ID)
	}
	return nil
}

func ExampleEach() {
	lambda.Start(consumer.Each(consumer.Text, json.Into[Order](), func(_ context.Context, m *consumer.Message[string, Order]) error {
		if !m.Tombstone {
			fmt.Println(m.Key, m.Value.ID)
		}
		return nil
	}))
}

// A test calls Invoke, as Lambda does.
func ExampleProcessor_Invoke() {
	_, err := consumer.Each(consumer.Text, json.Into[Order](), printOrder).Invoke(context.Background(), orders)
	fmt.Println(err)
	// Output:
	// save a 1
	// Failed to deserialize JSON message: SyntaxError: invalid JSON at byte 0: expected a value (topic "orders", partition 0, offset 8)
}

func ExampleWithPartialResponses() {
	handler := consumer.Each(consumer.Text, json.Into[Order](), printOrder, consumer.WithPartialResponses(), consumer.WithConcurrency(4))
	response, err := handler.Invoke(context.Background(), orders)
	fmt.Println(string(response), err)
	// Output:
	// save a 1
	// {"batchItemFailures":[{"itemIdentifier":{"partition":"orders-0","offset":8}},{"itemIdentifier":{"partition":"orders-0","offset":9}}]} <nil>
}

func ExampleWithErrorHandler() {
	deadLetter := func(_ context.Context, record *consumer.Record, err error) error {
		if !errors.Is(err, consumer.ErrDeserialization) {
			return err // a retry may help
		}
		fmt.Println("dead letter", record.Offset, record.OriginalValue())
		return nil
	}
	_, err := consumer.Each(consumer.Text, json.Into[Order](), printOrder, consumer.WithErrorHandler(deadLetter)).Invoke(context.Background(), orders)
	fmt.Println(err)
	// Output:
	// save a 1
	// dead letter 8 "b29wcw=="
	// delete a
	// <nil>
}

func ExampleMessages() {
	values := json.Into[Order]()
	handler := consumer.NewHandler(func(ctx context.Context, event *consumer.Event) (any, error) {
		for m, err := range consumer.Messages(ctx, event, consumer.Text, values) {
			fmt.Println(m.Offset, m.Value, m.Tombstone, err != nil)
		}
		return nil, nil
	}, consumer.Config{})
	_, _ = handler.Invoke(context.Background(), orders)
	// Output:
	// 7 &{1} false false
	// 8 <nil> false true
	// 9 <nil> true false
}

func ExampleValidate() {
	values := consumer.Validate(json.Into[Order](), func(_ context.Context, o *Order) error {
		if o.ID < 1000 {
			return consumer.Issues{{Message: "ids start at 1000"}}
		}
		return nil
	})
	_, err := consumer.Each(consumer.Text, values, printOrder).Invoke(context.Background(), orders)
	fmt.Println(err, errors.Unwrap(err))
	// Output: Schema validation failed (topic "orders", partition 0, offset 7) ids start at 1000
}

func ExamplePrimitive() {
	handler := consumer.Each(consumer.Primitive[int64], consumer.Bytes, func(_ context.Context, m *consumer.Message[int64, []byte]) error {
		fmt.Printf("%d %x\n", m.Key, *m.Value)
		return nil
	})
	_, _ = handler.Invoke(context.Background(), []byte(`{"records":{"t-0":[{"key":"AAAAAAAAACo=","value":"AQI="}]}}`))
	// Output: 42 0102
}
