package broker

import (
	"fmt"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkaparity/kafkaparity/impl/client"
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

// Config returns our client's configuration.
func (a Access) Config() (config client.Config, err error) {
	config = client.Config{Brokers: a.Brokers, Protocol: client.Protocol(a.Listener.Protocol())}
	if a.Listener.SASL() {
		config.Mechanism, config.Username, config.Password = client.Mechanism(a.Mechanism), a.Username, client.NewSecret(a.Password)
	}
	if a.Listener.TLS() {
		config.TLS, err = tlsConfig(a.Identity, a.Trusted)
	}
	return config, err
}

// Franz returns a franz-go client.
func (a Access) Franz(options ...kgo.Opt) (*kgo.Client, error) {
	config, err := a.Config()
	if err != nil {
		return nil, err
	}
	return Franz(config, options...)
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
