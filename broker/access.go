package broker

import (
	"crypto/tls"
	"fmt"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
)

// A Listener is a way into a cluster.
type Listener string

// The listeners. The first four are named after their security protocols, and
// MutualTLS is SSL that demands a client certificate.
const (
	Plaintext     Listener = "PLAINTEXT"
	SSL           Listener = "SSL"
	SASLPlaintext Listener = "SASL_PLAINTEXT"
	SASLSSL       Listener = "SASL_SSL"
	MutualTLS     Listener = "MUTUAL_TLS"
)

// Listeners lists them all.
func Listeners() []Listener { return []Listener{Plaintext, SSL, SASLPlaintext, SASLSSL, MutualTLS} }

// Protocol returns the listener's security protocol.
func (l Listener) Protocol() string {
	if l == MutualTLS {
		return string(SSL)
	}
	return string(l)
}

// TLS reports whether the listener encrypts.
func (l Listener) TLS() bool { return strings.HasSuffix(l.Protocol(), "SSL") }

// SASL reports whether the listener asks for a password.
func (l Listener) SASL() bool { return strings.HasPrefix(string(l), "SASL") }

// The SASL mechanisms that a cluster offers.
const (
	Plain       = "PLAIN"
	ScramSHA256 = "SCRAM-SHA-256"
	ScramSHA512 = "SCRAM-SHA-512"
)

// Mechanisms lists them all.
func Mechanisms() []string { return []string{Plain, ScramSHA256, ScramSHA512} }

// Access is all that a client needs to reach a listener. Its methods give it in each client's own terms.
type Access struct {
	Listener Listener
	Brokers  []string
	// Trusted is the brokers' certificate, as PEM, and Identity the client's.
	Trusted                       []byte
	Identity                      Identity
	Mechanism, Username, Password string
}

// TLS returns the client's TLS configuration, or nil if the listener has none.
func (a Access) TLS() (*tls.Config, error) {
	if !a.Listener.TLS() {
		return nil, nil
	}
	return tlsConfig(a.Identity, a.Trusted)
}

// Franz returns a franz-go client.
func (a Access) Franz(options ...kgo.Opt) (*kgo.Client, error) {
	config, err := a.TLS()
	if err != nil {
		return nil, err
	}
	return kgo.NewClient(append(FranzOptions(a.Brokers, config, a.Mechanism, a.Username, a.Password), options...)...)
}

// FranzOptions sets franz-go up with TLS, unless config is nil, and SASL, unless mechanism is empty.
func FranzOptions(brokers []string, config *tls.Config, mechanism, username, password string) []kgo.Opt {
	options := []kgo.Opt{kgo.SeedBrokers(brokers...), kgo.DialTLSConfig(config), kgo.DisableClientMetrics()}
	if chosen := map[string]sasl.Mechanism{
		Plain:       plain.Auth{User: username, Pass: password}.AsMechanism(),
		ScramSHA256: scram.Auth{User: username, Pass: password}.AsSha256Mechanism(),
		ScramSHA512: scram.Auth{User: username, Pass: password}.AsSha512Mechanism(),
	}[strings.ToUpper(mechanism)]; chosen != nil {
		options = append(options, kgo.SASL(chosen))
	}
	return options
}

// Properties returns the Java client's configuration.
func (a Access) Properties() map[string]string {
	p := map[string]string{"bootstrap.servers": strings.Join(a.Brokers, ","), "security.protocol": a.Listener.Protocol()}
	if a.Listener.TLS() {
		addPEM(p, a.Identity, a.Trusted)
	}
	if a.Listener.SASL() {
		module := scramModule
		if a.Mechanism == Plain {
			module = plainModule
		}
		p["sasl.mechanism"], p["sasl.jaas.config"] = a.Mechanism, fmt.Sprintf("%s required username=%q password=%q;", module, a.Username, a.Password)
	}
	return p
}

const (
	plainModule = "org.apache.kafka.common.security.plain.PlainLoginModule"
	scramModule = "org.apache.kafka.common.security.scram.ScramLoginModule"
)

// addPEM is [tlsConfig] for Java.
func addPEM(properties map[string]string, own Identity, peer []byte) {
	properties["ssl.truststore.type"], properties["ssl.truststore.certificates"] = "PEM", string(peer)
	if own.Key != nil {
		properties["ssl.keystore.type"] = "PEM"
		properties["ssl.keystore.certificate.chain"], properties["ssl.keystore.key"] = string(own.Certificate), string(own.Key)
	}
}
