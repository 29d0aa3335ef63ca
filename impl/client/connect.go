package client

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

var errTLSAlert = errors.New("the broker refused the TLS session")

// Connect opens a connection of the caller's own to one broker, and takes it
// through TLS, version negotiation and SASL.
func (c *Client) Connect(ctx context.Context, address string) (*Conn, error) {
	if c.life.Err() != nil {
		return nil, ErrClosed
	}
	ctx, cancel := withTimeout(ctx, c.config.DialTimeout)
	defer cancel()
	defer context.AfterFunc(c.life, cancel)()

	conn := &Conn{config: &c.config, address: address, maxReply: maxHandshakeReplyBytes, turn: make(chan struct{}, 1)}
	socket, err := c.config.Dial(ctx, "tcp", address)
	if err != nil {
		return nil, conn.fail("connect", networkError(ctx, err))
	}
	conn.socket, conn.stream = socket, socket
	conn.detach = context.AfterFunc(c.life, func() { _ = conn.closeSocket() })
	if err := conn.handshake(ctx); err != nil {
		_ = conn.Close()
		hint(err, errTLSAlert, "it may want a client certificate, or not trust this one")
		return nil, err
	}
	conn.maxReply = maxReplyBytes
	conn.served.Store(false)
	c.reached.Store(true)
	return conn, nil
}

func (c *Conn) handshake(ctx context.Context) error {
	if c.config.Protocol.usesTLS() {
		if err := c.startTLS(ctx); err != nil {
			return err
		}
	}
	if err := c.negotiate(ctx); err != nil {
		if c.config.Protocol.usesTLS() {
			hint(err, ErrHungUp, "it may want a client certificate")
		} else {
			hint(err, errTLSReply, "the listener expects TLS: use the security protocol SSL or SASL_SSL")
			hint(err, ErrHungUp, "the listener may expect TLS: try the security protocol SSL or SASL_SSL")
		}
		hint(err, wire.ErrMalformed, "this may not be a Kafka listener")
		return err
	}
	if c.config.Protocol.usesSASL() {
		return c.authenticate(ctx)
	}
	return nil
}

func (c *Conn) startTLS(ctx context.Context) error {
	config := cmp.Or(c.config.TLS.Clone(), &tls.Config{})
	if config.ServerName == "" {
		config.ServerName, _, _ = net.SplitHostPort(c.address)
	}
	stream := tls.Client(c.socket, config)
	err := stream.HandshakeContext(ctx)
	if err == nil {
		c.stream = stream
		return nil
	}
	const notTLS = "the listener may not speak TLS: try the security protocol PLAINTEXT or SASL_PLAINTEXT"
	failure := c.fail("TLS handshake", err)
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		failure.Hint = "its certificate must come from a trusted CA and name " + config.ServerName
	} else if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		failure.Hint = notTLS
	} else {
		failure.Err = networkError(ctx, err)
		hint(failure, ErrHungUp, notTLS)
		hint(failure, ErrTimeout, notTLS) // a plain listener may take the greeting for a size, and wait for that much
	}
	return failure
}

func (c *Conn) negotiate(ctx context.Context) error {
	request := &wire.ApiVersionsRequest{ClientSoftwareName: "kafkaparity", ClientSoftwareVersion: "0"}
	for version := c.ours(wire.ApiVersions).Max; ; version = 0 {
		reply, err := c.DoVersion(ctx, request, version)
		if err != nil {
			return err
		}
		response := reply.(*wire.ApiVersionsResponse)
		if response.ErrorCode == wire.UnsupportedVersion && version > 0 {
			continue
		}
		c.versions = make(map[wire.Key]VersionRange, len(response.ApiKeys))
		for _, api := range response.ApiKeys {
			c.versions[api.ApiKey] = VersionRange{api.MinVersion, api.MaxVersion}
		}
		return c.refusal(wire.ApiVersions, response.ErrorCode)
	}
}
