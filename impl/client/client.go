package client

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"
)

// A Client is safe for concurrent use. It connects to brokers as it needs them.
type Client struct {
	config    Config
	life      context.Context // ends with Close
	end       context.CancelFunc
	reached   atomic.Bool // some handshake has succeeded
	producers chan *producer

	mu       sync.Mutex
	pools    map[string]*pool // by address
	contact  string           // the address that last served a request that any broker could
	brokers  []Broker
	layouts  map[string]*layout // by topic
	tunnelOf map[int32]int      // with BootstrapOnly: by node, the bootstrap server thought to lead to it
}

// New checks the configuration and returns a client, without connecting. Its error wraps [ErrConfig].
func New(config Config) (*Client, error) {
	config = config.withDefaults()
	if err := config.validate(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrConfig, err)
	}
	c := &Client{
		config: config, producers: make(chan *producer, maxProducers),
		pools: map[string]*pool{}, layouts: map[string]*layout{}, tunnelOf: map[int32]int{},
	}
	c.life, c.end = context.WithCancel(context.Background())
	for range maxProducers {
		c.producers <- nil
	}
	return c, nil
}

// Close closes every connection. Calls in progress fail with [ErrClosed].
func (c *Client) Close() error {
	c.end()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, p := range c.pools {
		p.closeIdle()
	}
	return nil
}

const firstContactRetryTimeout = 500 * time.Millisecond

// retry repeats attempt until it succeeds, fails for good, or runs out of time.
func (c *Client) retry(ctx context.Context, attempt func() error) error {
	var firstFailure time.Time
	pause := c.config.RetryBackoff
	for attempts := 1; ; attempts++ {
		err := attempt()
		if err == nil {
			return nil
		}
		if attempts == 1 {
			firstFailure = time.Now()
		}
		budget := c.config.RetryTimeout
		if !c.reached.Load() {
			budget = min(budget, firstContactRetryTimeout)
		}
		again := retriable(err) && time.Since(firstFailure) <= budget
		if again {
			c.sleep(ctx, pause/2+rand.N(pause/2+1))
			pause = min(2*pause, 20*c.config.RetryBackoff)
		}
		switch {
		case c.life.Err() != nil:
			return ErrClosed
		case ctx.Err() != nil && !errors.Is(err, ctx.Err()):
			return fmt.Errorf("%w, after: %w", ctx.Err(), err)
		case ctx.Err() != nil:
			return err
		case !again && attempts > 1 && retriable(err):
			return fmt.Errorf("gave up after %d attempts: %w", attempts, err)
		case !again:
			return err
		}
	}
}

func (c *Client) sleep(ctx context.Context, pause time.Duration) {
	select {
	case <-time.After(pause):
	case <-ctx.Done():
	case <-c.life.Done():
	}
}

// milliseconds converts a duration for a request's field.
func milliseconds(d time.Duration) int32 { return int32(min(d, 24*time.Hour).Milliseconds()) }

func (c *Client) isolationLevel() int8 {
	if c.config.ReadUncommitted {
		return readUncommitted
	}
	return readCommitted
}

const readUncommitted, readCommitted = 0, 1
