package broker

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"strconv"
	"sync"

	"github.com/twmb/franz-go/pkg/kfake"
)

// fakeNodes is one kfake cluster for each listener, since each can have only one.
type fakeNodes struct {
	*Cluster
	clusters map[Listener]*kfake.Cluster
	ports    map[Listener][]*port
}

func (c *Cluster) startFake(context.Context) error {
	f := &fakeNodes{Cluster: c, clusters: map[Listener]*kfake.Cluster{}, ports: map[Listener][]*port{}}
	c.nodes = f
	for _, l := range c.options.Listeners {
		options := []kfake.Opt{
			kfake.NumBrokers(c.options.Nodes),
			kfake.ListenFn(func(_, address string) (net.Listener, error) { return f.listen(l, address) }),
		}
		if l.TLS() {
			config, err := tlsConfig(c.server, c.client.Certificate)
			if err != nil {
				return err
			}
			if l == MutualTLS {
				config.ClientAuth = tls.RequireAndVerifyClientCert
			}
			options = append(options, kfake.TLS(config))
		}
		if l.SASL() {
			options = append(options, kfake.EnableSASL(), kfake.Superuser(ScramSHA256, ScramUser, c.password))
			for _, mechanism := range Mechanisms() {
				options = append(options, kfake.Superuser(mechanism, User, c.password))
			}
		}
		cluster, err := kfake.NewCluster(options...)
		if err != nil {
			return err
		}
		f.clusters[l], c.addresses[l] = cluster, cluster.ListenAddrs()
	}
	return nil
}

// Fake returns the kfake cluster behind a listener, or nil on real Kafka.
func (c *Cluster) Fake(l Listener) *kfake.Cluster {
	if f, ok := c.nodes.(*fakeNodes); ok {
		return f.clusters[l]
	}
	return nil
}

// listen opens a new port, or the one that a killed node had.
func (f *fakeNodes) listen(l Listener, address string) (net.Listener, error) {
	for _, p := range f.ports[l] {
		if p.Addr().String() == address {
			return p.open(), nil
		}
	}
	socket, err := new(net.ListenConfig).Listen(context.Background(), "tcp", address)
	if err != nil {
		return nil, err
	}
	p := &port{Listener: socket}
	f.ports[l] = append(f.ports[l], p)
	defer func() { go p.serve() }()
	return p.open(), nil
}

func (f *fakeNodes) kill(node int32) (err error) {
	for _, cluster := range f.clusters {
		err = errors.Join(err, cluster.RemoveNode(node))
	}
	return err
}

func (f *fakeNodes) restart(_ context.Context, node int32) error {
	for l, cluster := range f.clusters {
		_, digits, _ := net.SplitHostPort(f.addresses[l][node])
		number, _ := strconv.Atoi(digits) // of an address that a socket gave
		if _, _, err := cluster.AddNode(node, number); err != nil {
			return err
		}
	}
	return nil
}

func (f *fakeNodes) moveLeaders(context.Context, string) error {
	for _, cluster := range f.clusters {
		cluster.ShufflePartitionLeaders()
	}
	return nil
}

func (*fakeNodes) failed() <-chan error { return nil }

func (f *fakeNodes) close() error {
	for _, cluster := range f.clusters {
		cluster.Close()
	}
	for _, ports := range f.ports {
		for _, p := range ports {
			p.Close()
		}
	}
	return nil
}

// A port stays bound while its node is down, so that nothing else can take it,
// and hangs up on whoever calls then.
type port struct {
	net.Listener
	mu   sync.Mutex
	life *life
}

// A life is a node's listener from a start to a kill, which also ends its connections.
type life struct {
	net.Listener
	ctx      context.Context
	end      context.CancelFunc
	accepted chan net.Conn
}

func (p *port) open() net.Listener {
	p.mu.Lock()
	defer p.mu.Unlock()
	ctx, end := context.WithCancel(context.Background())
	p.life = &life{Listener: p, ctx: ctx, end: end, accepted: make(chan net.Conn)}
	return p.life
}

func (p *port) serve() {
	for {
		conn, err := p.Accept()
		if err != nil {
			return
		}
		p.mu.Lock()
		l := p.life
		p.mu.Unlock()
		select {
		case l.accepted <- mortal{conn, context.AfterFunc(l.ctx, func() { conn.Close() })}:
		case <-l.ctx.Done():
		}
	}
}

func (l *life) Accept() (net.Conn, error) {
	select {
	case conn := <-l.accepted:
		return conn, nil
	case <-l.ctx.Done():
		return nil, net.ErrClosed
	}
}

func (l *life) Close() error {
	l.end()
	return nil
}

type mortal struct {
	net.Conn
	forget func() bool
}

func (m mortal) Close() error {
	m.forget()
	return m.Conn.Close()
}
