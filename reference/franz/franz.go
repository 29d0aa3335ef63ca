// Package franz has the wire suite's oracles. The reference is franz-go as its
// users run it. It takes much that Kafka's format does not allow, so the judge
// reads the same bytes strictly and names each flaw.
package franz

import (
	"fmt"
	"strconv"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/diff/layout"
)

// Name is the oracle's, in the ledger and in reports.
const Name = "franz-go"

// Reference observes a probe with kmsg and kgo.
func Reference(c *diff.Case) diff.Observation {
	p := c.Probe
	var value diff.Datum
	var err error
	switch p.Op {
	case layout.Request, layout.Response:
		value, _, err = readMessage(p, p.Bytes)
	case layout.Batches:
		value, err = readBatches(p)
	case layout.Write:
		value, err = Written(p.Bytes)
	case layout.Partition:
		record := &kgo.Record{Key: append([]byte{}, p.Bytes...)}
		value = diff.Datum(strconv.Itoa(kgo.StickyKeyPartitioner(nil).ForTopic("t").Partition(record, int(p.Params["partitions"]))))
	default:
		panic(fmt.Sprintf("no op is named %q", p.Op))
	}
	return layout.Outcome(p, value, err)
}

// Judge observes what it is sure of.
func Judge(c *diff.Case) diff.Observation {
	switch c.Probe.Op {
	case layout.Request, layout.Response:
		return judgeMessage(c.Probe)
	case layout.Batches:
		return judgeBatches(c.Probe)
	}
	return diff.Observation{}
}
