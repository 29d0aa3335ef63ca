package check

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

func fetchRequest(version int16, topic string) *kmsg.FetchRequest {
	first := kmsg.NewFetchRequestTopicPartition()
	first.PartitionMaxBytes = 1 << 20
	request := kmsg.NewPtrFetchRequest()
	request.Version, request.Topics = version, []kmsg.FetchRequestTopic{{Topic: topic, Partitions: []kmsg.FetchRequestTopicPartition{first}}}
	return request
}

func produceRequest(version int16, topic string, batch []byte) *kmsg.ProduceRequest {
	return &kmsg.ProduceRequest{Version: version, Acks: -1, TimeoutMillis: 30_000, Topics: []kmsg.ProduceRequestTopic{
		{Topic: topic, Partitions: []kmsg.ProduceRequestTopicPartition{{Records: batch}}},
	}}
}

// framingChecks have each trap in its right form and its wrong one. A user's cluster is sent no wrong ones.
func framingChecks() (checks []check) {
	add := func(row string, needs need, run func(t *trial, l line, topic string)) {
		checks = append(checks, check{name: "framing/" + row, needs: writes | bare | needs, run: func(t *trial) {
			run(t, t.lineTo(t.plainTopic(), true), t.plainTopic())
		}})
	}
	versions := func() *kmsg.ApiVersionsRequest {
		return &kmsg.ApiVersionsRequest{Version: 3, ClientSoftwareName: "kafkaparity", ClientSoftwareVersion: "1"}
	}
	offersFetch := func(reply *kmsg.ApiVersionsResponse) bool {
		return slices.ContainsFunc(reply.ApiKeys, func(k kmsg.ApiVersionsResponseApiKey) bool { return k.ApiKey == 1 && k.MaxVersion >= 4 })
	}
	add("api-versions-header-without-tags", 0, func(t *trial, l line, _ string) {
		t.see("understood", offersFetch(send[*kmsg.ApiVersionsResponse](l, versions())))
	})
	add("api-versions-header-with-tags", 0, func(t *trial, l line, _ string) {
		body, reply := must(l.exchange(t.ctx, l.to, versions(), l.encode(versions()))), &kmsg.ApiVersionsResponse{Version: 3}
		t.see("understood", l.decode(body[1:], reply) == nil && offersFetch(reply)) // as if the first byte were the header's count of tags
	})

	seeListed := func(t *trial, l line, topic string, request *kmsg.MetadataRequest) {
		t.see("listed", slices.ContainsFunc(send[*kmsg.MetadataResponse](l, request).Topics, func(listed kmsg.MetadataResponseTopic) bool {
			return *listed.Topic == topic && len(listed.Partitions) == 3
		}))
	}
	add("null-array-as-00", 0, func(t *trial, l line, topic string) { seeListed(t, l, topic, &kmsg.MetadataRequest{Version: 9}) })
	add("null-array-as-ff", own, func(t *trial, l line, _ string) {
		request := &kmsg.MetadataRequest{Version: 9}
		t.seeCause("null as ff", l.refusal(request, append([]byte{0xff}, l.encode(request)[1:]...)))
	})

	metadata := func(version int16) *kmsg.MetadataRequest {
		return &kmsg.MetadataRequest{Version: version, IncludeTopicAuthorizedOperations: true}
	}
	add("metadata-v10-with-three-booleans", 0, func(t *trial, l line, topic string) { seeListed(t, l, topic, metadata(10)) })
	add("metadata-v11-with-two-booleans", 0, func(t *trial, l line, topic string) { seeListed(t, l, topic, metadata(11)) })
	add("metadata-v10-with-two-booleans", own, func(t *trial, l line, _ string) {
		t.seeCause("too few", l.refusal(metadata(10), l.encode(metadata(11))))
	})
	add("metadata-v11-with-three-booleans", own, func(t *trial, l line, _ string) {
		t.seeCause("too many", l.refusal(metadata(11), l.encode(metadata(10))))
	})

	add("fetch-v12-by-name", 0, func(t *trial, l line, topic string) {
		fetched := send[*kmsg.FetchResponse](l, fetchRequest(12, topic)).Topics[0].Partitions[0]
		t.see("code and end", []int64{int64(fetched.ErrorCode), fetched.HighWatermark})
	})
	add("fetch-v13-by-name", own, func(t *trial, l line, topic string) {
		t.seeCause("by name", l.refusal(fetchRequest(13, topic), l.encode(fetchRequest(12, topic))))
	})
	add("produce-v2-is-offered-and-refused", own, func(t *trial, l line, topic string) {
		body := l.encode(produceRequest(3, t.newTopic(1), l.batch(-1, 0)))
		t.seeCause("produce v2", l.refusal(produceRequest(2, topic, nil), body[2:])) // v3 begins with a null transactional id
	})
	return append(checks, check{name: "framing/fetch-from-another-node", needs: own | threeNodes | bare, run: func(t *trial) {
		topic := t.plainTopic()
		fetched := send[*kmsg.FetchResponse](t.lineTo(topic, false), fetchRequest(10, topic)) // from v11, followers serve too
		t.seeCause("not the leader", wire.ErrorCode(fetched.Topics[0].Partitions[0].ErrorCode).Err())
	}})
}

// batchChecks send batches by hand: damaged ones, and the repeats that make a retry safe.
func batchChecks() (checks []check) {
	add := func(row string, needs need, batches func(*trial, line) [][]byte) {
		checks = append(checks, check{name: "batches/" + row, needs: writes | bare | needs, run: func(t *trial) {
			topic := t.newTopic(1)
			l := t.lineTo(topic, true)
			t.see(row, each(batches(t, l), func(batch []byte) string {
				stored := send[*kmsg.ProduceResponse](l, produceRequest(9, topic, batch)).Topics[0].Partitions[0]
				if stored.ErrorCode != 0 {
					return wire.ErrorCode(stored.ErrorCode).Error()
				}
				return fmt.Sprint("stored at ", stored.BaseOffset)
			}))
			t.see("end after "+row, staged(t.helper.offset(t.ctx, topic, 0, client.Latest)))
		}})
	}
	changed := func(change func([]byte) []byte) func(*trial, line) [][]byte {
		return func(_ *trial, l line) [][]byte { return [][]byte{change(l.batch(-1, 0))} }
	}
	add("good-crc", 0, changed(bytes.Clone))
	add("bad-crc", own, changed(func(b []byte) []byte { b[checksumAt]++; return b }))
	add("damaged-record", own, changed(func(b []byte) []byte { b[len(b)-2]++; return b }))
	add("wrong-record-count", own, changed(func(b []byte) []byte { b[countAt+3]++; return withChecksum(b) }))
	add("cut-short", own, changed(func(b []byte) []byte { return b[:len(b)-1] }))

	sequences := func(sequences ...int32) func(*trial, line) [][]byte {
		return func(t *trial, l line) [][]byte {
			var id int64
			t.await("a producer id", func(ctx context.Context) error {
				reply, err := kmsg.NewPtrInitProducerIDRequest().RequestWith(ctx, t.helper)
				if err != nil {
					return err
				}
				id = reply.ProducerID
				return kerr.ErrorForCode(reply.ErrorCode)
			})
			return each(sequences, func(sequence int32) []byte { return l.batch(id, sequence) })
		}
	}
	add("repeat-is-stored-once", 0, sequences(0, 0, 2))
	add("earlier-repeat-is-stored-once", 0, sequences(0, 2, 4, 0))
	add("gap-in-the-sequence", own, sequences(0, 4, 2))
	return checks
}
