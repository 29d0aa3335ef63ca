package settings_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pavlo-v-chernykh/keystore-go/v4"
	"github.com/twmb/franz-go/pkg/kfake"
	"software.sslmate.com/src/go-pkcs12"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/kql/settings"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

type properties map[string]string

func (p properties) settings() (s settings.Settings) {
	s.Set(settings.Brokers, "127.0.0.1:1")
	for _, name := range slices.Sorted(maps.Keys(p)) {
		s.Set(name, p[name])
	}
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestConfig(t *testing.T) {
	s := properties{
		"Metadata.Broker.List": " sasl_ssl://127.0.0.1:1, 127.0.0.1:2,", "security.protocol": "sasl_ssl ", "sasl.mechanisms": "PLAIN",
		"sasl.jaas.config": `a.PlainLoginModule required username=u/* username=v */ password= /* old */ "p"; // password="old"`, "group.id": "ignored",
		"isolation.level": "READ_UNCOMMITTED", "request.timeout.ms": "1500", "compression.codec": "LZ4", "bootstrap.only": "true",
	}.settings()
	got := must(s.Config())
	if !slices.Equal(got.Brokers, []string{"127.0.0.1:1", "127.0.0.1:2"}) || got.Protocol != client.SASLSSL || got.Mechanism != client.Plain || got.Username != "u" ||
		!got.ReadUncommitted || !got.BootstrapOnly || got.RequestTimeout != 1500*time.Millisecond || got.Compression != wire.LZ4 || got.TLS.InsecureSkipVerify {
		t.Errorf("got %+v", got)
	}
	if printed := fmt.Sprintf("%v %+v %#v %+v", s, s, s, struct{ s settings.Settings }{s}); strings.Contains(printed, "password") {
		t.Errorf("settings print as %s", printed)
	}
}

func TestJAASEscapes(t *testing.T) {
	fake := must(kfake.NewCluster(kfake.NumBrokers(1), kfake.EnableSASL(), kfake.Superuser("PLAIN", "u", "username=\"x\"; // \\ \t")))
	defer fake.Close()
	c := must(client.New(must(properties{
		"bootstrap.servers": fake.ListenAddrs()[0], "security.protocol": "SASL_PLAINTEXT", "sasl.mechanism": "PLAIN",
		"sasl.jaas.config": `a.PlainLoginModule required username='u' password = "username=\"x\"; // \\ \t" ;`,
	}.settings().Config())))
	defer c.Close()
	if _, err := c.Cluster(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestTheProtocolAloneDecidesOnTLS(t *testing.T) {
	got := must(properties{"security.protocol": "PLAINTEXT", "ssl.ca.location": "missing", "sasl.password": "p"}.settings().Config())
	if _, err := client.New(got); err != nil || got.TLS != nil { // New refuses a password that it would not use
		t.Errorf("PLAINTEXT gives %+v, %v", got, err)
	}
	if got = must(properties{"security.protocol": "SSL"}.settings().Config()); got.TLS.InsecureSkipVerify || got.TLS.RootCAs != nil {
		t.Errorf("SSL gives %+v", got.TLS)
	}
}

func TestRefusals(t *testing.T) {
	for want, p := range map[string]properties{
		"no broker is given": {"bootstrap.servers": " , "},
		"is marked SASL_SSL, but the security protocol is PLAI": {"bootstrap.servers": "SASL_SSL://127.0.0.1:1"},
		"sasl.password is set, but not the security protocol":   {"sasl.password": "hunter2"},
		"ssl.truststore.location is set, but not the security":  {"ssl.ca.location": "ca.pem"},
		"would log in with no TLS":                              {"security.protocol": "SASL_PLAINTEXT", "ssl.ca.location": "ca.pem", "sasl.password": "hunter2"},
		"delegation token":                                      {"security.protocol": "SASL_SSL", "sasl.jaas.config": `M required password="hunter2" tokenauth=true;`},
		"read_committed or read_uncommitted":                    {"isolation.level": "committed"},
		"a positive number of milliseconds":                     {"request.timeout.ms": "5s"},
		"is true or false":                                      {"bootstrap.only": "maybe"},
		"holds no certificate":                                  {"security.protocol": "SSL", "ssl.ca.pem": "nothing"},
		"an encrypted PEM key is not supported":                 {"security.protocol": "SSL", "ssl.keystore.key": "-----BEGIN ENCRYPTED PRIVATE KEY----- hunter2"},
	} {
		if _, err := p.settings().Config(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%v: got %v, want %s", p, err, want)
		}
	}
}

// handshake is with a server at 127.0.0.1 that demands the client's certificate.
func handshake(config *tls.Config, host string, server, trusted tls.Certificate) error {
	listener := must(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	defer listener.Close()
	near, far := must(net.DialTCP("tcp", nil, listener.Addr().(*net.TCPAddr))), must(listener.Accept())
	defer far.Close()
	clients := x509.NewCertPool()
	clients.AddCert(trusted.Leaf)
	served := make(chan error)
	go func() {
		served <- tls.Server(far, &tls.Config{
			Certificates: []tls.Certificate{server}, ClientCAs: clients, ClientAuth: tls.RequireAndVerifyClientCert, MaxVersion: tls.VersionTLS12,
		}).HandshakeContext(context.Background())
	}()
	config.ServerName = host
	err := tls.Client(near, config).HandshakeContext(context.Background())
	near.Close()
	return errors.Join(err, <-served)
}

func TestCertificatesInEveryForm(t *testing.T) {
	serverPEM, ownPEM := must(broker.NewIdentity("server")), must(broker.NewIdentity("client"))
	server, own := must(tls.X509KeyPair(serverPEM.Certificate, serverPEM.Key)), must(tls.X509KeyPair(ownPEM.Certificate, ownPEM.Key))
	file := func(parts ...[]byte) string {
		path := filepath.Join(t.TempDir(), "a store")
		must(0, os.WriteFile(path, slices.Concat(parts...), 0o600))
		return path
	}
	oneLine := func(text []byte) string { return strings.ReplaceAll(string(text), "\n", " ") }
	jks, jksFile := keystore.New(), new(bytes.Buffer)
	must(0, jks.SetTrustedCertificateEntry("ca", keystore.TrustedCertificateEntry{Certificate: keystore.Certificate{Type: "X.509", Content: server.Leaf.Raw}}))
	must(0, jks.SetPrivateKeyEntry("own", keystore.PrivateKeyEntry{
		PrivateKey: must(x509.MarshalPKCS8PrivateKey(own.PrivateKey)), CertificateChain: []keystore.Certificate{{Type: "X.509", Content: own.Leaf.Raw}},
	}, []byte("key")))
	must(0, jks.Store(jksFile, []byte("store")))

	librdkafka := properties{"ssl.ca.location": file(serverPEM.Certificate), "ssl.certificate.location": file(ownPEM.Certificate), "ssl.key.location": file(ownPEM.Key)}
	for form, p := range map[string]properties{
		"librdkafka's files": librdkafka,
		"one file, as Windows saves it": {
			"ssl.truststore.location": file([]byte("\uFEFF"), bytes.ReplaceAll(serverPEM.Certificate, []byte("\n"), []byte("\r\n"))), "ssl.keystore.location": file(ownPEM.Key, ownPEM.Certificate),
		},
		"a bundle with a rule in a comment": {
			"ssl.truststore.location": file([]byte("# Our CA\n# ------\n"), serverPEM.Certificate), "ssl.keystore.location": file(ownPEM.Key, ownPEM.Certificate),
		},
		"PEM in line, and a location left blank": {
			"ssl.truststore.certificates": string(serverPEM.Certificate), "ssl.truststore.location": "", "ssl.keystore.location": file(ownPEM.Key, ownPEM.Certificate),
		},
		"PEM on one line": {"ssl.truststore.certificates": oneLine(serverPEM.Certificate), "ssl.keystore.certificate.chain": oneLine(ownPEM.Certificate), "ssl.keystore.key": oneLine(ownPEM.Key)},
		"PKCS #12": {
			"ssl.truststore.location": file(must(pkcs12.Modern.EncodeTrustStore([]*x509.Certificate{server.Leaf}, "trust"))), "ssl.truststore.password": "trust",
			"ssl.keystore.location": file(must(pkcs12.Modern.Encode(own.PrivateKey, own.Leaf, nil, "store"))), "ssl.keystore.password": "store",
		},
		"JKS": {
			"ssl.truststore.location": file(jksFile.Bytes()), "ssl.truststore.password": "store",
			"ssl.keystore.location": file(jksFile.Bytes()), "ssl.keystore.password": "store", "ssl.key.password": "key",
		},
	} {
		p["security.protocol"] = "SSL"
		config, err := p.settings().Config()
		if err != nil {
			t.Fatalf("%s: %v", form, err)
		}
		if err := handshake(config.TLS, "127.0.0.1", server, own); err != nil {
			t.Errorf("%s: %v", form, err)
		}
		if p["ssl.truststore.password"] != "" {
			p["ssl.truststore.password"] = "wrong"
			if _, err := p.settings().Config(); err == nil || !strings.Contains(err.Error(), "password") {
				t.Errorf("%s with a wrong password: %v", form, err)
			}
		}
	}

	if handshake(must(librdkafka.settings().Config()).TLS, "other.example", server, own) == nil {
		t.Error("another host's name passes by default")
	}
	librdkafka["ssl.endpoint.identification.algorithm"] = ""
	if err := handshake(must(librdkafka.settings().Config()).TLS, "other.example", server, own); err != nil {
		t.Errorf("with no check of the name: %v", err)
	}
	if handshake(must(librdkafka.settings().Config()).TLS, "127.0.0.1", own, own) == nil {
		t.Error("with no check of the name, an untrusted certificate passes")
	}
}
