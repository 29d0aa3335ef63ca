package client

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// onBroker runs use on a connection to one broker. With BootstrapOnly, which
// server leads to it is found by trial: each failure moves on to the next.
func (c *Client) onBroker(ctx context.Context, broker Broker, use func(*Conn) error) error {
	if !c.config.BootstrapOnly {
		return c.onAddress(ctx, broker.Addr(), use)
	}
	servers := c.config.Brokers
	c.mu.Lock()
	tunnel, known := c.tunnelOf[broker.ID]
	c.mu.Unlock()
	if !known {
		tunnel = max(slices.Index(servers, broker.Addr()), 0)
	}
	err := c.onAddress(ctx, servers[tunnel], use)
	if retriable(err) {
		tunnel = (tunnel + 1) % len(servers)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tunnelOf[broker.ID] = tunnel
	return err
}

func (c *Client) onAddress(ctx context.Context, address string, use func(*Conn) error) error {
	conn, err := c.borrow(ctx, address)
	if err != nil {
		if broker, ok := errors.AsType[*BrokerError](err); ok && retriable(err) && !slices.Contains(c.config.Brokers, address) {
			broker.Hint = "the cluster advertises this address; if only the bootstrap servers can be reached, as through a tunnel, use bootstrap-only routing"
		}
		return err
	}
	err = use(conn)
	c.giveBack(conn, err)
	return err
}

// refused returns the error for what a leader or coordinator said about a partition or a group.
func (c *Conn) refused(key wire.Key, err error) error {
	failure := c.fail(key.String(), err)
	if c.config.BootstrapOnly && (errors.Is(err, wire.NotLeaderOrFollower) || errors.Is(err, wire.NotCoordinator)) {
		failure.Hint = eachBrokerNeedsAnAddress
	}
	return failure
}

// A task is one partition's part in a request to its leader.
type task struct {
	partition int32
	// err is the outcome of the latest attempt.
	err error
}

func (t *task) state() *task { return t }

// A tasker is a struct that embeds a task.
type tasker interface{ state() *task }

// A sender makes one request for tasks with the same leader. It sets the error of
// each that the reply speaks of, and returns any that is the whole request's.
type sender[T tasker] func(conn *Conn, tasks map[int32]T) error

// byLeader groups tasks, keeping their order. It fails those that have no leader.
func byLeader[T tasker](l *layout, tasks []T) map[int32][]T {
	groups := map[int32][]T{}
	for _, t := range tasks {
		var leader Broker
		if leader, t.state().err = l.leader(t.state().partition); t.state().err == nil {
			groups[leader.ID] = append(groups[leader.ID], t)
		}
	}
	return groups
}

// askLeader makes one attempt, and leaves each task with its outcome.
func askLeader[T tasker](ctx context.Context, c *Client, l *layout, leader int32, key wire.Key, tasks []T, send sender[T]) {
	byPartition := make(map[int32]T, len(tasks))
	for _, t := range tasks {
		byPartition[t.state().partition], t.state().err = t, errUnanswered
	}
	answered := false
	err := c.onBroker(ctx, l.brokers[leader], func(conn *Conn) (moved error) {
		if err := send(conn, byPartition); err != nil {
			return err
		}
		answered = true
		for partition, t := range byPartition {
			if t := t.state(); t.err != nil {
				if t.err = conn.refused(key, inPartition(l.Name, partition, t.err)); retriable(t.err) {
					moved = t.err
				}
			}
		}
		return moved
	})
	if retriable(err) {
		l.stale.Store(true)
	}
	if !answered {
		for _, t := range tasks {
			t.state().err = err
		}
	}
}

// askLeaders asks all the leaders at once, and again for the tasks that may yet
// succeed. It leaves each task with its final outcome.
func askLeaders[T tasker](ctx context.Context, c *Client, topic string, key wire.Key, tasks []T, send sender[T]) {
	pending := slices.Clone(tasks)
	err := c.retry(ctx, func() error {
		l, err := c.layout(ctx, topic)
		if err != nil {
			return err
		}
		var leaders sync.WaitGroup
		for leader, tasks := range byLeader(l, pending) {
			leaders.Go(func() { askLeader(ctx, c, l, leader, key, tasks, send) })
		}
		leaders.Wait()
		if pending = slices.DeleteFunc(pending, func(t T) bool { return !retriable(t.state().err) }); len(pending) == 0 {
			return nil
		}
		return pending[0].state().err
	})
	for _, t := range pending {
		t.state().err = err
	}
}
