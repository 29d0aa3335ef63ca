package main

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/aws/aws-lambda-go/lambdacontext"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
)

// traced gives each record a span, in the trace that its producer began.
func traced(tracer trace.Tracer, next handler) handler {
	return func(ctx context.Context, m *message) error {
		ctx = propagation.TraceContext{}.Extract(ctx, propagation.MapCarrier{
			"traceparent": m.Header("traceparent").Text(),
			"tracestate":  m.Header("tracestate").Text(),
		})
		ctx, span := tracer.Start(ctx, "process "+m.Topic, trace.WithSpanKind(trace.SpanKindConsumer),
			trace.WithAttributes(attribute.String("messaging.system", "kafka"), attribute.Int64("messaging.kafka.offset", m.Offset)))
		defer span.End()
		err := next(ctx, m)
		if err != nil {
			span.SetStatus(codes.Error, err.Error())
		}
		return err
	}
}

type idempotencyKeyKey struct{}

// keyed names each record by its position, which is the same each time that it is delivered.
func keyed(next handler) handler {
	return func(ctx context.Context, m *message) error {
		return next(context.WithValue(ctx, idempotencyKeyKey{}, fmt.Sprintf("%s/%d/%d", m.Topic, m.Partition, m.Offset)), m)
	}
}

func idempotencyKey(ctx context.Context) string {
	key, _ := ctx.Value(idempotencyKeyKey{}).(string)
	return key
}

type loggerKey struct{}

// logged makes a logger that names the record, its trace and the invocation.
func logged(next handler) handler {
	return func(ctx context.Context, m *message) error {
		l := slog.With("record", idempotencyKey(ctx), "trace", trace.SpanContextFromContext(ctx).TraceID())
		if invocation, ok := lambdacontext.FromContext(ctx); ok {
			l = l.With("request", invocation.AwsRequestID)
		}
		return next(context.WithValue(ctx, loggerKey{}, l), m)
	}
}

func logger(ctx context.Context) *slog.Logger {
	if l, ok := ctx.Value(loggerKey{}).(*slog.Logger); ok {
		return l
	}
	return slog.Default()
}
