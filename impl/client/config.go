package client

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// A Config says how to reach a cluster. Only Brokers is required.
type Config struct {
	// Brokers are bootstrap servers, each as HOST:PORT. One that answers is enough.
	Brokers []string
	// ClientID names the client in brokers' logs and quotas. The default is "kafkaparity".
	ClientID string

	// Protocol alone decides on TLS and SASL. The default is [Plaintext].
	// Settings that it would leave unused are refused.
	Protocol Protocol
	// TLS holds roots and client certificates. If nil, brokers are verified against the system's roots.
	TLS       *tls.Config
	Mechanism Mechanism
	Username  string
	Password  Secret

	// BootstrapOnly never dials an advertised address, for a cluster behind tunnels.
	// Brokers must then reach each broker that is needed.
	BootstrapOnly bool
	// ReadUncommitted also shows the records of open and aborted transactions.
	ReadUncommitted bool
	// Compression is for produced batches.
	Compression wire.Compression
	// FetchBytes is the most asked of a partition at once, though a larger batch
	// is still read. The default is 1 MiB.
	FetchBytes int32

	// DialTimeout bounds connecting, with TLS and SASL. The default is 10 s.
	DialTimeout time.Duration
	// RequestTimeout bounds one request and its reply. The default is 30 s.
	RequestTimeout time.Duration
	// RetryTimeout is how long after a failure new attempts may start. The default
	// is 15 s, and a negative one turns retries off. It is at most half a second
	// until some broker has been reached, so that a wrong address fails fast.
	RetryTimeout time.Duration
	// RetryBackoff is the first pause between attempts. It doubles, up to 20 times that. The default is 50 ms.
	RetryBackoff time.Duration

	// Dial opens the connection that TLS, if any, runs over.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	// MaxVersions caps the versions that are negotiated.
	MaxVersions map[wire.Key]int16
}

// A Protocol is a value of Kafka's security.protocol.
type Protocol string

// The security protocols.
const (
	Plaintext     Protocol = "PLAINTEXT"
	SSL           Protocol = "SSL"
	SASLPlaintext Protocol = "SASL_PLAINTEXT"
	SASLSSL       Protocol = "SASL_SSL"
)

func (p Protocol) usesTLS() bool  { return p == SSL || p == SASLSSL }
func (p Protocol) usesSASL() bool { return p == SASLPlaintext || p == SASLSSL }

// A Mechanism is a value of Kafka's sasl.mechanism.
type Mechanism string

// The SASL mechanisms. AWS_MSK_IAM, OAUTHBEARER and GSSAPI are not supported.
const (
	Plain       Mechanism = "PLAIN"
	ScramSHA256 Mechanism = "SCRAM-SHA-256"
	ScramSHA512 Mechanism = "SCRAM-SHA-512"
)

const supportedMechanisms = "PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512"

func (m Mechanism) supported() bool { return m == Plain || m == ScramSHA256 || m == ScramSHA512 }

// A Secret holds a password where neither formatting nor marshalling can show it.
type Secret struct {
	reveal func() string // nil if empty; reflection cannot see into a closure
}

const redacted = "[redacted]"

// NewSecret wraps a password.
func NewSecret(password string) Secret {
	if password == "" {
		return Secret{}
	}
	return Secret{func() string { return password }}
}

// Reveal returns the password, for handing it to another client.
func (s Secret) Reveal() string {
	if s.reveal == nil {
		return ""
	}
	return s.reveal()
}

// Format prints "[redacted]" under every verb.
func (Secret) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, redacted) }

// MarshalText returns "[redacted]".
func (Secret) MarshalText() ([]byte, error) { return []byte(redacted), nil }

// withDefaults returns a copy that shares nothing with c.
func (c Config) withDefaults() Config {
	c.Brokers = slices.Clone(c.Brokers)
	for i := range c.Brokers {
		c.Brokers[i] = strings.TrimSpace(c.Brokers[i])
	}
	c.Brokers = distinct(c.Brokers)
	c.ClientID = cmp.Or(c.ClientID, "kafkaparity")
	c.Protocol = cmp.Or(Protocol(strings.ToUpper(string(c.Protocol))), Plaintext)
	c.Mechanism = Mechanism(strings.ToUpper(string(c.Mechanism)))
	c.TLS, c.MaxVersions = c.TLS.Clone(), maps.Clone(c.MaxVersions)
	c.FetchBytes = cmp.Or(c.FetchBytes, 1<<20)
	c.DialTimeout = cmp.Or(c.DialTimeout, 10*time.Second)
	c.RequestTimeout = cmp.Or(c.RequestTimeout, 30*time.Second)
	c.RetryTimeout = cmp.Or(c.RetryTimeout, 15*time.Second)
	c.RetryBackoff = cmp.Or(c.RetryBackoff, 50*time.Millisecond)
	if c.Dial == nil {
		c.Dial = new(net.Dialer).DialContext
	}
	return c
}

func (c *Config) validate() error {
	for _, address := range c.Brokers {
		host, port, _ := net.SplitHostPort(address)
		if strings.Contains(address, "@") {
			return errors.New("a broker's address is HOST:PORT, with no credentials in it")
		}
		if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 || host == "" {
			return fmt.Errorf("the broker address %q is not HOST:PORT", address)
		}
	}
	switch {
	case len(c.Brokers) == 0:
		return errors.New("no broker is named")
	case c.Protocol != Plaintext && !c.Protocol.usesTLS() && !c.Protocol.usesSASL():
		return fmt.Errorf("unknown security protocol %q: use PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL", c.Protocol)
	case c.TLS != nil && !c.Protocol.usesTLS():
		return fmt.Errorf("there are TLS settings, but the security protocol %s does not encrypt: use SSL or SASL_SSL", c.Protocol)
	case c.Compression < wire.None || c.Compression > wire.Zstd:
		return fmt.Errorf("%v is unknown", c.Compression)
	case c.FetchBytes < 0 || c.DialTimeout < 0 || c.RequestTimeout < 0 || c.RetryBackoff < 0:
		return errors.New("the fetch size, the dial and request time-outs and the retry back-off cannot be negative")
	}
	return c.validateSASL()
}

func (c *Config) validateSASL() error {
	switch {
	case !c.Protocol.usesSASL() && (c.Mechanism != "" || c.Username != "" || c.Password.reveal != nil):
		return fmt.Errorf("there are SASL settings, but the security protocol %s does not use them: use SASL_SSL or SASL_PLAINTEXT", c.Protocol)
	case !c.Protocol.usesSASL():
		return nil
	case c.Mechanism == "":
		return fmt.Errorf("%s needs a SASL mechanism: %s", c.Protocol, supportedMechanisms)
	case !c.Mechanism.supported():
		return fmt.Errorf("the SASL mechanism %q is not supported: use %s", c.Mechanism, supportedMechanisms)
	case c.Username == "" || c.Password.reveal == nil:
		return fmt.Errorf("%s needs a user name and a password", c.Protocol)
	case strings.Contains(c.Username+c.Password.reveal(), "\x00"):
		return errors.New("a user name or password cannot hold a NUL character")
	}
	return nil
}

// distinct removes repeats in place, keeping the order.
func distinct[T comparable](all []T) []T {
	seen := make(map[T]bool, len(all))
	return slices.DeleteFunc(all, func(v T) bool {
		repeated := seen[v]
		seen[v] = true
		return repeated
	})
}
