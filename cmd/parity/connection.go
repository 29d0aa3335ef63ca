package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/kql/settings"
	"github.com/kafkaparity/kafkaparity/internal/input"
)

// A connection holds the flags that say how to reach a cluster. A flag overrides
// its environment variable, which overrides the properties file.
type connection struct{ flags *pflag.FlagSet }

// An option with no usage has a variable but no flag: any user of a machine can read a command line.
var connectionOptions = []struct{ name, property, usage string }{
	{"brokers", settings.Brokers, "the cluster's bootstrap servers: `HOST:PORT,...`"},
	{"security-protocol", settings.Protocol, "`PROTOCOL` is PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL"},
	{"sasl-mechanism", settings.Mechanism, "`MECHANISM` is PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512"},
	{"sasl-username", settings.Username, "the `USER` to log in as, whose password is in $PARITY_SASL_PASSWORD"},
	{"sasl-password", settings.Password, ""},
	{"tls-ca", settings.TrustStore, "trust the certificates in `FILE`, not the system's: PEM, PKCS #12 or JKS"},
	{"tls-ca-password", settings.TrustStorePassword, ""},
	{"tls-cert", settings.KeyStore, "the client's certificate, in `FILE`: PEM, PKCS #12 or JKS"},
	{"tls-cert-password", settings.KeyStorePassword, ""},
	{"tls-key", settings.KeyFile, "the PEM `FILE` with the client's key, if it is not with the certificate"},
	{"tls-server-name", settings.ServerName, "the `NAME` to expect in the brokers' certificates, as through a tunnel"},
	{"isolation", settings.Isolation, "`LEVEL` is read_committed (the default) or read_uncommitted"},
}

func (n *connection) addFlags(c *cobra.Command) {
	n.flags = c.Flags()
	for _, option := range connectionOptions {
		if option.usage != "" {
			n.flags.String(option.name, "", option.usage)
		}
	}
	n.flags.String("properties", "", "read connection settings from a Kafka client's properties `FILE`")
	n.flags.Bool("bootstrap-only", false, "never dial the addresses that brokers advertise, as through a tunnel")
	n.flags.Duration("timeout", 0, "the longest wait to connect, for a reply, or for retries to succeed")
}

// given reports whether the command line itself names a cluster.
func (n *connection) given() bool { return n.flags.Changed("brokers") || n.flags.Changed("properties") }

// value returns a flag's value, or else its variable's, or "".
func (n *connection) value(name string) string {
	if n.flags.Changed(name) {
		return n.flags.Lookup(name).Value.String()
	}
	return os.Getenv("PARITY_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_")))
}

func (n *connection) config() (config client.Config, err error) {
	var s settings.Settings
	if path := n.value("properties"); path != "" {
		if s, err = input.Properties(path); err != nil {
			return config, fmt.Errorf("--properties: %w", err)
		}
	}
	for _, option := range connectionOptions {
		if value := n.value(option.name); value != "" {
			s.Set(option.property, value)
		}
	}
	s.Set(settings.BootstrapOnly, cmp.Or(n.value("bootstrap-only"), s.Get(settings.BootstrapOnly)))
	if config, err = s.Config(); errors.Is(err, settings.ErrNoBrokers) {
		return config, fmt.Errorf("%w: pass --brokers HOST:PORT or --properties FILE, or set PARITY_BROKERS", err)
	}
	if text := n.value("timeout"); text != "" && err == nil {
		timeout, err := time.ParseDuration(text)
		if err != nil || timeout <= 0 {
			return config, fmt.Errorf("--timeout is a positive duration, such as 5s, not %q", text)
		}
		config.DialTimeout, config.RequestTimeout, config.RetryTimeout = timeout, timeout, timeout
	}
	return config, err
}

// open returns a client, which connects when it is first used.
func (n *connection) open() (*client.Client, error) {
	config, err := n.config()
	if err != nil {
		return nil, err
	}
	return client.New(config)
}
