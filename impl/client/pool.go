package client

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

const (
	maxConnsPerBroker = 8
	// maxIdle is well under the 350 s after which AWS's load balancers and NAT gateways drop a connection in silence.
	maxIdle = 2 * time.Minute
	// hedgeDelay is how long one bootstrap server has before the next is tried beside it.
	hedgeDelay = 300 * time.Millisecond
)

// A pool lends the connections to one address, each to one call at a time.
type pool struct {
	lent chan struct{}
	idle []idleConn // under the client's lock
}

type idleConn struct {
	*Conn
	since time.Time
}

func (p *pool) closeIdle() {
	for _, conn := range p.idle {
		_ = conn.Close()
	}
	p.idle = nil
}

func (c *Client) borrow(ctx context.Context, address string) (*Conn, error) {
	c.mu.Lock()
	p := c.pools[address]
	if p == nil {
		p = &pool{lent: make(chan struct{}, maxConnsPerBroker)}
		c.pools[address] = p
	}
	c.mu.Unlock()
	select {
	case p.lent <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if conn := c.takeIdle(p); conn != nil {
		return conn, nil
	}
	conn, err := c.Connect(ctx, address)
	if err != nil {
		<-p.lent
	}
	return conn, err
}

func (c *Client) takeIdle(p *pool) *Conn {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(p.idle) > 0 {
		conn := p.idle[len(p.idle)-1]
		p.idle = p.idle[:len(p.idle)-1]
		if !conn.closed.Load() && time.Since(conn.since) < maxIdle && (conn.expires.IsZero() || time.Now().Before(conn.expires)) {
			return conn.Conn
		}
		_ = conn.Close()
	}
	return nil
}

// giveBack ends a loan, which err ended.
func (c *Client) giveBack(conn *Conn, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.pools[conn.address]
	p.idle = append(p.idle, idleConn{conn, time.Now()})
	// What broke one connection has probably broken the rest, and each would cost an attempt.
	if errors.Is(err, ErrHungUp) || errors.Is(err, ErrTimeout) || c.life.Err() != nil {
		p.closeIdle()
	}
	<-p.lent
}

// onAnyBroker runs use on a connection to whichever broker can be reached.
func (c *Client) onAnyBroker(ctx context.Context, use func(*Conn) error) error {
	conn, err := c.borrowFirst(ctx, c.candidates())
	if err != nil {
		return err
	}
	err = use(conn)
	c.giveBack(conn, err)

	c.mu.Lock()
	defer c.mu.Unlock()
	c.contact = conn.address
	if all := c.addresses(); retriable(err) {
		c.contact = all[(slices.Index(all, conn.address)+1)%len(all)]
	}
	return err
}

// addresses returns all that may be dialled. The caller holds the lock.
func (c *Client) addresses() []string {
	all := slices.Clone(c.config.Brokers)
	if !c.config.BootstrapOnly {
		for _, broker := range c.brokers {
			all = append(all, broker.Addr())
		}
	}
	return distinct(all)
}

// candidates returns the addresses, starting with the most promising.
func (c *Client) candidates() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	all := c.addresses()
	first := max(slices.Index(all, c.contact), 0)
	return slices.Concat(all[first:], all[:first])
}

// borrowFirst tries addresses in order, without letting a silent one hold up the rest.
func (c *Client) borrowFirst(ctx context.Context, addresses []string) (*Conn, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		tries    sync.WaitGroup
		conns    = make([]*Conn, len(addresses))
		failures = make([]error, len(addresses))
	)
	for i := 0; i < len(addresses) && (i == 0 || ctx.Err() == nil); i++ {
		failed := make(chan struct{})
		tries.Go(func() {
			if conns[i], failures[i] = c.borrow(ctx, addresses[i]); failures[i] == nil {
				cancel()
			} else {
				close(failed)
			}
		})
		select {
		case <-failed:
		case <-time.After(hedgeDelay):
		case <-ctx.Done():
		}
	}
	tries.Wait()
	if conns = slices.DeleteFunc(conns, func(conn *Conn) bool { return conn == nil }); len(conns) > 0 {
		for _, spare := range conns[1:] {
			c.giveBack(spare, nil)
		}
		return conns[0], nil
	}
	// A refusal, such as of a password, says more than the servers that are down.
	for _, err := range failures {
		if err != nil && !retriable(err) {
			return nil, err
		}
	}
	return nil, errors.Join(failures...)
}
