package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"
)

// MaxRetries is the highest limit that Lambda takes.
const MaxRetries = 10_000

// A Feeder delivers batches one at a time, with an event source mapping's handling of failures.
type Feeder struct {
	// Invoke returns the function's response. If the function failed, the error is a *FunctionError.
	Invoke func(ctx context.Context, event []byte) ([]byte, error)
	// Retries is how often failed records are sent again before they are discarded. -1 is for ever.
	Retries int
	// Bisect splits a batch that fails as a whole. Splitting uses up no retry.
	Bisect bool
	// PartialResponses heeds batchItemFailures, and retries only the records that it names.
	PartialResponses bool
	// Backoff is the first pause before a retry. It doubles, up to 50 times that.
	Backoff time.Duration
	// Log hears of each failure, and of what is done about it.
	Log func(string)

	Totals
	warned bool
}

// Totals count what a feeder has done.
type Totals struct {
	// Delivered records were handled with success, and Discarded ones ran out of retries or fit in no event.
	Delivered, Discarded int
	Invocations          int
}

// Feed delivers all that the source gives.
func (f *Feeder) Feed(ctx context.Context, s *Source) error {
	s.Undeliverable = func(err error) {
		f.Discarded++
		f.Log(err.Error() + "; discarded")
	}
	for {
		batch, err := s.Next(ctx)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = f.deliver(ctx, &s.Mapping, batch, 0)
		}
		if err != nil {
			return err
		}
	}
}

func (f *Feeder) deliver(ctx context.Context, m *Mapping, batch []Record, retried int) error {
	for wait := f.Backoff; ; retried, wait = retried+1, min(2*wait, 50*f.Backoff) {
		failed, err := f.attempt(ctx, m, batch)
		whole, failedWhole := errors.AsType[*FunctionError](err)
		var what string
		switch {
		case failedWhole:
			what = fmt.Sprintf("%s failed: %v", m.Describe(batch), whole)
		case err != nil:
			return fmt.Errorf("delivering %s: %w", m.Describe(batch), err)
		default:
			if f.Delivered += len(batch) - len(failed); len(failed) == 0 {
				return nil
			}
			what, batch = fmt.Sprintf("the function reports %d of %d records as failed (%s)", len(failed), len(batch), m.Describe(failed)), failed
		}
		switch half := (len(batch) + 1) / 2; {
		case failedWhole && f.Bisect && len(batch) > 1:
			f.Log(what + "; splitting the batch")
			if err := f.deliver(ctx, m, batch[:half], retried); err != nil {
				return err
			}
			return f.deliver(ctx, m, batch[half:], retried)
		case retried == f.Retries:
			f.Log(what + "; discarded, with no retry left")
			f.Discarded += len(batch)
			return nil
		}
		f.Log(fmt.Sprintf("%s; retry %d", what, retried+1))
		if err := pause(ctx, wait); err != nil {
			return fmt.Errorf("retrying %s: %w", m.Describe(batch), err)
		}
	}
}

// attempt invokes the function, and returns the records that it reports as failed.
func (f *Feeder) attempt(ctx context.Context, m *Mapping, batch []Record) ([]Record, error) {
	f.Invocations++
	response, err := f.Invoke(ctx, m.Event(batch))
	if err != nil {
		return nil, err
	}
	if f.PartialResponses {
		return m.failedIn(response, batch)
	}
	if !f.warned && reportsFailures(response) {
		f.warned = true
		f.Log("the function returned batchItemFailures, which Lambda ignores unless partial responses are switched on: those records count as delivered")
	}
	return nil, nil
}
