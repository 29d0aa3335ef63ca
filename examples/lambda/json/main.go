// Command json is the smallest handler: text keys, and JSON values in a struct.
// It also reads Avro and Protobuf topics that Lambda converts to JSON.
package main

import (
	"context"
	"fmt"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kafkaparity/kafkaparity/impl/codec/json"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
)

type order struct {
	ID       int64  `json:"id"`
	Customer string `json:"customer"`
}

func handle(_ context.Context, m *consumer.Message[string, order]) error {
	if m.Tombstone {
		fmt.Println("deleted", m.Key)
		return nil
	}
	fmt.Println("saved", m.Key, m.Value.ID, m.Value.Customer)
	return nil
}

func main() {
	lambda.Start(consumer.Each(consumer.Text, json.Into[order](), handle))
}
