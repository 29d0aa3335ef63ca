// Package settings makes a client's configuration from Kafka's client properties,
// under the Java client's names or librdkafka's.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// The properties that are read. BootstrapOnly and ServerName are not Kafka's.
const (
	Brokers        = "bootstrap.servers"
	BootstrapOnly  = "bootstrap.only"
	ClientID       = "client.id"
	Isolation      = "isolation.level"
	Compression    = "compression.type"
	RequestTimeout = "request.timeout.ms"
	Protocol       = "security.protocol"

	Mechanism = "sasl.mechanism"
	Username  = "sasl.username"
	Password  = "sasl.password"
	JAAS      = "sasl.jaas.config"

	TrustStore          = "ssl.truststore.location"
	TrustStorePassword  = "ssl.truststore.password"
	TrustedCertificates = "ssl.truststore.certificates"
	KeyStore            = "ssl.keystore.location"
	KeyStorePassword    = "ssl.keystore.password"
	KeyPassword         = "ssl.key.password"
	KeyFile             = "ssl.key.location"
	CertificateChain    = "ssl.keystore.certificate.chain"
	Key                 = "ssl.keystore.key"
	ServerName          = "ssl.server.name"
	HostCheck           = "ssl.endpoint.identification.algorithm"
)

// javaName returns the one name under which a property is kept.
func javaName(name string) string {
	switch name = strings.ToLower(strings.TrimSpace(name)); name {
	case "metadata.broker.list":
		return Brokers
	case "sasl.mechanisms":
		return Mechanism
	case "compression.codec":
		return Compression
	case "ssl.ca.location":
		return TrustStore
	case "ssl.ca.pem":
		return TrustedCertificates
	case "ssl.certificate.location":
		return KeyStore
	case "ssl.certificate.pem":
		return CertificateChain
	case "ssl.key.pem":
		return Key
	}
	return name
}

// Known reports whether a property is one that is read.
func Known(name string) bool {
	return slices.Contains([]string{
		Brokers, BootstrapOnly, ClientID, Isolation, Compression, RequestTimeout, Protocol, Mechanism, Username, Password, JAAS,
		TrustStore, TrustStorePassword, TrustedCertificates, KeyStore, KeyStorePassword, KeyPassword, KeyFile, CertificateChain, Key, ServerName, HostCheck,
	}, javaName(name))
}

// Settings are client properties. The zero value has none. Printing them shows no value.
type Settings struct {
	// Behind a pointer, where fmt does not look when Settings is a field of what it prints.
	values *map[string]string
}

// Set gives a property a value, in place of any that it had. A property that is
// not [Known] is ignored, as Kafka's clients ignore one.
func (s *Settings) Set(name, value string) {
	if !Known(name) {
		return
	}
	if s.values == nil {
		s.values = &map[string]string{}
	}
	// Java trims values too. The password alone may well end in a space.
	if name = javaName(name); name != Password {
		value = strings.TrimSpace(value)
	}
	if (*s.values)[name] = value; value == "" {
		return
	}
	// A later source that names a file replaces what an earlier one gave in line.
	switch name {
	case TrustStore:
		delete(*s.values, TrustedCertificates)
	case KeyStore:
		delete(*s.values, CertificateChain)
	case KeyFile:
		delete(*s.values, Key)
	}
}

func (s Settings) all() map[string]string {
	if s.values == nil {
		return nil
	}
	return *s.values
}

// Get returns a property's value, or "".
func (s Settings) Get(name string) string { return s.all()[name] }

// ErrNoBrokers is the error for settings that name no broker: there is no default.
var ErrNoBrokers = errors.New("no broker is given")

// Config returns the configuration, with the files that it names read.
func (s Settings) Config() (config client.Config, err error) {
	config = client.Config{ClientID: s.Get(ClientID), Protocol: client.Protocol(strings.ToUpper(s.Get(Protocol)))}
	if config.Brokers, err = s.brokers(config.Protocol); err != nil {
		return client.Config{}, err
	}
	if err := errors.Join(s.behaviour(&config), s.security(&config)); err != nil {
		return client.Config{}, err
	}
	return config, nil
}

func (s Settings) brokers(protocol client.Protocol) ([]string, error) {
	brokers := strings.FieldsFunc(s.Get(Brokers), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(brokers) == 0 {
		return nil, ErrNoBrokers
	}
	for i, broker := range brokers {
		if strings.Contains(broker, "@") {
			return nil, errors.New("a broker's address is HOST:PORT, and holds no user name or password")
		}
		// Consoles print addresses as listeners. The prefix decides nothing, so it must not mislead.
		if prefix, address, found := strings.Cut(broker, "://"); found {
			if protocol = cmp.Or(protocol, client.Plaintext); !strings.EqualFold(prefix, string(protocol)) {
				return nil, fmt.Errorf("the broker %q is marked %s, but the security protocol is %s", address, prefix, protocol)
			}
			brokers[i] = address
		}
	}
	return brokers, nil
}

func (s Settings) behaviour(config *client.Config) (err error) {
	if config.BootstrapOnly, err = strconv.ParseBool(cmp.Or(s.Get(BootstrapOnly), "false")); err != nil {
		return fmt.Errorf("%s is true or false, not %q", BootstrapOnly, s.Get(BootstrapOnly))
	}
	switch strings.ToLower(s.Get(Isolation)) {
	case "", "read_committed":
	case "read_uncommitted":
		config.ReadUncommitted = true
	default:
		return fmt.Errorf("the isolation level is read_committed or read_uncommitted, not %q", s.Get(Isolation))
	}
	if text := s.Get(RequestTimeout); text != "" {
		millis, err := strconv.ParseInt(text, 10, 32)
		if err != nil || millis <= 0 {
			return fmt.Errorf("%s is a positive number of milliseconds, not %q", RequestTimeout, text)
		}
		config.RequestTimeout = time.Duration(millis) * time.Millisecond
	}
	config.Compression, err = wire.ParseCompression(cmp.Or(s.Get(Compression), "none"))
	return err
}

// security reads what the protocol uses. One file often serves several listeners,
// so the rest is ignored, as Kafka's clients ignore it. But no protocol is ever
// guessed, and no password goes in the clear while certificates say otherwise.
func (s Settings) security(config *client.Config) (err error) {
	if config.Protocol == "" {
		if name := cmp.Or(s.firstSet("ssl."), s.firstSet("sasl.")); name != "" {
			return fmt.Errorf("%s is set, but not the security protocol: choose PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL", name)
		}
	}
	if name := s.firstSet("ssl."); name != "" && config.Protocol == client.SASLPlaintext {
		return fmt.Errorf("%s is set, but SASL_PLAINTEXT would log in with no TLS: choose SASL_SSL, or remove the TLS settings", name)
	}
	if config.Protocol == client.SASLPlaintext || config.Protocol == client.SASLSSL {
		if err := s.login(config); err != nil {
			return err
		}
	}
	if config.Protocol == client.SSL || config.Protocol == client.SASLSSL {
		config.TLS, err = s.tls()
	}
	return err
}

func (s Settings) firstSet(prefix string) string {
	for _, name := range slices.Sorted(maps.Keys(s.all())) {
		if strings.HasPrefix(name, prefix) && s.Get(name) != "" && name != HostCheck {
			return name
		}
	}
	return ""
}
