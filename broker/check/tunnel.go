package check

import (
	"context"
	"fmt"
	"net"
	"slices"

	"github.com/kafkaparity/kafkaparity/impl/client"
)

// deadEnd returns an address that hangs up on every caller.
func (t *trial) deadEnd() string {
	listener := staged(new(net.ListenConfig).Listen(t.ctx, "tcp", "127.0.0.1:0"))
	t.atEnd(func(context.Context) { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	return listener.Addr().String()
}

// throughTunnels returns, for our client, a session that cannot dial any
// advertised address, and has another for each broker. The others have no such mode, and go direct.
func (t *trial) throughTunnels() session {
	if t.side != ours {
		return t.open(way{})
	}
	config := t.config
	tunnels := each(config.Brokers, func(address string) string { return "tunnel-to-" + address })
	config.Brokers, config.BootstrapOnly = tunnels, true
	config.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		if i := slices.Index(tunnels, address); i >= 0 {
			return new(net.Dialer).DialContext(ctx, network, t.config.Brokers[i])
		}
		return nil, fmt.Errorf("%s is out of reach", address)
	}
	opened := ourSession{must(client.New(config))}
	t.sessions = append(t.sessions, opened)
	return opened
}
