// Package check holds the named checks that run our client against a live
// broker, and the engines that run each with our client, franz-go and Kafka's Java client.
//
// A check is written once, against a [session], and says nothing of what the
// answers should be: they are compared with the other clients', and with those
// that Apache Kafka gave when it was captured.
package check

import (
	"slices"
	"sync"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// A check is named table/row.
type check struct {
	name  string
	needs need
	// pin, if set, is the one version of an API that the clients are to speak.
	pin *pin
	run func(*trial)
}

type pin struct {
	key     wire.Key
	version int16
}

// A need is a set of things that a check asks of its bench, or of its client.
type need uint8

const (
	writes need = 1 << iota
	// own is a cluster that was started for the purpose, with every listener.
	own
	threeNodes
	// apache is Apache Kafka, with its jars at hand.
	apache
	// bare is a client that lets its bytes and its dialling be meddled with, as Java's does not.
	bare
)

// reason says why a check with these unmet needs cannot run.
func (n need) reason() string {
	switch {
	case n&apache != 0:
		return "need --kafka"
	case n&own != 0:
		return "need a cluster that parity starts"
	case n&threeNodes != 0:
		return "need --nodes 3"
	}
	return "need --allow-writes"
}

var all = sync.OnceValue(func() []check {
	return slices.Concat(clusterChecks(), versionChecks(), framingChecks(), batchChecks(), recordChecks(), codecChecks(),
		transactionChecks(), logChecks(), timeChecks(), groupChecks(), securityChecks(), routingChecks(), layoutChecks())
})

func find(c *diff.Case) (check, bool) {
	i := slices.IndexFunc(all(), func(k check) bool { return c.Probe != nil && k.name == c.Probe.Op })
	if i < 0 {
		return check{}, false
	}
	return all()[i], true
}

// Cases returns every check, each named broker/table/row.
func Cases() []*diff.Case { return casesWithout(0) }

// EmbeddedCases returns the checks that kfake can run.
func EmbeddedCases() []*diff.Case { return casesWithout(apache) }

func casesWithout(lacking need) (cases []*diff.Case) {
	for _, k := range all() {
		if k.needs&lacking == 0 {
			cases = append(cases, &diff.Case{Name: string(diff.Broker) + "/" + k.name, Suite: diff.Broker, Probe: &diff.Probe{Op: k.name}})
		}
	}
	return cases
}
