package scenario

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/proxy"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// A play is a scenario under way.
type play struct {
	Scenario
	cluster *broker.Cluster
	topic   string
	pace    pace
	// kill ends a node, and revive undoes that between the write and the read.
	kill   func(node int32)
	revive func(context.Context) error

	audit  audit
	struck map[proxy.Kind]int
	// failed is set if the client gave an error.
	failed bool
}

// A pace is how long a client waits for a reply and goes on retrying, and how long is a hang.
type pace struct{ request, retry, hang time.Duration }

var errHang = errors.New("the client hung")

// run returns an error only if the client hung, or the scenario could not be staged.
func (p *play) run(ctx context.Context) error {
	p.audit, p.struck = audit{}, map[proxy.Kind]int{}
	franz, err := p.cluster.Access(p.Listener).Franz(broker.Brisk()...)
	if err != nil {
		return err
	}
	defer franz.Close()
	if err := broker.CreateTopic(ctx, franz, p.topic, partitions, nil); err != nil {
		return err
	}
	var messages []sent
	if err := p.through(ctx, p.Write, func(ctx context.Context, c *client.Client) { messages = p.write(ctx, c) }); err != nil {
		return err
	}
	if err := p.revive(ctx); err != nil {
		return err
	}
	stored, err := p.topUpAndRead(ctx, franz)
	if err != nil {
		return fmt.Errorf("auditing with franz-go: %w", err)
	}
	p.audit.write(messages, stored)
	return p.through(ctx, p.Read, func(ctx context.Context, c *client.Client) { p.read(ctx, c, stored) })
}

// through gives use a client whose every connection goes through a proxy with those faults.
func (p *play) through(ctx context.Context, faults []proxy.Fault, use func(context.Context, *client.Client)) error {
	ctx, cancel := context.WithTimeoutCause(ctx, p.pace.hang, errHang)
	defer cancel()
	access := p.cluster.Access(p.Listener)
	config, err := access.Config()
	if err != nil {
		return err
	}
	if fake := p.cluster.Fake(p.Listener); fake != nil {
		for id := range int32(partitions) { // as Kafka would have it, where kfake picks at random
			if err := fake.MoveTopicPartition(p.topic, id, id); err != nil {
				return err
			}
		}
	}
	var moveErr error
	between, err := proxy.Start(ctx, proxy.Config{Brokers: access.Brokers, TLS: p.Listener.TLS(), Faults: faults, Event: func(f proxy.Fault) {
		if f.Kind == proxy.Kill {
			p.kill(*f.Node)
		} else {
			moveErr = p.cluster.MoveLeaders(ctx, p.topic)
		}
	}})
	if err != nil {
		return err
	}
	config.Dial, config.Compression = between.Dial, p.Codec
	config.DialTimeout, config.RequestTimeout, config.RetryTimeout = p.pace.request, p.pace.request, p.pace.retry
	config.RetryBackoff, config.FetchBytes = p.pace.request/100, 16<<10
	c, err := client.New(config)
	if err == nil {
		done := make(chan struct{})
		go func() {
			defer close(done)
			defer c.Close()
			use(ctx, c)
		}()
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
	for kind, count := range between.Close() {
		p.struck[kind] += count
	}
	return errors.Join(err, moveErr, context.Cause(ctx))
}

func (p *play) note(err error) {
	p.audit.explain(err, p.topic)
	p.failed = p.failed || err != nil
}

// write goes on after an error, as an application would.
func (p *play) write(ctx context.Context, c *client.Client) (all []sent) {
	for call := range p.Calls {
		messages := make([]client.Message, p.PerCall)
		for i := range messages {
			key := fmt.Appendf(nil, "message %d.%d", call, i)
			messages[i] = client.Message{Key: key, Value: bytes.Repeat(key, 1+p.Size*i/p.PerCall/len(key)), Partition: new(int32(i % partitions))}
		}
		outcomes, err := c.Produce(ctx, p.topic, messages...)
		p.note(err)
		for i, m := range messages {
			outcome := client.Produced{Err: err}
			if outcomes != nil {
				outcome = outcomes[i]
			}
			if err == nil {
				outcome.Err = nil // the call said that all were stored
			}
			all = append(all, sent{m, outcome})
		}
	}
	return all
}

// topUpAndRead ends each partition with keyless records, so that there is always something to read, and reads it all.
func (p *play) topUpAndRead(ctx context.Context, franz *kgo.Client) (stored log, err error) {
	var filler []*kgo.Record
	for i := range int32(partitions * p.Windows) {
		filler = append(filler, &kgo.Record{Topic: p.topic, Partition: i % partitions, Value: []byte("filler")})
	}
	if err := franz.ProduceSync(ctx, filler...).FirstErr(); err != nil {
		return stored, err
	}
	franz.AddConsumeTopics(p.topic)
	defer franz.PurgeTopicsFromConsuming(p.topic)
	for _, last := range filler[len(filler)-partitions:] {
		for records := &stored[last.Partition]; len(*records) == 0 || (*records)[len(*records)-1].Offset < last.Offset; {
			fetches := franz.PollFetches(ctx)
			if err := fetches.Err(); err != nil {
				return stored, err
			}
			fetches.EachRecord(func(r *kgo.Record) { stored[r.Partition] = append(stored[r.Partition], r) })
		}
	}
	return stored, nil
}

func (p *play) read(ctx context.Context, c *client.Client, stored log) {
	for window := range p.Windows {
		var ranges []client.Range
		var wanted log
		for id, records := range stored {
			wanted[id] = records[len(records)*window/p.Windows : len(records)*(window+1)/p.Windows]
			ranges = append(ranges, client.Range{Partition: int32(id), Start: wanted[id][0].Offset, End: wanted[id][len(wanted[id])-1].Offset + 1})
		}
		reader, err := c.Read(ctx, p.topic, ranges)
		if p.note(err); err != nil {
			continue
		}
		for id, cursor := range reader.Cursors() {
			var got []wire.Record
			for cursor.Next() {
				got = append(got, cursor.Record().Clone())
			}
			p.note(cursor.Err())
			p.audit.read(got, cursor.Err(), wanted[id])
		}
		reader.Close()
	}
}
