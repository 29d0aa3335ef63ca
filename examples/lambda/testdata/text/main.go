// Command text imports the consumer alone, and panics at every record.
package main

import (
	"context"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/kafkaparity/kafkaparity/impl/consumer"
)

func main() {
	lambda.Start(consumer.Each(consumer.Text, consumer.Text, func(context.Context, *consumer.Message[string, string]) error {
		panic("as asked")
	}))
}
