package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// A wrong is something that no fault excuses. Each is a step of the observation.
type wrong string

const (
	lost      wrong = "acknowledged but not stored"
	repeated  wrong = "stored twice"
	phantom   wrong = "reported as not stored but stored"
	misplaced wrong = "stored out of place"
	garbled   wrong = "stored but never sent"
	misread   wrong = "read otherwise than stored"
	cutShort  wrong = "read in part with no error"
	unclear   wrong = "errors that name neither broker nor topic"
)

var wrongs = []wrong{lost, repeated, phantom, misplaced, garbled, misread, cutShort, unclear}

// An audit lists the instances of each wrong.
type audit map[wrong][]string

func (a audit) add(w wrong, format string, args ...any) {
	a[w] = append(a[w], fmt.Sprintf(format, args...))
}

func (a audit) observation() (o diff.Observation) {
	for _, w := range wrongs {
		list, _ := diff.Marshal(a[w]) // strings always encode
		o.Steps = append(o.Steps, diff.Step{At: string(w), Value: diff.Datum(list)})
	}
	return o
}

// A sent is a message, and what the client said became of it.
type sent struct {
	client.Message
	outcome client.Produced
}

// A log is what franz-go reads from a topic, by partition.
type log [partitions][]*kgo.Record

// write holds a log to what the client said of its writes. Records with no key are not the client's.
func (a audit) write(messages []sent, stored log) {
	copies := map[string][]*kgo.Record{}
	for _, r := range slices.Concat(stored[:]...) {
		if r.Key == nil {
			continue
		}
		copies[string(r.Key)] = append(copies[string(r.Key)], r)
		if !slices.ContainsFunc(messages, func(m sent) bool { return bytes.Equal(m.Key, r.Key) && bytes.Equal(m.Value, r.Value) }) {
			a.add(garbled, "%q at %d:%d", r.Key, r.Partition, r.Offset)
		}
	}
	var next [partitions]int64
	for _, m := range messages {
		found, err := copies[string(m.Key)], m.outcome.Err
		_, unknown := errors.AsType[*client.OutcomeUnknownError](err)
		switch {
		case len(found) > 1:
			a.add(repeated, "%s at offsets %d and %d", m.Key, found[0].Offset, found[1].Offset)
		case err == nil && len(found) == 0:
			a.add(lost, "%s", m.Key)
		case err == nil:
			r := found[0]
			if r.Partition != *m.Partition || r.Partition != m.outcome.Partition || r.Offset < next[r.Partition] || m.outcome.Offset >= 0 && r.Offset != m.outcome.Offset {
				a.add(misplaced, "%s at %d:%d, acknowledged at %d:%d", m.Key, r.Partition, r.Offset, m.outcome.Partition, m.outcome.Offset)
			}
			next[r.Partition] = r.Offset + 1
		case len(found) > 0 && !unknown:
			a.add(phantom, "%s: %v", m.Key, err)
		}
	}
}

// read holds what a cursor gave, and the error that ended it, to the part of the log that it was to read.
func (a audit) read(got []wire.Record, err error, stored []*kgo.Record) {
	for i, r := range got {
		if i >= len(stored) || r.Offset != stored[i].Offset || r.Timestamp != stored[i].Timestamp.UnixMilli() ||
			!bytes.Equal(r.Key, stored[i].Key) || !bytes.Equal(r.Value, stored[i].Value) {
			a.add(misread, "%q at offset %d", r.Key, r.Offset)
			return
		}
	}
	if err == nil && len(got) < len(stored) {
		a.add(cutShort, "%d of %d records", len(got), len(stored))
	}
}

func (a audit) explain(err error, topic string) {
	if _, named := errors.AsType[*client.BrokerError](err); err != nil && !named && !strings.Contains(err.Error(), topic) {
		a.add(unclear, "%v", err)
	}
}
