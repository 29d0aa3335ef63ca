// Package broker starts Kafka clusters on loopback: kfake in this process, or
// Apache Kafka itself.
package broker

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/broker/jvm"
)

const loopback = "127.0.0.1"

// The users that a cluster knows, who have the same password. ScramUser has
// every character that SCRAM escapes, and cannot use PLAIN.
const (
	User      = "parity"
	ScramUser = "a,b=c"
)

// Options describe a cluster. The zero value is one kfake node with a plaintext listener.
type Options struct {
	// Kafka is a version of Apache Kafka, or empty for kfake.
	Kafka string
	// Nodes is 1 or 3.
	Nodes int
	// Listeners are opened beside [Plaintext]. Each of kfake's has topics of its own.
	Listeners []Listener
	// Progress, if set, is told of anything slow.
	Progress io.Writer
}

// Check returns an error if no cluster could be started with the options.
func (o Options) Check() error {
	if !slices.Contains([]int{0, 1, 3}, o.Nodes) {
		return fmt.Errorf("a cluster has 1 node or 3, not %d", o.Nodes)
	}
	if o.Kafka == "" {
		return nil
	}
	return jvm.CheckVersion(o.Kafka)
}

// A Cluster is running brokers, whose node ids count from 0.
type Cluster struct {
	// Release is nil for kfake.
	Release *jvm.Release

	options        Options
	addresses      map[Listener][]string
	server, client Identity
	password       string
	nodes          nodes

	mu   sync.Mutex
	java *jvm.Client
}

// nodes is what differs between kfake and Kafka.
type nodes interface {
	kill(node int32) error
	restart(ctx context.Context, node int32) error
	moveLeaders(ctx context.Context, topic string) error
	// failed gives the reason when a node ends unasked.
	failed() <-chan error
	close() error
}

// Start returns a cluster that is ready for use. It outlives ctx: Close it.
func Start(ctx context.Context, options Options) (*Cluster, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	options.Nodes = max(options.Nodes, 1)
	options.Listeners = slices.DeleteFunc(Listeners(), func(l Listener) bool { return l != Plaintext && !slices.Contains(options.Listeners, l) })
	if options.Progress == nil {
		options.Progress = io.Discard
	}
	// The password has what SCRAM escapes in a user's name and not here, and what SASLprep would rewrite.
	c := &Cluster{options: options, addresses: map[Listener][]string{}, password: rand.Text() + ",=\u2168"}
	var serverErr, clientErr error
	c.server, serverErr = NewIdentity("broker")
	c.client, clientErr = NewIdentity("client")
	if err := errors.Join(serverErr, clientErr); err != nil {
		return nil, err
	}
	start := c.startKafka
	if options.Kafka == "" {
		start = c.startFake
	}
	if err := start(ctx); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// Name is "kfake", or as in "Kafka 4.3.1".
func (c *Cluster) Name() string {
	if c.Release == nil {
		return "kfake"
	}
	return "Kafka " + c.Release.Version
}

// Brokers returns the plaintext listener's addresses, by node id.
func (c *Cluster) Brokers() []string { return slices.Clone(c.addresses[Plaintext]) }

// Access returns the way in through a listener.
func (c *Cluster) Access(l Listener) Access {
	a := Access{Listener: l, Brokers: slices.Clone(c.addresses[l])}
	if l.TLS() {
		a.Trusted = c.server.Certificate
	}
	if l == MutualTLS {
		a.Identity = c.client
	}
	if l.SASL() {
		a.Mechanism, a.Username, a.Password = ScramSHA256, User, c.password
	}
	return a
}

// Java returns Kafka's own client, which the cluster starts once and closes.
func (c *Cluster) Java() (_ *jvm.Client, err error) {
	if c.Release == nil {
		return nil, errors.New("kfake comes with no Java client")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.java == nil {
		c.java, err = c.Release.StartClient()
	}
	return c.java, err
}

// ProduceWithJava has Kafka's Java producer write messages, and returns where each went.
func (c *Cluster) ProduceWithJava(ctx context.Context, topic string, messages []jvm.Message) ([]jvm.Place, error) {
	java, err := c.Java()
	if err != nil {
		return nil, err
	}
	return java.Produce(ctx, c.Access(Plaintext).Properties(), topic, messages)
}

// CreateTopic is the function of that name, through the plaintext listener.
func (c *Cluster) CreateTopic(ctx context.Context, topic string, partitions int32, configs map[string]string) error {
	franz, err := c.Access(Plaintext).Franz()
	if err != nil {
		return err
	}
	defer franz.Close()
	return CreateTopic(ctx, franz, topic, partitions, configs)
}

// Kill ends a node with no warning to it or to anyone else.
func (c *Cluster) Kill(node int32) error { return c.nodes.kill(node) }

// Restart brings a killed node back at its addresses, and waits until it has caught up.
func (c *Cluster) Restart(ctx context.Context, node int32) error { return c.nodes.restart(ctx, node) }

// MoveLeaders asks for another leader for each of a topic's partitions.
func (c *Cluster) MoveLeaders(ctx context.Context, topic string) error {
	return c.nodes.moveLeaders(ctx, topic)
}

// Failed delivers the reason, with the node's log, if a node ends unasked.
func (c *Cluster) Failed() <-chan error { return c.nodes.failed() }

// Close ends every process of the cluster's, and removes its files.
func (c *Cluster) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.java != nil {
		c.java.Close()
	}
	if c.nodes == nil {
		return nil
	}
	return c.nodes.close()
}

// CreateTopic makes a topic with the cluster's default number of replicas, and
// waits until every broker knows of it and each partition's leader serves it.
func CreateTopic(ctx context.Context, franz *kgo.Client, topic string, partitions int32, configs map[string]string) error {
	settings := map[string]*string{}
	for name, value := range configs {
		settings[name] = &value
	}
	admin := kadm.NewClient(franz)
	if _, err := admin.CreateTopic(ctx, partitions, -1, settings, topic); err != nil {
		return fmt.Errorf("creating the topic %s: %w", topic, err)
	}
	return Await(ctx, time.Minute, "the topic "+topic, func(ctx context.Context) error { return served(ctx, franz, topic) })
}

func served(ctx context.Context, franz *kgo.Client, topic string) error {
	for _, broker := range franz.DiscoveredBrokers() {
		metadata := kmsg.NewPtrMetadataRequest()
		metadata.Topics = []kmsg.MetadataRequestTopic{{Topic: &topic}}
		known, err := metadata.RequestWith(ctx, broker)
		if err != nil {
			return err
		}
		for _, t := range known.Topics {
			if t.ErrorCode != 0 {
				return kerr.ErrorForCode(t.ErrorCode)
			}
		}
	}
	ends, err := kadm.NewClient(franz).ListEndOffsets(ctx, topic)
	return errors.Join(err, ends.Error())
}

// Await calls ready until it gives no error, for as long as patience and ctx allow.
func Await(ctx context.Context, patience time.Duration, what string, ready func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("gave up after %v", patience))
	defer cancel()
	for pause := time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		err := ready(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("waiting for %s (%v): %w", what, err, context.Cause(ctx)) //nolint:errorlint // the last answer is only a clue
		case <-time.After(pause):
		}
	}
}
