package consumer

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"
)

// A PanicError reports a panic while [Each] was working on a record.
type PanicError struct {
	// Value is what was passed to panic.
	Value    any
	Stack    []byte
	Position Position
}

func (e *PanicError) Error() string { return fmt.Sprintf("panic: %v (%s)", e.Value, e.Position) }

// A DeadlineError reports the first record of a partition that [Each] did not
// finish in time. It wraps the context's error.
type DeadlineError struct {
	Cause    error
	Position Position
}

func (e *DeadlineError) Error() string {
	return fmt.Sprintf("the invocation ran out of time: %v (%s)", e.Cause, e.Position)
}

// Unwrap returns the cause.
func (e *DeadlineError) Unwrap() error { return e.Cause }

// A failure is what is left of a partition, and why the first of it is.
type failure struct {
	left partition
	err  error
}

func (f failure) log(ctx context.Context) {
	r := f.left.records[0]
	attrs := []any{"error", f.err, "topic", r.Topic, "partition", r.Partition, "offset", r.Offset, "unfinished", len(f.left.records)}
	if refused, ok := errors.AsType[*KafkaConsumerParserError](f.err); ok {
		attrs = append(attrs, "issues", refused.Issues.Error())
	}
	if panicked, ok := errors.AsType[*PanicError](f.err); ok {
		attrs = append(attrs, "stack", string(panicked.Stack))
	}
	slog.ErrorContext(ctx, "A record failed, and its partition stopped", attrs...)
}

// A batch is one invocation's work. Its progress can be read while workers run.
type batch struct {
	*Processor
	partitions []partition
	progress   []progress
	// next is the first partition that no worker has taken.
	next, workers atomic.Int64
	hadError      atomic.Bool
	finished      chan struct{}
}

type progress struct {
	done atomic.Int64
	err  atomic.Pointer[error]
}

// run returns a failure for each partition that it did not finish. It was clean
// if no record had any error and no call is still running.
func (p *Processor) run(ctx context.Context, partitions []partition) (failures []failure, clean bool) {
	if len(partitions) == 0 {
		return nil, true
	}
	var margin time.Duration
	if deadline, ok := ctx.Deadline(); ok {
		margin = min(time.Until(deadline)/10, time.Second)
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-margin))
		defer cancel()
	}
	b := &batch{Processor: p, partitions: partitions, progress: make([]progress, len(partitions)), finished: make(chan struct{})}
	workers := min(p.concurrency, len(partitions))
	b.workers.Store(int64(workers))
	for range workers {
		go b.work(ctx)
	}
	select {
	case <-b.finished:
		return b.failures(ctx), !b.hadError.Load()
	case <-ctx.Done():
	}
	// Calls get half of the margin to heed their context, and the answer gets the rest.
	select {
	case <-b.finished:
	case <-time.After(margin / 2):
		p.mu.Lock()
		p.overdue = append(p.overdue, b)
		p.mu.Unlock()
	}
	return b.failures(ctx), false
}

// awaitOverdue waits for the calls that earlier invocations left running. If one
// never returns, the function times out and Lambda replaces its process.
func (p *Processor) awaitOverdue(ctx context.Context) error {
	for {
		p.mu.Lock()
		p.overdue = slices.DeleteFunc(p.overdue, func(b *batch) bool { return b.workers.Load() == 0 })
		if len(p.overdue) == 0 {
			p.mu.Unlock()
			return nil
		}
		oldest := p.overdue[0]
		p.mu.Unlock()
		select {
		case <-oldest.finished:
		case <-ctx.Done():
			return fmt.Errorf("waiting for a call of the handler that ignored an earlier invocation's deadline: %w", ctx.Err())
		}
	}
}

func (b *batch) work(ctx context.Context) {
	defer func() {
		if b.workers.Add(-1) == 0 {
			close(b.finished)
		}
	}()
	handle := b.newHandler()
	for i := b.next.Add(1) - 1; i < int64(len(b.partitions)); i = b.next.Add(1) - 1 {
		for _, record := range b.partitions[i].records {
			if err := b.process(ctx, record, handle); err != nil {
				b.progress[i].err.Store(new(err))
				break
			}
			b.progress[i].done.Add(1)
		}
	}
}

func (b *batch) process(ctx context.Context, record *Record, handle func(context.Context, *Record) error) error {
	err := recovering(ctx, record, handle)
	if err == nil {
		return nil
	}
	b.hadError.Store(true)
	switch {
	case ctx.Err() != nil && errors.Is(err, ctx.Err()):
		return &DeadlineError{err, record.Position()}
	case ctx.Err() != nil || b.onError == nil:
		return err
	}
	return recovering(ctx, record, func(ctx context.Context, record *Record) error { return b.onError(ctx, record, err) })
}

func recovering(ctx context.Context, record *Record, call func(context.Context, *Record) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &PanicError{cause, debug.Stack(), record.Position()}
		}
	}()
	return call(ctx, record)
}

// failures goes by what is done, not by what failed, so that however a worker
// stopped, no record is taken for a success.
func (b *batch) failures(ctx context.Context) (list []failure) {
	for i, p := range b.partitions {
		err := b.progress[i].err.Load()
		if p.records = p.records[b.progress[i].done.Load():]; len(p.records) == 0 {
			continue
		}
		switch position := p.records[0].Position(); {
		case err != nil:
			list = append(list, failure{p, *err})
		case ctx.Err() != nil:
			list = append(list, failure{p, &DeadlineError{ctx.Err(), position}})
		default:
			list = append(list, failure{p, &PanicError{Value: "the handler called runtime.Goexit", Position: position}})
		}
	}
	return list
}
