package job

import (
	"context"
	"errors"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/internal/suites"
)

// startSubject starts the outside subject, if there is one, until the session finishes.
func (s *session) startSubject(ctx context.Context) (err error) {
	if s.Subject != nil && s.outside == nil {
		s.outside, err = s.Subject.Start(ctx, 0)
	}
	return err
}

func (c Comparison) outsider(started oracle.Oracle) *diff.Outsider {
	if started == nil {
		return nil
	}
	id := started.Identity()
	return &diff.Outsider{Engine: started, Name: id.Name, Can: id.Can, Exact: c.Exact}
}

// subjectName is what the ledger calls the subject. Go has no name there.
func (s *session) subjectName() string {
	if s.outside == nil {
		return ""
	}
	return s.outside.Identity().Name
}

// fresh returns what a [fuzz.Triage] needs: pipelines whose processes have seen no other case.
func (c Comparison) fresh(reference *oracle.Live) func(context.Context) (*diff.Pipeline, func() error, error) {
	return func(ctx context.Context) (*diff.Pipeline, func() error, error) {
		pipeline, end, err := fuzz.Search(ctx, reference, 1, c.Ledger, suites.Engines())
		if err != nil || c.Subject == nil {
			return pipeline, end, err
		}
		started, err := c.Subject.Start(ctx, 1)
		if err != nil {
			return nil, nil, errors.Join(err, end())
		}
		pipeline.Outsider = c.outsider(started)
		return pipeline, func() error { return errors.Join(end(), started.Close()) }, nil
	}
}
