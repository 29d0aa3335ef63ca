package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/internal/input"
	"github.com/kafkaparity/kafkaparity/internal/job"
)

func checkCommand() *cobra.Command {
	var f flags
	var topic topicFlags
	var keepPayloads bool
	c := &cobra.Command{
		Use:     "check EVENT... | --brokers HOST:PORT --topic NAME",
		Short:   "Compare Go with the reference on your own events, or on a topic",
		Example: "  parity check event.json --value avro:order.avsc\n  parity check --brokers localhost:9092 --topic orders --value avro:order.avsc --source-mode avro",
		RunE: func(c *cobra.Command, paths []string) error {
			key, value, err := f.fields()
			if err != nil {
				return err
			}
			for flag, field := range map[string]diff.Field{f.key: key, f.value: value} {
				if err := input.CheckSchema(field); err != nil {
					return fmt.Errorf("%s: %w", flag, err)
				}
			}
			pattern := diff.Case{Suite: diff.Suite(cmp.Or(value.Type, key.Type, string(diff.Consumer))), Key: key, Value: value}
			var report *diff.Report
			switch fromTopic := topic.given() || c.Flags().Changed("topic"); {
			case fromTopic == (len(paths) > 0):
				return errors.New("give either EVENT files, or --brokers and --topic")
			case fromTopic:
				report, err = checkTopic(c, &f, &topic, pattern)
			default:
				report, err = checkFiles(c, &f, paths, pattern)
			}
			if err != nil {
				return err
			}
			if keepPayloads {
				return f.conclude(c, report, report, true)
			}
			return f.conclude(c, report, report.WithoutPayloads(), true)
		},
	}
	f.addFields(c)
	f.addComparison(c)
	f.addQuirks(c)
	topic.addFlags(c, 10_000)
	c.Flags().BoolVar(&keepPayloads, "keep-payloads", false, "put the records' values in report.json too")
	return c
}

func checkFiles(c *cobra.Command, f *flags, paths []string, pattern diff.Case) (*diff.Report, error) {
	var cases []*diff.Case
	fileOf := map[string]string{}
	for _, path := range paths {
		if err := input.Events(c.Context(), path, c.InOrStdin(), consumer.New(consumer.Config{}), func(event input.Event) error {
			next := pattern
			next.Name, next.Event = path+event.Place, string(event.Text)
			cases, fileOf[next.Name] = append(cases, &next), path
			return nil
		}); err != nil {
			return nil, err
		}
	}
	comparison, err := f.comparison(c, func(found *diff.Case) []string { return []string{"check", fileOf[found.Name]} })
	if err != nil {
		return nil, err
	}
	return job.Check(c.Context(), comparison, cases), nil
}
