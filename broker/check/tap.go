package check

import (
	"context"
	"encoding/binary"
	"net"
	"slices"
	"strings"
	"sync"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// A tap notes the version of each request, so that a check of one version cannot pass by speaking another.
type tap struct{ sent sync.Map }

// into returns a configuration that goes through the tap. To see inside TLS, the tap takes it over from the client.
func (t *tap) into(config client.Config) client.Config {
	dial := broker.Dialer(config)
	config.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return &tapped{Conn: conn, tap: t}, nil
	}
	config.TLS = nil
	if strings.HasPrefix(strings.ToUpper(string(config.Protocol)), "SASL") {
		config.Protocol = client.SASLPlaintext
	} else {
		config.Protocol = client.Plaintext
	}
	return config
}

func (t *tap) versionsOf(key wire.Key) (versions []int16) {
	for sent := range t.sent.Range {
		if p := sent.(pin); p.key == key {
			versions = append(versions, p.version)
		}
	}
	slices.Sort(versions)
	return versions
}

type tapped struct {
	net.Conn
	*tap
	// pending is the beginning of a frame.
	pending []byte
}

func (c *tapped) Write(p []byte) (int, error) {
	for c.pending = append(c.pending, p...); len(c.pending) >= 8; {
		size := 4 + int(binary.BigEndian.Uint32(c.pending))
		if size > len(c.pending) {
			break
		}
		c.sent.Store(pin{wire.Key(binary.BigEndian.Uint16(c.pending[4:])), int16(binary.BigEndian.Uint16(c.pending[6:]))}, true)
		c.pending = c.pending[size:]
	}
	return c.Conn.Write(p)
}
