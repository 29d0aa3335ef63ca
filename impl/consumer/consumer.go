package consumer

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"

	"github.com/kafkaparity/kafkaparity/impl/limit"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// Config says how to read records. The zero Config reads keys and values as text.
type Config struct {
	Key, Value Field
	// Quirks are the reference's defects to reproduce.
	Quirks quirk.Set
	Limits limit.Limits
	// OnDiagnostic hears of trouble that does not fail a read, such as JSON that
	// is given back as text. If it is nil, [slog.Default] logs an error.
	OnDiagnostic func(context.Context, Diagnostic)
}

// A Field says how to read keys, or values.
type Field struct {
	// Codec decodes the payload. Nil means UTF-8 text.
	Codec Codec
	// Parser, if set, sees each decoded payload. Absent and null ones skip it.
	Parser Parser
}

// A Parser validates a decoded payload and returns what the handler should get.
// Returning [Issues] fails the read with a [*KafkaConsumerParserError]; any
// other error reaches the handler as it is.
type Parser func(ctx context.Context, decoded value.Value) (value.Value, error)

// A Diagnostic reports trouble that did not fail a read.
type Diagnostic struct {
	Message  string
	Cause    error
	Position Position
}

// A Consumer parses events under one configuration.
type Consumer struct {
	config Config
}

// New returns a consumer with its own copy of config.
func New(config Config) *Consumer {
	if config.OnDiagnostic == nil {
		config.OnDiagnostic = func(ctx context.Context, d Diagnostic) {
			slog.ErrorContext(ctx, d.Message, "error", d.Cause)
		}
	}
	return &Consumer{config}
}

// A Handler is a Lambda handler that takes the raw event, since aws-lambda-go's
// own Kafka event drops the schema metadata and the order of partitions.
type Handler[Response any] struct {
	consumer *Consumer
	handle   func(context.Context, *Event) (Response, error)
}

// NewHandler wraps handle for lambda.Start.
func NewHandler[Response any](handle func(context.Context, *Event) (Response, error), config Config) *Handler[Response] {
	return &Handler[Response]{New(config), handle}
}

// Invoke parses the event, calls the wrapped function and returns its response
// as JSON. It implements aws-lambda-go's lambda.Handler.
func (h *Handler[Response]) Invoke(ctx context.Context, payload []byte) ([]byte, error) {
	event, err := h.consumer.Parse(ctx, payload)
	if err != nil {
		return nil, err
	}
	response, err := h.handle(ctx, event)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(response); err != nil {
		return nil, fmt.Errorf("encoding the handler's response: %w", err)
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), nil
}
