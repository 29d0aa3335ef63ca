package kql

import (
	"context"
	"errors"

	"github.com/kafkaparity/kafkaparity/impl/client"
)

// Columns implements [Statement].
func (*Produce) Columns() []Column {
	return []Column{{"topic", Text, false}, {"partition", Int, false}, {"offset", Int, true}}
}

func (p *Produce) run(ctx context.Context, c *client.Client) (*Rows, error) {
	message := client.Message{Key: p.Key, Value: p.Value, Headers: p.Headers}
	if p.Partition != nil {
		message.Partition = &p.Partition.ID
	}
	produced, err := c.Produce(ctx, p.Topic.Text, message)
	if unknown, ok := errors.AsType[*client.UnknownPartitionError](err); ok && p.Partition != nil {
		return nil, p.Partition.unknown(p.Topic, unknown.Count)
	}
	if err != nil {
		return nil, locate(err, p.Topic)
	}
	return &Rows{table: [][]Cell{{textCell(p.Topic.Text), intCell(produced[0].Partition), knownCell(produced[0].Offset)}}}, nil
}
