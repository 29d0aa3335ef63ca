package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/kafkaparity/kafkaparity/broker/source"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/client"
)

// topicFlags say which messages to read, and how Lambda would make events of them.
type topicFlags struct {
	connection
	options    source.Options
	from       string
	sourceMode []string
}

func (t *topicFlags) addFlags(c *cobra.Command, limit int) {
	t.connection.addFlags(c)
	c.Flags().StringVar(&t.options.Topic, "topic", "", "read the topic `NAME`; nothing is written or committed")
	c.Flags().Int32SliceVar(&t.options.Partitions, "partition", nil, "only the partitions `N,...`")
	c.Flags().Lookup("partition").DefValue = ""
	c.Flags().StringVar(&t.from, "from", "earliest", "`START` is earliest, latest, an offset, -N before each partition's end, an age such as 2h, or an RFC 3339 time")
	c.Flags().IntVar(&t.options.Limit, "limit", limit, "stop after `N` messages, or with 0 at the topic's end")
	c.Flags().IntVar(&t.options.BatchSize, "batch-size", 100, "at most `N` records an event, up to 10000; 6 MB bounds it too")
	c.Flags().StringSliceVar(&t.sourceMode, "source-mode", nil, "strip registry frames as Lambda's SOURCE mode does: `[key=]avro|json|protobuf,...`")
	c.Flags().StringVar(&t.options.ARN, "arn", "", "make MSK events with this cluster `ARN`, not those of self-managed Kafka")
}

// read checks the flags and opens the topic. Its errors carry their exit codes.
func (t *topicFlags) read(ctx context.Context) (s *source.Source, done func(), err error) {
	if t.options.Topic == "" {
		return nil, nil, errors.New("--topic NAME is needed")
	}
	if t.options.From, err = source.ParseStart(t.from, time.Now()); err != nil {
		return nil, nil, fmt.Errorf("--from: %w", err)
	}
	for _, mode := range t.sourceMode {
		if err := t.options.SetSourceMode(mode); err != nil {
			return nil, nil, fmt.Errorf("--source-mode: %w", err)
		}
	}
	if err := t.options.Check(); err != nil {
		return nil, nil, err
	}
	config, err := t.config()
	if err != nil {
		return nil, nil, err
	}
	kafka, err := client.New(config)
	if err != nil {
		return nil, nil, err
	}
	t.options.BootstrapServers = config.Brokers
	if s, err = source.Open(ctx, kafka, t.options); err == nil {
		return s, func() { s.Close(); kafka.Close() }, nil
	}
	kafka.Close()
	if errors.As(err, new(*client.UnknownTopicError)) || errors.As(err, new(*client.UnknownPartitionError)) {
		return nil, nil, err
	}
	return nil, nil, exit{diff.ExitIncomplete, err}
}
