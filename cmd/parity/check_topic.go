package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/broker/source"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/internal/job"
)

// checkTopic compares the events that a topic makes. pattern is their case, but for its name and event.
func checkTopic(c *cobra.Command, f *flags, t *topicFlags, pattern diff.Case) (*diff.Report, error) {
	ctx := interruptible(c)
	t.options.Unmixed = true
	s, done, err := t.read(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	if err := errors.Join(sameFormat("key", s.Key, pattern.Key), sameFormat("value", s.Value, pattern.Value)); err != nil {
		return nil, err
	}
	topic := &job.Topic{Source: s, Pattern: pattern}
	// No password is a flag, so none is in a replay command.
	shared := given(c, append(connectionFlags(), "topic", "source-mode", "arn", "batch-size"))
	comparison, err := f.comparison(c, func(found *diff.Case) []string {
		span := topic.Spans[found.Name]
		return append(append([]string{"check"}, shared...), "--partition", fmt.Sprint(span.Partition), "--from", fmt.Sprint(span.Offset), "--limit", fmt.Sprint(span.Messages))
	})
	if err != nil {
		return nil, err
	}
	return job.CheckTopic(ctx, comparison, topic), nil
}

func sameFormat(attribute string, format source.DataFormat, field diff.Field) error {
	if name := strings.ToLower(string(format)); name != "" && field.Type != "" && name != field.Type {
		return fmt.Errorf("--source-mode says that the %s is %s, and --%[1]s that it is %[3]s", attribute, name, field.Type)
	}
	return nil
}

func connectionFlags() []string {
	names := []string{"properties", "bootstrap-only", "timeout"}
	for _, option := range connectionOptions {
		names = append(names, option.name)
	}
	return names
}
