package check

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// A framer is a client's lowest layer. Messages are described with kmsg's
// types; ours reads and writes their bytes again, so that what travels is its own.
type framer interface {
	encode(request kmsg.Request) []byte
	decode(body []byte, into kmsg.Response) error
	// batch returns a batch of two records.
	batch(producer int64, sequence int32) []byte
	// exchange sends a body to a node, under the header that goes with like, and returns the reply's.
	exchange(ctx context.Context, to node, like kmsg.Request, body []byte) ([]byte, error)
}

func (ourSession) encode(request kmsg.Request) []byte {
	api, _ := wire.Lookup(wire.Key(request.Key()))
	return must(rewrite(request.AppendTo(nil), api.NewRequest(), request.GetVersion()))
}

func (ourSession) decode(body []byte, into kmsg.Response) error {
	api, _ := wire.Lookup(wire.Key(into.Key()))
	body, err := rewrite(body, api.NewResponse(), into.GetVersion())
	if err != nil {
		return err
	}
	return into.ReadFrom(body)
}

func rewrite(body []byte, m wire.Message, version int16) ([]byte, error) {
	if err := wire.Decode(body, m, version); err != nil {
		return nil, err
	}
	return wire.Append(nil, m, version)
}

func (ourSession) batch(producer int64, sequence int32) []byte {
	records := []wire.Record{{Timestamp: epoch, Value: []byte("one")}, {Offset: 1, Timestamp: epoch, Value: []byte("two")}}
	batch := wire.NewBatch(records)
	if producer >= 0 {
		batch.ProducerID, batch.ProducerEpoch, batch.BaseSequence = producer, 0, sequence
	}
	return must(batch.Append(nil, records))
}

func (s ourSession) exchange(ctx context.Context, to node, like kmsg.Request, body []byte) ([]byte, error) {
	conn := must(s.Connect(ctx, to.Address))
	defer conn.Close()
	key, version := wire.Key(like.Key()), like.GetVersion()
	header := wire.RequestHeader{RequestApiKey: key, RequestApiVersion: version, CorrelationId: 77, ClientId: new("kafkaparity")}
	reply, err := conn.Raw(ctx, append(must(header.Append(nil)), body...))
	if err != nil {
		return nil, err
	}
	return new(wire.ResponseHeader).Decode(reply, key, version)
}

func (franzSession) encode(request kmsg.Request) []byte { return request.AppendTo(nil) }

func (franzSession) decode(body []byte, into kmsg.Response) error { return into.ReadFrom(body) }

func (franzSession) batch(producer int64, sequence int32) []byte {
	batch := kmsg.RecordBatch{
		PartitionLeaderEpoch: -1, Magic: 2, LastOffsetDelta: 1, FirstTimestamp: epoch, MaxTimestamp: epoch,
		ProducerID: -1, ProducerEpoch: -1, FirstSequence: -1, NumRecords: 2,
	}
	if producer >= 0 {
		batch.ProducerID, batch.ProducerEpoch, batch.FirstSequence = producer, 0, sequence
	}
	for i, value := range []string{"one", "two"} {
		record := kmsg.Record{OffsetDelta: int32(i), Value: []byte(value)}
		record.Length = int32(len(record.AppendTo(nil)) - 1)
		batch.Records = record.AppendTo(batch.Records)
	}
	batch.Length = int32(len(batch.AppendTo(nil)) - 12)
	return withChecksum(batch.AppendTo(nil))
}

// Places in a batch.
const (
	checksumAt = 17
	coveredAt  = 21
	countAt    = 57
)

func withChecksum(batch []byte) []byte {
	binary.BigEndian.PutUint32(batch[checksumAt:], crc32.Checksum(batch[coveredAt:], crc32.MakeTable(crc32.Castagnoli)))
	return batch
}

func (s franzSession) exchange(ctx context.Context, to node, like kmsg.Request, body []byte) ([]byte, error) {
	reply, err := s.Broker(int(to.ID)).Request(ctx, rawRequest{like, body})
	if err != nil {
		return nil, err
	}
	return reply.(*rawResponse).body, nil
}

// A rawRequest has franz-go send any bytes, at a version that it may not choose.
type rawRequest struct {
	kmsg.Request
	body []byte
}

func (rawRequest) SetVersion(int16)             {}
func (rawRequest) MaxVersion() int16            { return math.MaxInt16 }
func (r rawRequest) AppendTo(dst []byte) []byte { return append(dst, r.body...) }
func (r rawRequest) ResponseKind() kmsg.Response {
	return &rawResponse{Response: r.Request.ResponseKind()}
}

type rawResponse struct {
	kmsg.Response
	body []byte
}

func (r *rawResponse) ReadFrom(body []byte) error {
	r.body = bytes.Clone(body)
	return nil
}

// A line is a framer, and a node to talk to.
type line struct {
	framer
	ctx context.Context
	to  node
}

// lineTo returns a line to the leader of a topic's partition 0, or to another node.
func (t *trial) lineTo(topic string, leader bool) line {
	for _, p := range staged(t.helper.partitions(t.ctx, topic)) {
		for _, n := range staged(t.helper.brokers(t.ctx)) {
			if p.ID == 0 && (n.ID == p.Leader) == leader {
				return line{t.open(way{impatient: true}).(framer), t.ctx, n}
			}
		}
	}
	panic(setback{errors.New("the cluster has no such node")})
}

// send is for a request that is expected to be answered.
func send[R kmsg.Response](l line, request kmsg.Request) R {
	reply := request.ResponseKind()
	return must(reply.(R), l.decode(must(l.exchange(l.ctx, l.to, request, l.encode(request))), reply))
}

// refusal sends a body that does not go with its header.
func (l line) refusal(like kmsg.Request, body []byte) error {
	return errorOf(l.exchange(l.ctx, l.to, like, body))
}
