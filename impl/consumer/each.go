package consumer

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/kafkaparity/kafkaparity/impl/limit"
)

// A Processor is a Lambda handler that calls a function for each record. It is
// safe for concurrent use.
type Processor struct {
	consumer *Consumer
	// newHandler returns what decodes and handles records, for one goroutine.
	newHandler  func() func(context.Context, *Record) error
	onError     func(context.Context, *Record, error) error
	concurrency int
	partial     bool

	mu sync.Mutex
	// overdue holds the batches that were answered while a call was still running.
	overdue []*batch
}

// An Option adjusts a [Processor].
type Option func(*Processor)

// WithPartialResponses reports failures in a partial batch response, so that
// Lambda retries only those records and the ones behind them.
//
// The event source mapping must have ReportBatchItemFailures among its
// FunctionResponseTypes. Otherwise Lambda takes the response for success, and
// the records are lost.
func WithPartialResponses() Option { return func(p *Processor) { p.partial = true } }

// WithConcurrency works on up to n partitions at once. The default is one.
func WithConcurrency(n int) Option { return func(p *Processor) { p.concurrency = max(n, 1) } }

// WithErrorHandler gives onError each record that failed, whether in decoding,
// in validation or in the handler. If it returns nil, as it might once it has
// sent the record to a dead-letter queue, the record counts as done and its
// partition goes on. It is not called once time has run out.
func WithErrorHandler(onError func(ctx context.Context, record *Record, err error) error) Option {
	return func(p *Processor) { p.onError = onError }
}

// WithLimits replaces the default limits.
func WithLimits(limits limit.Limits) Option {
	return func(p *Processor) { p.consumer.config.Limits = limits }
}

// Each returns a handler for lambda.Start that decodes each record and calls
// handle with it, in order within each partition.
//
// A record fails if it does not decode, or if handle returns an error or panics.
// That is logged with [log/slog] and stops the record's partition; the others go
// on. The invocation then fails with the first such error, and Lambda retries
// the whole batch, unless [WithPartialResponses] is set. Either way a record can
// come twice, so handle should be idempotent.
//
// The context that handle gets ends early enough to leave time for an answer: by
// a tenth of the invocation's time, and at most a second. Records that are not
// done by then fail. A call that outstays its context is left running, and the
// next invocation waits for it, so that it cannot overtake its own retry.
func Each[K, V any](key Decoder[K], value Decoder[V], handle func(context.Context, *Message[K, V]) error, options ...Option) *Processor {
	p := &Processor{consumer: New(Config{}), concurrency: 1}
	p.newHandler = func() func(context.Context, *Record) error {
		reader := messageReader[K, V]{key: key, value: value}
		return func(ctx context.Context, record *Record) error {
			message, err := reader.read(ctx, record)
			if err != nil {
				return err
			}
			return handle(ctx, message)
		}
	}
	for _, option := range options {
		option(p)
	}
	return p
}

// storages are half of all that an invocation would allocate. Messages do not
// point into one, so it can be used again unless a [Record] may have got out.
var storages = sync.Pool{New: func() any { return new(storage) }}

// Invoke handles one event. It implements aws-lambda-go's lambda.Handler.
func (p *Processor) Invoke(ctx context.Context, payload []byte) ([]byte, error) {
	held := storages.Get().(*storage)
	event, err := p.consumer.parse(ctx, payload, held)
	if err != nil {
		return nil, err
	}
	if err := p.awaitOverdue(ctx); err != nil {
		return nil, err
	}
	failures, clean := p.run(ctx, event.partitions)
	if clean {
		defer storages.Put(held)
	}
	for _, f := range failures {
		f.log(ctx)
	}
	switch {
	case p.partial:
		return partialResponse(failures)
	case len(failures) > 0:
		return nil, failures[0].err
	}
	return []byte("null"), nil
}

// partialResponse lists every record that is not done, and not only the first of
// each partition: Lambda takes one that is left out for a success.
func partialResponse(failures []failure) ([]byte, error) {
	type identifier struct {
		Partition string `json:"partition"`
		Offset    int64  `json:"offset"`
	}
	type item struct {
		Identifier identifier `json:"itemIdentifier"`
	}
	items := []item{}
	for _, f := range failures {
		for _, record := range f.left.records {
			items = append(items, item{identifier{f.left.name, record.Offset}})
		}
	}
	return json.Marshal(map[string][]item{"batchItemFailures": items})
}
