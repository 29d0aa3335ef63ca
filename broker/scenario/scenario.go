// Package scenario writes and reads a topic with our client while the network
// and the cluster fail around it, and audits the result with franz-go.
package scenario

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/proxy"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// table names the scenarios among the broker suite's cases.
const table = "faults"

// Batch is a number of consecutive cases that an [Engine] takes without parting those that share a broker's death.
const Batch = 50 * waveSize

const (
	nodes      = 3
	partitions = 3
	// waveSize is how many scenarios share one death of a real broker.
	waveSize = 7
)

// A Scenario is a write and then a read of one topic, each through a proxy of its own.
type Scenario struct {
	Listener broker.Listener  `json:"listener"`
	Codec    wire.Compression `json:"codec"`
	// Calls to Produce each have PerCall messages of up to Size bytes.
	Calls   int `json:"calls"`
	PerCall int `json:"perCall"`
	Size    int `json:"size"`
	// Windows is into how many ranges each partition's read is divided.
	Windows int           `json:"windows"`
	Write   []proxy.Fault `json:"write"`
	Read    []proxy.Fault `json:"read"`
}

// Cases returns count scenarios. With live, they are for Apache Kafka, and each loses a broker.
func Cases(seed uint64, count int, live bool) []*diff.Case {
	cases := make([]*diff.Case, count)
	for i := range cases {
		random := rand.New(rand.NewPCG(seed, uint64(i)))
		var s Scenario
		if live {
			s = drawLive(random, int32(i/waveSize%nodes), i%2 == 0)
		} else {
			s = draw(random)
		}
		cases[i] = s.Case(fmt.Sprintf("%s/%s/%d", diff.Broker, table, i))
	}
	return cases
}

// Case returns the scenario as a case, whose audit must come out empty.
func (s Scenario) Case(name string) *diff.Case {
	text, _ := diff.Marshal(s) // numbers and strings always encode
	c := &diff.Case{Name: name, Suite: diff.Broker, Probe: &diff.Probe{Op: table + " " + string(text)}, Encoded: map[string]string{}}
	for _, wrong := range wrongs {
		c.Encoded[string(wrong)] = "[]"
	}
	return c
}

func parse(c *diff.Case) (s Scenario, err error) {
	if err := diff.Unmarshal([]byte(strings.TrimPrefix(c.Probe.Op, table)), &s); err != nil {
		return s, fmt.Errorf("%s is no scenario: %w", c.Name, err)
	}
	return s, nil
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func drawLoad(random *rand.Rand) Scenario {
	return Scenario{
		Listener: broker.Plaintext, Codec: oneOf(random, wire.None, wire.None, wire.Gzip, wire.Snappy, wire.LZ4, wire.Zstd),
		Calls: 3 + random.IntN(4), PerCall: partitions + random.IntN(12), Size: oneOf(random, 10, 200, 200, 20_000), Windows: 3 + random.IntN(3),
	}
}

func draw(random *rand.Rand) Scenario {
	s := drawLoad(random)
	s.Listener = oneOf(random, broker.Plaintext, broker.Plaintext, broker.Plaintext, broker.Plaintext, broker.SSL, broker.SASLPlaintext, broker.SASLSSL)
	for _, faults := range []*[]proxy.Fault{&s.Write, &s.Read} {
		for range 1 + random.IntN(3) {
			*faults = append(*faults, drawMishap(random, s.Listener))
		}
		for _, kind := range []proxy.Kind{proxy.MoveLeaders, proxy.Kill} {
			if random.IntN(3) == 0 {
				event := drawFault(random, s.Listener, kind)
				event.Node = new(random.Int32N(nodes))
				event.After /= nodes
				*faults = append(*faults, event)
			}
		}
		// An outage outlasts every retry, so that errors are held to account too.
		if random.IntN(10) == 0 {
			outage := drawFault(random, s.Listener, oneOf(random, proxy.Cut, proxy.Reset, proxy.Stall, proxy.Corrupt))
			outage.Times = oneOf(random, 10, 40, 1_000_000)
			*faults = append(*faults, outage)
		}
	}
	return s
}

func drawLive(random *rand.Rand, victim int32, inWrite bool) Scenario {
	s := drawLoad(random)
	// A mishap can fail three calls outright, and the victim must still be reached after those.
	s.Calls, s.Windows = s.Calls+3, s.Windows+3
	kill := drawFault(random, s.Listener, proxy.Kill)
	kill.Data, kill.Node, kill.After = true, &victim, 1
	s.Write, s.Read = []proxy.Fault{drawMishap(random, s.Listener)}, []proxy.Fault{drawMishap(random, s.Listener)}
	// The kill is listed first, so that no mishap takes its turn.
	if inWrite {
		// Leaders move only afterwards, or the victim might have nothing to do.
		s.Write, s.Read = slices.Insert(s.Write, 0, kill), append(s.Read, drawFault(random, s.Listener, proxy.MoveLeaders))
	} else {
		s.Read = slices.Insert(s.Read, 0, kill)
	}
	return s
}

func drawMishap(random *rand.Rand, l broker.Listener) proxy.Fault {
	f := drawFault(random, l, oneOf(random, proxy.Cut, proxy.Reset, proxy.Stall, proxy.Split, proxy.Corrupt))
	if f.Times = oneOf(random, 1, 1, 2, 3); f.Kind == proxy.Split {
		f.Times *= 20
	}
	return f
}

// drawFault leans towards the replies that carry data: a lost acknowledgement is what breeds duplicates.
func drawFault(random *rand.Rand, l broker.Listener, kind proxy.Kind) proxy.Fault {
	f := proxy.Fault{Kind: kind, Reply: random.IntN(3) > 0, Data: random.IntN(4) > 0, After: random.IntN(8), Times: 1}
	f.At = float64(oneOf(random, 0, 1000, random.IntN(1000), random.IntN(1000))) / 1000
	if l.TLS() {
		f.Data, f.After = false, random.IntN(30)
	}
	return f
}
