package check

import (
	"context"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/jvm"
	"github.com/kafkaparity/kafkaparity/impl/client"
)

type javaSession struct {
	java       *jvm.Client
	properties map[string]string
}

func openJava(java *jvm.Client, access broker.Access, config client.Config) javaSession {
	p := access.Properties()
	p["compression.type"], p["retry.backoff.ms"] = config.Compression.String(), "20"
	p["auto.offset.reset"], p["allow.auto.create.topics"], p["fetch.max.wait.ms"], p["enable.metrics.push"] = "none", "false", "10", "false"
	if !config.ReadUncommitted {
		p["isolation.level"] = "read_committed"
	}
	return javaSession{java, p}
}

func ask[T any](ctx context.Context, s javaSession, call jvm.Call) (result T, err error) {
	call.Config = s.properties
	err = s.java.Do(ctx, call, &result)
	return result, err
}

func (javaSession) close() {}

func (s javaSession) produce(ctx context.Context, topic string, messages []message) ([]place, error) {
	return s.java.Produce(ctx, s.properties, topic, messages)
}

func (s javaSession) read(ctx context.Context, topic string, partition int32, start, end int64) ([]message, error) {
	return ask[[]message](ctx, s, jvm.Call{Op: "read", Name: topic, Partition: partition, Start: start, End: end})
}

func (s javaSession) offset(ctx context.Context, topic string, partition int32, at int64) (int64, error) {
	return ask[int64](ctx, s, jvm.Call{Op: "offset", Name: topic, Partition: partition, Start: at})
}

func (s javaSession) brokers(ctx context.Context) ([]node, error) {
	return ask[[]node](ctx, s, jvm.Call{Op: "brokers"})
}

func (s javaSession) topics(ctx context.Context) ([]string, error) {
	return ask[[]string](ctx, s, jvm.Call{Op: "topics"})
}

func (s javaSession) partitions(ctx context.Context, topic string) ([]partition, error) {
	return ask[[]partition](ctx, s, jvm.Call{Op: "partitions", Name: topic})
}

func (s javaSession) groups(ctx context.Context) ([]string, error) {
	return ask[[]string](ctx, s, jvm.Call{Op: "groups"})
}

func (s javaSession) group(ctx context.Context, name string) (group, error) {
	return ask[group](ctx, s, jvm.Call{Op: "group", Name: name})
}

func (s javaSession) committed(ctx context.Context, name, _ string) ([]place, error) {
	return ask[[]place](ctx, s, jvm.Call{Op: "committed", Name: name})
}
