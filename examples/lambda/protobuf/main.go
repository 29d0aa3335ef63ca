// Command protobuf reads a generated type, and composes what a production handler
// has: a validator, and a span, a logger and an idempotency key in the context.
package main

import (
	"context"
	"log"
	"log/slog"
	"os"

	"github.com/aws/aws-lambda-go/lambda"
	"go.opentelemetry.io/otel/exporters/stdout/stdouttrace"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"

	"github.com/kafkaparity/kafkaparity/examples/lambda/protobuf/shop"
	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
)

type (
	message = consumer.Message[string, shop.Order]
	handler = func(context.Context, *message) error
)

func validate(_ context.Context, order *shop.Order) error {
	if order.GetCustomer() == "" {
		return consumer.Issues{{Message: "an order needs a customer"}}
	}
	return nil
}

// A store stands in for a database that refuses a second write under one
// idempotency key. This one forgets when Lambda replaces the process.
type store struct{ written map[string]bool }

func (s store) apply(ctx context.Context, m *message) error {
	switch key := idempotencyKey(ctx); {
	case s.written[key]:
		logger(ctx).InfoContext(ctx, "repeated")
	case m.Tombstone:
		s.written[key] = true
		logger(ctx).InfoContext(ctx, "deleted", "key", m.Key)
	default:
		s.written[key] = true
		logger(ctx).InfoContext(ctx, "saved", "key", m.Key, "id", m.Value.GetId())
	}
	return nil
}

func main() {
	slog.SetDefault(slog.New(slog.NewJSONHandler(os.Stdout, nil)))
	exporter, err := stdouttrace.New()
	if err != nil {
		log.Fatal(err)
	}
	// Lambda freezes the process between invocations, so spans are not left in a queue.
	tracer := sdktrace.NewTracerProvider(sdktrace.WithSyncer(exporter)).Tracer("orders")

	orders := consumer.Validate(protobuf.Into[shop.Order](), validate)
	lambda.Start(consumer.Each(consumer.Text, orders, traced(tracer, keyed(logged(store{map[string]bool{}}.apply)))))
}
