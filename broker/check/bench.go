package check

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/client"
)

// Prefix begins the name of every topic, group and transactional id that the checks make.
const Prefix = "kafkaparity-"

// A Bench is a cluster, and what the checks have put on it.
type Bench struct {
	// cluster is nil if it is the user's.
	cluster *broker.Cluster
	config  client.Config
	has     need
	// fake is set if the user's cluster is a kfake, as that of `parity broker up` is.
	fake bool
	// helper sets things up and looks at the results.
	helper   franzSession
	versions *kmsg.ApiVersionsResponse
	prefix   string

	mu       sync.Mutex
	fixtures map[string]func() any
	// topics and groups are those to remove, after the functions in endings have run.
	topics, groups []string
	endings        []func(context.Context)
	unstaged       map[*diff.Case]error
}

// OnCluster returns a bench for a cluster that was started with every listener.
func OnCluster(ctx context.Context, cluster *broker.Cluster) (*Bench, error) {
	config, err := cluster.Access(broker.Plaintext).Config()
	if err != nil {
		return nil, err
	}
	b := &Bench{cluster: cluster, config: config, has: writes | own}
	if len(config.Brokers) == 3 {
		b.has |= threeNodes
	}
	if cluster.Release != nil {
		b.has |= apache
	}
	return b, b.connect(ctx)
}

// OnBrokers returns a bench for a cluster of the user's. Unless writable, nothing is made or changed there.
func OnBrokers(ctx context.Context, config client.Config, writable bool) (*Bench, error) {
	config.ReadUncommitted, config.Compression = false, 0 // each check has its own
	b := &Bench{config: config}
	if writable {
		b.has = writes
	}
	// Our client is asked first, because its errors name the likely cause.
	ours, err := client.New(config)
	if err != nil {
		return nil, err
	}
	defer ours.Close()
	cluster, err := ours.Cluster(ctx)
	if err != nil {
		return nil, err
	}
	b.fake = cluster.ID == fakeOracle
	return b, b.connect(ctx)
}

func (b *Bench) connect(ctx context.Context) (err error) {
	b.prefix = Prefix + strings.ToLower(rand.Text()[:12]) + "-"
	b.fixtures, b.unstaged = map[string]func() any{}, map[*diff.Case]error{}
	if b.helper, err = openFranz(b.config); err != nil {
		return err
	}
	request := kmsg.ApiVersionsRequest{ClientSoftwareName: "kafkaparity", ClientSoftwareVersion: "1"}
	if b.versions, err = request.RequestWith(ctx, b.helper); err != nil {
		b.helper.close()
	}
	return err
}

// Runnable returns those of cases that the bench can run, and counts the rest by what they need.
func (b *Bench) Runnable(cases []*diff.Case) (runnable []*diff.Case, skipped map[string]int) {
	skipped = map[string]int{}
	for _, c := range cases {
		k, _ := find(c)
		lacking := k.needs &^ (b.has | bare)
		switch {
		case lacking != 0:
			skipped[lacking.reason()]++
		case k.pin != nil && !b.speaks(*k.pin):
			skipped["need a version that the broker does not speak"]++
		default:
			runnable = append(runnable, c)
		}
	}
	return runnable, skipped
}

func (b *Bench) speaks(p pin) bool {
	return slices.ContainsFunc(b.versions.ApiKeys, func(k kmsg.ApiVersionsResponseApiKey) bool {
		return k.ApiKey == int16(p.key) && k.MinVersion <= p.version && p.version <= k.MaxVersion
	})
}

// Unstaged says why a check that has been observed could not be set up, if it could not. Its verdict then means nothing.
func (b *Bench) Unstaged(c *diff.Case) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.unstaged[c]
}

// reserve returns a new name, and lists it for removal before anything can have been made under it.
func (b *Bench) reserve(list *[]string) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	*list = append(*list, fmt.Sprint(b.prefix, len(b.topics)+len(b.groups)))
	return (*list)[len(*list)-1]
}

func (b *Bench) atEnd(ending func(context.Context)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.endings = append(b.endings, ending)
}

// createTopic overrides the cluster's defaults wherever they would change an answer.
func (b *Bench) createTopic(ctx context.Context, helper franzSession, partitions int32, configs map[string]string) (string, error) {
	if b.has&writes == 0 {
		return "", errors.New("writes are not allowed")
	}
	all := map[string]string{"cleanup.policy": "delete", "retention.ms": "-1", "compression.type": "producer", "message.timestamp.type": "CreateTime"}
	maps.Copy(all, configs)
	name := b.reserve(&b.topics)
	return name, broker.CreateTopic(ctx, helper.Client, name, partitions, all)
}

// Close removes what the checks made, even if ctx is done. A cluster that was started is left to its owner.
func (b *Bench) Close(ctx context.Context) error {
	defer b.helper.close()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	for _, ending := range b.endings {
		ending(ctx)
	}
	var failure error
	note := func(err error) {
		if failure == nil && !errors.Is(err, kerr.UnknownTopicOrPartition) && !errors.Is(err, kerr.GroupIDNotFound) {
			failure = err
		}
	}
	if len(b.groups) > 0 {
		deleted, err := b.helper.admin().DeleteGroups(ctx, b.groups...)
		note(err)
		for _, g := range deleted {
			note(g.Err)
		}
	}
	if len(b.topics) > 0 {
		deleted, err := b.helper.admin().DeleteTopics(ctx, b.topics...)
		note(err)
		for _, t := range deleted {
			note(t.Err)
		}
	}
	if failure != nil {
		return fmt.Errorf("topics or groups named %s* may be left on the cluster: %w", b.prefix, failure)
	}
	return nil
}
