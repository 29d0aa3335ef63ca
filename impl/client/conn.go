package client

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

const (
	maxReplyBytes          = 256 << 20
	maxHandshakeReplyBytes = 1 << 20
)

// A VersionRange holds the versions of an API that a broker speaks.
type VersionRange struct{ Min, Max int16 }

// A Conn is one connection, with no routing and no retries. Concurrent requests
// take turns. One that fails on the wire or is cancelled closes the connection,
// so that no later request can read its reply.
type Conn struct {
	config   *Config
	address  string
	socket   net.Conn
	stream   net.Conn // the socket, or TLS over it
	versions map[wire.Key]VersionRange
	maxReply int
	// expires is when the broker will want a new SASL login, or zero.
	expires time.Time
	// detach stops the client's Close from closing this connection.
	detach func() bool

	turn        chan struct{}
	correlation atomic.Int32
	closed      atomic.Bool
	// served is whether a request after the handshake has been answered.
	served atomic.Bool
}

// Versions returns what the broker advertised.
func (c *Conn) Versions() map[wire.Key]VersionRange { return maps.Clone(c.versions) }

// Close closes the connection, and fails any request on it.
func (c *Conn) Close() error {
	c.detach()
	return c.closeSocket()
}

// closeSocket skips TLS's farewell, which can block.
func (c *Conn) closeSocket() error {
	if c.closed.Swap(true) {
		return nil
	}
	return c.socket.Close()
}

func (c *Conn) fail(op string, err error) *BrokerError {
	return &BrokerError{Address: c.address, Op: op, Err: err}
}

// refusal returns the error for a code in a reply, or nil for success.
func (c *Conn) refusal(key wire.Key, code wire.ErrorCode) error {
	if code == 0 {
		return nil
	}
	return c.fail(key.String(), code)
}

// ours returns the versions of an API that this side is willing to speak.
func (c *Conn) ours(key wire.Key) VersionRange {
	api, _ := wire.Lookup(key)
	if limit, ok := c.config.MaxVersions[key]; ok {
		api.Max = min(api.Max, limit)
	}
	return VersionRange{api.Min, api.Max}
}

// version returns the highest version that both sides speak.
func (c *Conn) version(key wire.Key) (int16, error) {
	ours := c.ours(key)
	theirs, ok := c.versions[key]
	if !ok {
		return 0, c.fail(key.String(), fmt.Errorf("%w: the broker does not offer this request", wire.UnsupportedVersion))
	}
	version := min(ours.Max, theirs.Max)
	if version < max(ours.Min, theirs.Min) {
		return 0, c.fail(key.String(), fmt.Errorf("%w: the broker speaks v%d to v%d, and this client v%d to v%d",
			wire.UnsupportedVersion, theirs.Min, theirs.Max, ours.Min, ours.Max))
	}
	return version, nil
}

// Do sends a request at the highest version that both sides speak. Error codes
// in the response are left to the caller.
func (c *Conn) Do(ctx context.Context, request wire.Request) (wire.Response, error) {
	return do[wire.Response](ctx, c, request, nil)
}

// DoVersion is [Conn.Do] at a given version, advertised or not.
func (c *Conn) DoVersion(ctx context.Context, request wire.Request, version int16) (wire.Response, error) {
	return c.roundTrip(ctx, request, version, nil)
}

// do returns a response whose bytes are in *buffer, if there is one.
func do[R wire.Response](ctx context.Context, c *Conn, request wire.Request, buffer *[]byte) (R, error) {
	var none R
	version, err := c.version(request.APIKey())
	if err != nil {
		return none, err
	}
	response, err := c.roundTrip(ctx, request, version, buffer)
	if err != nil {
		return none, err
	}
	return response.(R), nil
}

func (c *Conn) roundTrip(ctx context.Context, request wire.Request, version int16, buffer *[]byte) (wire.Response, error) {
	key := request.APIKey()
	header := wire.RequestHeader{RequestApiKey: key, RequestApiVersion: version, CorrelationId: c.correlation.Add(1), ClientId: &c.config.ClientID}
	frame, err := header.Append(make([]byte, 4, 256))
	if err == nil {
		frame, err = wire.Append(frame, request, version)
	}
	if err != nil {
		return nil, c.fail(key.String(), err)
	}
	var response wire.Response
	err = c.exchange(ctx, key.String(), frame, buffer, func(reply []byte) (err error) {
		response, err = decodeReply(reply, &header)
		return err
	})
	return response, err
}

func decodeReply(reply []byte, request *wire.RequestHeader) (wire.Response, error) {
	key, version := request.RequestApiKey, request.RequestApiVersion
	var header wire.ResponseHeader
	body, err := header.Decode(reply, key, version)
	if err != nil {
		return nil, err
	}
	if header.CorrelationId != request.CorrelationId {
		return nil, fmt.Errorf("%w reply: it answers request %d, not %d", wire.ErrMalformed, header.CorrelationId, request.CorrelationId)
	}
	if key == wire.ApiVersions && len(body) >= 2 && wire.ErrorCode(binary.BigEndian.Uint16(body)) == wire.UnsupportedVersion {
		version = 0 // a broker cannot refuse in a version that it does not know
	}
	api, _ := wire.Lookup(key)
	response := api.NewResponse()
	if err := wire.Decode(body, response, version); err != nil {
		return nil, err
	}
	return response, nil
}

// Raw sends a header and body as they are, after their size, and returns the reply without its size.
func (c *Conn) Raw(ctx context.Context, frame []byte) (reply []byte, err error) {
	err = c.exchange(ctx, "raw request", append(make([]byte, 4), frame...), nil, func(read []byte) error {
		reply = read
		return nil
	})
	return reply, err
}

// exchange sends a frame whose first four bytes are left for its size, and gives the reply to accept.
func (c *Conn) exchange(ctx context.Context, op string, frame []byte, buffer *[]byte, accept func([]byte) error) error {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return c.fail(op, networkError(ctx, ctx.Err()))
	}
	ctx, cancel := withTimeout(ctx, c.config.RequestTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = c.closeSocket() })()

	binary.BigEndian.PutUint32(frame, uint32(len(frame)-4))
	written, err := c.stream.Write(frame)
	if err != nil {
		err = networkError(ctx, err)
	} else if frame, err = c.readFrame(ctx, buffer); err == nil {
		err = accept(frame)
	}
	if err != nil || ctx.Err() != nil {
		_ = c.closeSocket()
	}
	if err == nil {
		c.served.Store(true)
		return nil
	}
	failure := c.fail(op, err)
	failure.sent = written > 0 || c.stream != c.socket // TLS does not count a record that it wrote in part
	if !c.served.Load() && c.versions != nil && !c.config.Protocol.usesSASL() {
		hint(failure, ErrHungUp, "the listener may want SASL, with "+supportedMechanisms+"; MSK IAM and OAUTHBEARER are not supported")
	}
	return failure
}

var errTLSReply = errors.New("the reply is a TLS record")

func (c *Conn) readFrame(ctx context.Context, buffer *[]byte) ([]byte, error) {
	var prefix [4]byte
	if _, err := io.ReadFull(c.stream, prefix[:]); err != nil {
		return nil, networkError(ctx, err)
	}
	declared := binary.BigEndian.Uint32(prefix[:])
	if declared > uint32(c.maxReply) {
		const tlsAlert, tlsMajorVersion = 21, 3
		if prefix[0] == tlsAlert && prefix[1] == tlsMajorVersion {
			return nil, errTLSReply
		}
		return nil, fmt.Errorf("%w reply: it starts with %q, a size above the limit of %d MiB", wire.ErrMalformed, prefix, c.maxReply>>20)
	}
	if buffer == nil {
		buffer = new([]byte)
	}
	// The buffer grows as bytes arrive: the size alone is not trusted.
	frame := (*buffer)[:0]
	for size := int(declared); len(frame) < size; {
		have := len(frame)
		want := min(size, max(cap(frame), 4*have, 64<<10))
		frame = slices.Grow(frame, want-have)[:want]
		if _, err := io.ReadFull(c.stream, frame[have:]); err != nil {
			return nil, networkError(ctx, err)
		}
	}
	*buffer = frame
	return frame, nil
}

func withTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, limit, transient{fmt.Errorf("%w after %v", ErrTimeout, limit)})
}

// networkError says why I/O under ctx failed.
func networkError(ctx context.Context, err error) error {
	if deadline, ok := ctx.Deadline(); ok && !time.Now().Before(deadline) {
		<-ctx.Done() // a dialer can see the deadline pass before the context does
	}
	operation, _ := errors.AsType[*net.OpError](err)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, syscall.ECONNRESET), errors.Is(err, syscall.EPIPE):
		return transient{ErrHungUp}
	case operation != nil && operation.Op == "remote error":
		return fmt.Errorf("%w: %w", errTLSAlert, operation.Err)
	}
	return transient{err}
}
