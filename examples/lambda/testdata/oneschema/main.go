// Command oneschema knows one Avro schema id, and fails whole batches.
package main

import (
	"context"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
)

func main() {
	values := consumer.Must(avro.Into[int](`"int"`, avro.WithWriterSchemas(map[string]string{"1": `"int"`})))
	lambda.Start(consumer.Each(consumer.Text, values, func(context.Context, *consumer.Message[string, int]) error { return nil }))
}
