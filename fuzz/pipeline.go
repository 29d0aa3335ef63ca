package fuzz

import (
	"context"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/internal/oracle"
	"github.com/kafkaparity/kafkaparity/internal/subject"
	"github.com/kafkaparity/kafkaparity/reference/judge"
)

// Search starts a reference, and returns a pipeline that searches against it and
// the judges, with what ends it. With a nil reference the judges are alone.
func Search(ctx context.Context, reference *oracle.Live, workers int, ledger diff.Ledger, apart map[diff.Suite]diff.Engines) (*diff.Pipeline, func() error, error) {
	pipeline := &diff.Pipeline{Subject: subject.With, Judge: judge.Engine{}, Apart: apart, Ledger: ledger.For(""), Detail: shape.TypeAt, Searching: true}
	if reference == nil {
		return pipeline, func() error { return nil }, nil
	}
	started, err := reference.Start(ctx, workers)
	if err != nil {
		return nil, nil, err
	}
	pipeline.Reference, pipeline.Ledger = started, ledger.For(string(reference.Name))
	pipeline.Runtime = started.Identity().Quirks
	return pipeline, started.Close, nil
}
