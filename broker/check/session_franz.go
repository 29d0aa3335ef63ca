package check

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/jvm"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

type franzSession struct {
	*kgo.Client
	config client.Config
}

func openFranz(config client.Config, more ...kgo.Opt) (franzSession, error) {
	options := append(broker.Brisk(), kgo.ProducerBatchCompression(map[wire.Compression]kgo.CompressionCodec{
		wire.Gzip: kgo.GzipCompression(), wire.Snappy: kgo.SnappyCompression(), wire.LZ4: kgo.Lz4Compression(), wire.Zstd: kgo.ZstdCompression(),
	}[config.Compression]))
	if config.RetryTimeout < 0 {
		options = append(options, kgo.RequestRetries(0))
	} else {
		options = append(options, kgo.AlwaysRetryEOF()) // or it gives up on a bootstrap server that hangs up, with others untried
	}
	for key, version := range config.MaxVersions {
		versions := kversion.Stable()
		versions.SetMaxKeyVersion(int16(key), version)
		options = append(options, kgo.MaxVersions(versions))
	}
	franz, err := broker.Franz(config, append(options, more...)...)
	return franzSession{franz, config}, err
}

func (s franzSession) close() { s.Close() }

func (s franzSession) admin() *kadm.Client { return kadm.NewClient(s.Client) }

func (s franzSession) produce(ctx context.Context, topic string, messages []message) ([]place, error) {
	if messages[0].Partition == nil {
		keyed, err := openFranz(s.config, kgo.RecordPartitioner(kgo.StickyKeyPartitioner(nil)))
		if err != nil {
			return nil, err
		}
		defer keyed.Close()
		s = keyed
	}
	records := franzRecords(topic, messages)
	err := s.ProduceSync(ctx, records...).FirstErr()
	return each(records, func(r *kgo.Record) place { return place{Partition: r.Partition, Offset: r.Offset} }), err
}

func franzRecords(topic string, messages []message) []*kgo.Record {
	return each(messages, func(m message) *kgo.Record {
		r := &kgo.Record{Topic: topic, Key: m.Key, Value: m.Value, Timestamp: time.UnixMilli(m.Timestamp)}
		r.Headers = each(m.Headers, func(h jvm.Header) kgo.RecordHeader { return kgo.RecordHeader(h) })
		if m.Partition != nil {
			r.Partition = *m.Partition
		}
		return r
	})
}

func (s franzSession) read(ctx context.Context, topic string, partition int32, start, end int64) ([]message, error) {
	records, err := s.records(ctx, topic, partition, start, end)
	return each(records, franzMessage), err
}

func franzMessage(r *kgo.Record) message {
	headers := each(r.Headers, func(h kgo.RecordHeader) jvm.Header { return jvm.Header(h) })
	return message{Offset: r.Offset, Timestamp: r.Timestamp.UnixMilli(), LogAppendTime: r.Attrs.TimestampType() == 1, Key: r.Key, Value: r.Value, Headers: headers}
}

// records reads with a client of its own. It asks for the markers too, to tell when it has come to the end.
func (s franzSession) records(ctx context.Context, topic string, partition int32, start, end int64) (records []*kgo.Record, err error) {
	isolation := kgo.ReadCommitted()
	if s.config.ReadUncommitted {
		isolation = kgo.ReadUncommitted()
	}
	consumer, err := openFranz(s.config, kgo.FetchIsolationLevel(isolation), kgo.KeepControlRecords(), kgo.ConsumeResetOffset(kgo.NoResetOffset()),
		kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{topic: {partition: kgo.NewOffset().At(start)}}))
	if err != nil {
		return nil, err
	}
	defer consumer.Close()
	for next := start; next < end; {
		fetches := consumer.PollFetches(ctx)
		if err := fetches.Err(); err != nil {
			return nil, err
		}
		for r := range fetches.RecordsAll() {
			if next = r.Offset + 1; r.Offset < end && !r.Attrs.IsControl() {
				records = append(records, r)
			}
		}
	}
	return records, nil
}

// offset does without kadm, which answers a time that is too late with the end of the log.
func (s franzSession) offset(ctx context.Context, topic string, partition int32, at int64) (offset int64, err error) {
	asked := kmsg.NewListOffsetsRequestTopicPartition()
	asked.Partition, asked.Timestamp = partition, at
	request := kmsg.NewPtrListOffsetsRequest()
	request.Topics = []kmsg.ListOffsetsRequestTopic{{Topic: topic, Partitions: []kmsg.ListOffsetsRequestTopicPartition{asked}}}
	if !s.config.ReadUncommitted {
		request.IsolationLevel = 1
	}
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return 0, err
	}
	found := reply.Topics[0].Partitions[0]
	return found.Offset, kerr.ErrorForCode(found.ErrorCode)
}

// metadata is always asked afresh, which kadm's is not. Nil topics are all of them.
func (s franzSession) metadata(ctx context.Context, topics []kmsg.MetadataRequestTopic) (*kmsg.MetadataResponse, error) {
	reply, err := (&kmsg.MetadataRequest{Topics: topics}).RequestWith(ctx, s)
	if err != nil {
		return new(kmsg.MetadataResponse), err
	}
	return reply, nil
}

func (s franzSession) brokers(ctx context.Context) ([]node, error) {
	reply, err := s.metadata(ctx, []kmsg.MetadataRequestTopic{})
	return each(reply.Brokers, func(b kmsg.MetadataResponseBroker) node {
		return node{b.NodeID, client.Broker{Host: b.Host, Port: b.Port}.Addr()}
	}), err
}

func (s franzSession) topics(ctx context.Context) ([]string, error) {
	reply, err := s.metadata(ctx, nil)
	topics := slices.DeleteFunc(reply.Topics, func(t kmsg.MetadataResponseTopic) bool { return t.IsInternal })
	return each(topics, func(t kmsg.MetadataResponseTopic) string { return *t.Topic }), err
}

func (s franzSession) partitions(ctx context.Context, topic string) ([]partition, error) {
	reply, err := s.metadata(ctx, []kmsg.MetadataRequestTopic{{Topic: &topic}})
	if err != nil {
		return nil, err
	}
	return each(reply.Topics[0].Partitions, func(p kmsg.MetadataResponseTopicPartition) partition {
		return partition{p.Partition, p.Leader, p.Replicas}
	}), kerr.ErrorForCode(reply.Topics[0].ErrorCode)
}

func (s franzSession) groups(ctx context.Context) ([]string, error) {
	groups, err := s.admin().ListGroups(ctx)
	return groups.Groups(), err
}

func (s franzSession) group(ctx context.Context, name string) (group, error) {
	described, err := s.admin().DescribeGroups(ctx, name)
	g := described[name]
	if g.State == "Dead" { // as brokers said it before DescribeGroups v6
		g.Err = kerr.GroupIDNotFound
	}
	return group{g.State, g.Protocol, each(g.Members, func(m kadm.DescribedGroupMember) member {
		seen := member{ClientID: m.ClientID}
		if assigned, ok := m.Assigned.AsConsumer(); ok {
			for _, t := range assigned.Topics {
				seen.Partitions = append(seen.Partitions, t.Partitions...)
			}
		}
		return seen
	})}, errors.Join(err, g.Err)
}

// committed names the partitions, since OffsetFetch v1 cannot ask for all.
func (s franzSession) committed(ctx context.Context, name, topic string) (commits []place, err error) {
	request := kmsg.OffsetFetchRequest{Group: name, Topics: []kmsg.OffsetFetchRequestTopic{{Topic: topic, Partitions: []int32{0, 1, 2}}}}
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return nil, err
	}
	err = kerr.ErrorForCode(reply.ErrorCode)
	for _, t := range reply.Topics {
		for _, p := range t.Partitions {
			if err = errors.Join(err, kerr.ErrorForCode(p.ErrorCode)); p.Offset >= 0 {
				commits = append(commits, place{Partition: p.Partition, Offset: p.Offset})
			}
		}
	}
	return commits, err
}
