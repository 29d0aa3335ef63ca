package franz

import (
	"bytes"
	"errors"
	"reflect"
	"sync"

	"github.com/twmb/franz-go/pkg/kbin"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/diff/layout"
)

// A Message is a kmsg request or response.
type Message interface {
	SetVersion(int16)
	IsFlexible() bool
	AppendTo([]byte) []byte
	ReadFrom([]byte) error
}

// A Kind is a message at a version.
type Kind struct {
	Op           string
	API, Version int16
}

// Kinds lists each request and response at each version that the subject must speak.
var Kinds = sync.OnceValue(func() (kinds []Kind) {
	for _, api := range []struct {
		key      kmsg.Key
		min, max int16
	}{
		{kmsg.Produce, 3, 9}, {kmsg.Fetch, 4, 12}, {kmsg.ListOffsets, 1, 7}, {kmsg.Metadata, 1, 12},
		{kmsg.OffsetFetch, 1, 8}, {kmsg.FindCoordinator, 0, 4}, {kmsg.DescribeGroups, 0, 5}, {kmsg.ListGroups, 0, 4},
		{kmsg.SASLHandshake, 1, 1}, {kmsg.ApiVersions, 0, 3}, {kmsg.InitProducerID, 0, 4}, {kmsg.SASLAuthenticate, 0, 2},
	} {
		for version := api.min; version <= api.max; version++ {
			kinds = append(kinds, Kind{layout.Response, api.key.Int16(), version}, Kind{layout.Request, api.key.Int16(), version})
		}
	}
	return kinds
})

func kindOf(p *diff.Probe) Kind {
	return Kind{p.Op, int16(p.Params["api"]), int16(p.Params["version"])}
}

// New returns a message of this kind that holds its defaults.
func (k Kind) New() Message {
	var m Message = kmsg.ResponseForKey(k.API)
	if k.Op == layout.Request {
		m = kmsg.RequestForKey(k.API)
	}
	m.SetVersion(k.Version)
	return m
}

var layouts sync.Map // by Kind

// Layout returns the fields that kmsg writes.
func (k Kind) Layout() *layout.Layout {
	known, ok := layouts.Load(k)
	if !ok {
		known, _ = layouts.LoadOrStore(k, layout.Learn(layout.Library{
			Encode: func(m any) []byte { return m.(Message).AppendTo([]byte{}) },
			Name:   kafkaName,
			Tags:   func(field reflect.Value, each func(uint32, []byte)) { field.Addr().Interface().(*kmsg.Tags).Each(each) },
		}, k.New()))
	}
	return known.(*layout.Layout)
}

// readMessage also returns the body as kmsg writes it again.
func readMessage(p *diff.Probe, body []byte) (value diff.Datum, rewritten []byte, err error) {
	kind := kindOf(p)
	m := kind.New()
	if err := m.ReadFrom(body); err != nil {
		return "", nil, err
	}
	if rewritten = m.AppendTo([]byte{}); rewritten == nil {
		return "", nil, errors.New("it cannot be written again")
	}
	framed := kbin.AppendInt32(nil, layout.CorrelationID)
	if request, ok := m.(kmsg.Request); ok {
		const size = 4
		framed = kmsg.NewRequestFormatter(kmsg.FormatterClientID(layout.ClientID)).AppendRequest(nil, request, layout.CorrelationID)[size:]
	} else {
		// kmsg has no response header. This is the one that kgo reads and kfake writes.
		if m.IsFlexible() && kind.API != kmsg.ApiVersions.Int16() {
			framed = append(framed, 0)
		}
		framed = append(framed, rewritten...)
	}
	return kind.Layout().Message(m, framed), rewritten, nil
}

// judgeMessage is sure of bytes that kmsg would write itself, and of bytes that it does not need all of.
func judgeMessage(p *diff.Probe) (o diff.Observation) {
	value, rewritten, err := readMessage(p, p.Bytes)
	later := kindOf(p).hasLaterTags() && kindOf(p).holdsLaterTag(p.Bytes)
	switch {
	case err != nil:
	case bytes.Equal(rewritten, p.Bytes):
		if !later {
			o = layout.Outcome(p, value, nil)
		}
	case len(p.Bytes) > 0 && kindOf(p).New().ReadFrom(p.Bytes[:len(p.Bytes)-1]) == nil:
		o = layout.Outcome(p, "", errors.New("bytes follow the message"))
		o.Flaws = []string{"trailing bytes"}
	default:
		o.Flaws = []string{"not as any writer spells it"}
	}
	if later {
		o.Flaws = append(o.Flaws, "perhaps a tag of a later version")
	}
	return o
}

// hasLaterTags reports whether kmsg reads, at this version, a tag that Kafka added in a later one.
func (k Kind) hasLaterTags() bool {
	return k.New().IsFlexible() && (k.API == kmsg.Fetch.Int16() || k.API == kmsg.Produce.Int16() && k.Op == layout.Response)
}

// holdsLaterTag is false only if the fields of the message's own version account for every byte.
func (k Kind) holdsLaterTag(body []byte) bool {
	m := k.New()
	if m.ReadFrom(body) != nil {
		return true
	}
	switch m := m.(type) {
	case *kmsg.FetchRequest:
		m.ReplicaState = kmsg.NewFetchRequestReplicaState()
		for _, topic := range m.Topics {
			for i := range topic.Partitions {
				p, defaults := &topic.Partitions[i], kmsg.NewFetchRequestTopicPartition()
				p.HighWatermark, p.ReplicaDirectoryID = defaults.HighWatermark, defaults.ReplicaDirectoryID
			}
		}
	case *kmsg.FetchResponse:
		m.Brokers = nil
	case *kmsg.ProduceResponse:
		m.Brokers = nil
		for _, topic := range m.Topics {
			for i := range topic.Partitions {
				topic.Partitions[i].CurrentLeader = kmsg.NewProduceResponseTopicPartitionCurrentLeader()
			}
		}
	}
	return !bytes.Equal(m.AppendTo(nil), body)
}
