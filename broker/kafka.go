package broker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/sync/errgroup"

	"github.com/kafkaparity/kafkaparity/broker/jvm"
)

// startPatience allows for a machine that is far slower than most.
const startPatience = 5 * time.Minute

// kafkaNodes is Apache Kafka in KRaft mode, each node both broker and controller.
type kafkaNodes struct {
	*Cluster
	dir      string
	failures chan error

	mu sync.Mutex
	// running has, for each live node, a function that ends it and waits.
	running map[int32]func()
}

func (c *Cluster) startKafka(ctx context.Context) (err error) {
	version := c.options.Kafka
	c.Release, err = jvm.Install(ctx, version, func(dir string) {
		fmt.Fprintf(c.options.Progress, "installing Kafka %s in %s\n", version, dir)
	})
	if err != nil {
		return err
	}
	k := &kafkaNodes{Cluster: c, failures: make(chan error, 1), running: map[int32]func(){}}
	if k.dir, err = os.MkdirTemp("", "kafkaparity-kafka-"); err != nil {
		return err
	}
	c.nodes = k
	fmt.Fprintf(c.options.Progress, "starting Kafka %s\n", version)
	if err := k.assignPorts(ctx); err != nil {
		return err
	}
	clusterID := newClusterID()
	group, groupCtx := errgroup.WithContext(ctx)
	for node := range int32(c.options.Nodes) {
		group.Go(func() error { return k.format(groupCtx, node, clusterID) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for node := range int32(c.options.Nodes) {
		if err := k.launch(node); err != nil {
			return err
		}
	}
	if err := k.await(ctx, "every node to join", k.whole); err != nil {
		return err
	}
	return k.addUsers(ctx)
}

func (k *kafkaNodes) path(node int32, name string) string {
	return filepath.Join(k.dir, strconv.Itoa(int(node)), name)
}

func (k *kafkaNodes) format(ctx context.Context, node int32, clusterID string) error {
	if err := os.Mkdir(k.path(node, ""), 0o700); err != nil {
		return err
	}
	if err := WriteProperties(k.path(node, "server.properties"), k.properties(node)); err != nil {
		return err
	}
	tool := k.Release.Command(ctx, k.path(node, ""), "kafka.tools.StorageTool", "format", "-t", clusterID, "-c", "server.properties")
	if err := jvm.Run(ctx, tool); err != nil {
		return fmt.Errorf("formatting %s's storage: %w", k.Name(), err)
	}
	return nil
}

func (k *kafkaNodes) launch(node int32) error {
	log, err := os.Create(k.path(node, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	life, end := context.WithCancel(context.Background())
	command := k.Release.Command(life, k.path(node, ""), "Node", "server.properties", k.dir)
	command.Stdout, command.Stderr = log, log
	// The node lives while this pipe is open.
	if _, err = command.StdinPipe(); err == nil {
		err = command.Start()
	}
	if err != nil {
		end()
		return err
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if _ = command.Wait(); life.Err() == nil {
			select {
			case k.failures <- fmt.Errorf("%s ended with %v. %s", k.Name(), command.ProcessState, k.log(node)):
			default:
			}
		}
	}()
	k.mu.Lock()
	defer k.mu.Unlock()
	k.running[node] = func() { end(); <-ended }
	return nil
}

func (k *kafkaNodes) log(node int32) string {
	text, _ := os.ReadFile(k.path(node, "log")) // a node that never started has none
	return fmt.Sprintf("The log of node %d ends:\n%s", node, jvm.Tail(text))
}

// await is [Await], but gives up at once on a node's death, and shows the logs.
func (k *kafkaNodes) await(parent context.Context, what string, ready func(context.Context) error) error {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- Await(ctx, startPatience, what, ready) }()
	select {
	case err := <-k.failures:
		return err
	case err := <-done:
		if err != nil && parent.Err() == nil {
			for node := range int32(k.options.Nodes) {
				err = fmt.Errorf("%w\n%s", err, k.log(node))
			}
		}
		return err
	}
}

// ask runs f with a client that knows one address, and does not retry.
func ask(access Access, address string, f func(*kadm.Client) error) error {
	access.Brokers = []string{address}
	franz, err := access.Franz(kgo.RequestRetries(0))
	if err != nil {
		return err
	}
	defer franz.Close()
	return f(kadm.NewClient(franz))
}

// whole returns nil once every node sees all the others, and no replica lags.
func (k *kafkaNodes) whole(ctx context.Context) error {
	for _, address := range k.addresses[Plaintext] {
		if err := ask(k.Access(Plaintext), address, func(admin *kadm.Client) error {
			metadata, err := admin.Metadata(ctx)
			if err == nil && len(metadata.Brokers) < k.options.Nodes {
				err = fmt.Errorf("%s sees %d brokers", address, len(metadata.Brokers))
			}
			metadata.Topics.EachPartition(func(p kadm.PartitionDetail) {
				if len(p.ISR) < len(p.Replicas) {
					err = fmt.Errorf("a replica of %s lags", p.Topic)
				}
			})
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

// addUsers goes through the API, since the storage tool cannot take a comma in a name or a password.
func (k *kafkaNodes) addUsers(ctx context.Context) error {
	i := slices.IndexFunc(k.options.Listeners, Listener.SASL)
	if i < 0 {
		return nil
	}
	access := k.Access(k.options.Listeners[i])
	for _, credential := range []kadm.UpsertSCRAM{
		{User: ScramUser, Mechanism: kadm.ScramSha256}, {User: User, Mechanism: kadm.ScramSha512}, {User: User, Mechanism: kadm.ScramSha256},
	} {
		credential.Password, credential.Iterations = k.password, 4096
		if err := ask(k.Access(Plaintext), k.addresses[Plaintext][0], func(admin *kadm.Client) error {
			altered, err := admin.AlterUserSCRAMs(ctx, nil, []kadm.UpsertSCRAM{credential})
			return errors.Join(err, altered.Error())
		}); err != nil {
			return fmt.Errorf("adding a SCRAM user, which needs Kafka 3.5 or later: %w", err)
		}
	}
	// A node that has the last credential has them all.
	return k.await(ctx, "the users", func(ctx context.Context) (err error) {
		for _, address := range access.Brokers {
			err = errors.Join(err, ask(access, address, func(admin *kadm.Client) error {
				_, err := admin.BrokerMetadata(ctx)
				return err
			}))
		}
		return err
	})
}

func (k *kafkaNodes) kill(node int32) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	end := k.running[node]
	if end == nil {
		return fmt.Errorf("node %d is not running", node)
	}
	delete(k.running, node)
	end()
	return nil
}

func (k *kafkaNodes) restart(ctx context.Context, node int32) error {
	if err := k.launch(node); err != nil {
		return err
	}
	return k.await(ctx, fmt.Sprintf("node %d to catch up", node), k.whole)
}

// moveLeaders puts another replica first in each partition's list, and calls an election.
func (k *kafkaNodes) moveLeaders(ctx context.Context, topic string) error {
	franz, err := k.Access(Plaintext).Franz()
	if err != nil {
		return err
	}
	defer franz.Close()
	admin := kadm.NewClient(franz)
	topics, err := admin.ListTopics(ctx, topic)
	if err != nil {
		return err
	}
	var moves kadm.AlterPartitionAssignmentsReq
	topics.EachPartition(func(p kadm.PartitionDetail) {
		next := slices.Index(p.Replicas, p.Leader) + 1
		moves.Assign(topic, p.Partition, slices.Concat(p.Replicas[next:], p.Replicas[:next]))
	})
	if moved, err := admin.AlterPartitionAssignments(ctx, moves); err != nil || moved.Error() != nil {
		return errors.Join(err, moved.Error())
	}
	_, err = admin.ElectLeaders(ctx, kadm.ElectPreferredReplica, topics.TopicsSet())
	return err
}

func (k *kafkaNodes) failed() <-chan error { return k.failures }

func (k *kafkaNodes) close() error {
	for node := range int32(k.options.Nodes) {
		_ = k.kill(node) // it may be down already
	}
	return os.RemoveAll(k.dir)
}
