// Package proxy stands between a client and its brokers, on loopback, and does
// to their messages what networks do.
package proxy

import (
	"context"
	"fmt"
	"io"
	"net"
	"slices"
	"sync"
)

// A Kind is a thing that a proxy does to a message.
type Kind string

// The kinds. Each but Corrupt first passes on the message's beginning.
const (
	// Cut closes the connection, and Reset aborts it.
	Cut   Kind = "cut"
	Reset Kind = "reset"
	// Stall goes silent. The rest of a request reaches the broker once the client has given up.
	Stall Kind = "stall"
	// Split passes on the rest in small pieces.
	Split Kind = "split"
	// Corrupt inverts one bit, where the damage can be told: anywhere in a TLS
	// record, and otherwise under a batch's checksum or in a reply's size or correlation id.
	Corrupt Kind = "corrupt"
	// MoveLeaders and Kill are left to [Config.Event]. After Kill the connection is reset.
	MoveLeaders Kind = "move-leaders"
	Kill        Kind = "kill"
)

// A Fault says what to do to which messages. Under TLS, a message is a TLS record.
type Fault struct {
	Kind Kind `json:"kind"`
	// Reply picks messages from a broker, and not those to one.
	Reply bool `json:"reply,omitzero"`
	// Data picks only Produce and Fetch, which cannot be told under TLS.
	Data bool `json:"data,omitzero"`
	// Node, if set, picks only one broker's messages.
	Node *int32 `json:"node,omitzero"`
	// After so many of the picked messages have passed, Times of them are struck.
	After int `json:"after"`
	Times int `json:"times"`
	// At is how far into a message, from 0 to 1.
	At float64 `json:"at"`
}

// Config describes a proxy.
type Config struct {
	// Brokers are the only addresses that it connects to, by node id.
	Brokers []string
	TLS     bool
	Faults  []Fault
	// Event is called in the middle of a message. No other message is let in until it returns.
	Event func(Fault)
}

// A Proxy has one port for each broker.
type Proxy struct {
	config    Config
	listeners []net.Listener
	ctx       context.Context
	stop      context.CancelFunc
	running   sync.WaitGroup

	mu     sync.Mutex
	picked []int // by fault
	struck map[Kind]int
}

// Start returns a running proxy.
func Start(ctx context.Context, config Config) (*Proxy, error) {
	p := &Proxy{config: config, picked: make([]int, len(config.Faults)), struck: map[Kind]int{}}
	p.ctx, p.stop = context.WithCancel(ctx)
	for node := range int32(len(config.Brokers)) {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			p.Close()
			return nil, err
		}
		p.listeners = append(p.listeners, listener)
		p.running.Go(func() {
			for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
				p.running.Go(func() { p.serve(node, client.(*net.TCPConn)) })
			}
		})
	}
	return p, nil
}

// Dial connects to a broker's address by way of the proxy.
func (p *Proxy) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	node := slices.Index(p.config.Brokers, address)
	if node < 0 {
		return nil, fmt.Errorf("%s is not one of the proxy's brokers", address)
	}
	return new(net.Dialer).DialContext(ctx, network, p.listeners[node].Addr().String())
}

// Close ends every connection, and returns how many of the faults struck, by kind.
func (p *Proxy) Close() map[Kind]int {
	p.stop()
	for _, listener := range p.listeners {
		listener.Close()
	}
	p.running.Wait()
	return p.struck
}

// A link is a client's connection and the one made for it.
type link struct {
	*Proxy
	node           int32
	client, broker *net.TCPConn
	// dataIDs holds the correlation ids of Produce and Fetch requests.
	dataIDs sync.Map
}

func (p *Proxy) serve(node int32, client *net.TCPConn) {
	broker, err := new(net.Dialer).DialContext(p.ctx, "tcp", p.config.Brokers[node])
	if err != nil {
		client.Close()
		return
	}
	l := &link{Proxy: p, node: node, client: client, broker: broker.(*net.TCPConn)}
	defer context.AfterFunc(p.ctx, l.reset)()
	p.running.Go(func() {
		l.pump(l.client, l.broker, true)
		l.client.Close()
		l.broker.Close()
	})
	l.pump(l.broker, l.client, false)
	l.reset()
}

// reset also spares the machine a port in TIME_WAIT, of which a long run would leave too many.
func (l *link) reset() {
	for _, conn := range []*net.TCPConn{l.client, l.broker} {
		_ = conn.SetLinger(0) // it may be closed already
		conn.Close()
	}
}

func (l *link) pump(to, from *net.TCPConn, reply bool) {
	for {
		message, err := readMessage(from, l.config.TLS)
		if err != nil {
			return
		}
		fault := l.pick(message, reply)
		if fault.Kind == Corrupt {
			corrupt(message, fault.At, l.config.TLS, reply)
		}
		middle := int(fault.At * float64(len(message)))
		if _, err := to.Write(message[:middle]); err != nil {
			return
		}
		rest := message[middle:]
		switch fault.Kind {
		case Cut:
			l.client.Close()
			return
		case Reset:
			l.reset()
		case Stall:
			later, _ := io.ReadAll(from)
			rest = append(rest, later...)
		case Split:
			for ; len(rest) > 0 && err == nil; rest = rest[1+len(rest)/8:] {
				_, err = to.Write(rest[:1+len(rest)/8])
			}
		case MoveLeaders, Kill:
			l.mu.Lock()
			l.config.Event(fault)
			l.mu.Unlock()
			if fault.Kind == Kill {
				l.reset()
			}
		default:
		}
		if _, err := to.Write(rest); err != nil {
			return
		}
	}
}

// pick returns the first fault that is due, or none. One that has to wait for another is due at the next message.
func (l *link) pick(message []byte, reply bool) (due Fault) {
	data := !l.config.TLS && l.isData(message, reply)
	l.mu.Lock()
	defer l.mu.Unlock()
	for i, f := range l.config.Faults {
		if f.Reply != reply || f.Data && !data || f.Node != nil && *f.Node != l.node {
			continue
		}
		switch strikes := l.picked[i] - f.After; {
		case strikes < 0:
			l.picked[i]++
		case strikes < f.Times && due.Kind == "" && (f.Kind != Corrupt || len(checked(message, l.config.TLS, reply)) > 0):
			l.picked[i]++
			if due = f; strikes == 0 {
				l.struck[f.Kind]++
			}
		}
	}
	return due
}
