package client_test

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/impl/client"
)

// serve answers each connection on a new loopback port, and closes it.
func serve(t *testing.T, answer func(net.Conn)) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				answer(conn)
			}()
		}
	}()
	return listener.Addr().String()
}

func silence(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) }

func says(text string) func(net.Conn) {
	return func(conn net.Conn) {
		_, _ = io.WriteString(conn, text)
		silence(conn)
	}
}

func login(mechanism client.Mechanism, password string) client.Config {
	return client.Config{Protocol: client.SASLPlaintext, Mechanism: mechanism, Username: user, Password: client.NewSecret(password)}
}

func TestErrorsNameTheBrokerAndTheCause(t *testing.T) {
	t.Parallel()
	trusted := selfSigned(t)
	overTLS := newCluster(t, kfake.TLS(trusted)).ListenAddrs()[0]
	withSASL := newCluster(t, kfake.EnableSASL(), kfake.Superuser("SCRAM-SHA-512", user, password)).ListenAddrs()[0]
	iam := newCluster(t, kfake.EnableSASL(), kfake.Superuser("PLAIN", user, password))
	iam.ControlKey(int16(kmsg.SASLHandshake), func(r kmsg.Request) (kmsg.Response, error, bool) {
		return &kmsg.SASLHandshakeResponse{Version: r.GetVersion(), ErrorCode: kerr.UnsupportedSaslMechanism.Code, SupportedMechanisms: []string{"AWS_MSK_IAM", "OAUTHBEARER"}}, nil, true
	})
	for _, row := range []struct {
		reason, address string
		config          client.Config
		want            string
	}{
		{"plaintext to a TLS port", overTLS, client.Config{}, "SSL or SASL_SSL"},
		{"a TLS alert in place of a reply", serve(t, says("\x15\x03\x03\x00\x02\x02\x50")), client.Config{}, "expects TLS"},
		{"TLS to a plain port", serve(t, func(net.Conn) {}), client.Config{Protocol: client.SSL}, "may not speak TLS"},
		{"the system's roots are the default", overTLS, client.Config{Protocol: client.SSL}, "trusted CA"},
		{"another name", overTLS, client.Config{Protocol: client.SSL, TLS: &tls.Config{RootCAs: trusted.RootCAs, ServerName: "other.invalid"}}, "name other.invalid"},
		{"no client certificate", overTLS, client.Config{Protocol: client.SSL, TLS: &tls.Config{RootCAs: trusted.RootCAs}}, "client certificate"},
		{"no login", withSASL, client.Config{}, "may want SASL"},
		{"a wrong password", withSASL, login(client.ScramSHA512, password+"x"), "password"},
		{"a cluster that wants IAM", iam.ListenAddrs()[0], login(client.Plain, password), `"AWS_MSK_IAM" "OAUTHBEARER"], which is not supported`},
		{"a web server", serve(t, says("HTTP/1.1 400 Bad Request\r\n\r\n")), client.Config{}, "may not be a Kafka listener"},
		{"another request's reply", serve(t, says("\x00\x00\x00\x04\x00\x00\x00\x63")), client.Config{}, "answers request 99"},
		{"silence", serve(t, silence), client.Config{DialTimeout: 50 * time.Millisecond}, "timed out"},
	} {
		row.config.Brokers, row.config.RetryTimeout = []string{row.address}, -1
		_, err := newClient(t, nil, row.config).Cluster(t.Context())
		if text := fmt.Sprint(err); !strings.Contains(text, row.address) || !strings.Contains(text, row.want) || strings.Contains(text, password) {
			t.Errorf("%s: got %v", row.reason, err)
		}
	}
}

func TestSettingsThatWouldGoUnusedAreRefused(t *testing.T) {
	t.Parallel()
	brokers, secret := []string{"127.0.0.1:1"}, client.NewSecret(password)
	for want, config := range map[string]client.Config{
		"no broker":        {},
		"not HOST:PORT":    {Brokers: []string{"kafka"}},
		"no credentials":   {Brokers: []string{user + ":" + password + "@kafka:9092"}},
		"does not encrypt": {Brokers: brokers, Protocol: client.SASLPlaintext, TLS: new(tls.Config)},
		"does not use":     {Brokers: brokers, Protocol: client.SSL, Username: user, Password: secret},
		"not supported":    {Brokers: brokers, Protocol: client.SASLSSL, Mechanism: "AWS_MSK_IAM"},
		"and a password":   {Brokers: brokers, Protocol: client.SASLSSL, Mechanism: client.Plain, Username: user},
	} {
		if _, err := client.New(config); !errors.Is(err, client.ErrConfig) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), password) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestPasswordIsNeverPrintedNorSentBare(t *testing.T) {
	t.Parallel()
	const secret = "hunter2"
	heard := make(chan []byte, 1)
	config := login(client.Plain, secret)
	config.Protocol, config.RetryTimeout, config.DialTimeout = client.SASLSSL, -1, 500*time.Millisecond
	config.Brokers = []string{serve(t, func(conn net.Conn) {
		all, _ := io.ReadAll(conn)
		heard <- all
	})}
	c := newClient(t, nil, config)
	_, err := c.Cluster(t.Context())
	const handshakeRecord = 22
	if sent := <-heard; err == nil || len(sent) == 0 || sent[0] != handshakeRecord || strings.Contains(string(sent), secret) {
		t.Errorf("sent %q, and got %v", sent, err)
	}
	marshalled, err := json.Marshal(config.Password)
	check(t, err)
	if shown := fmt.Sprintf("%v %+v %#v %+v %s", config, config, config, c, marshalled); strings.Contains(shown, secret) {
		t.Error(shown)
	}
}

type countedConn struct {
	net.Conn
	closed func()
}

func (c countedConn) Close() error {
	c.closed()
	return c.Conn.Close()
}

// Not parallel, since it counts goroutines.
func TestFailedConnectLeaksNothing(t *testing.T) {
	addresses := []string{serve(t, silence), serve(t, func(net.Conn) {}), serve(t, says("garbage!"))}
	var open, dialled atomic.Int32
	before := runtime.NumGoroutine()
	for _, protocol := range []client.Protocol{client.Plaintext, client.SSL} {
		c := newClient(t, nil, client.Config{
			Brokers: addresses, Protocol: protocol, DialTimeout: 100 * time.Millisecond, RetryTimeout: -1,
			Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
				conn, err := dial(ctx, network, address)
				if err != nil {
					return nil, err
				}
				_, _ = open.Add(1), dialled.Add(1)
				return countedConn{conn, sync.OnceFunc(func() { open.Add(-1) })}, nil
			},
		})
		if _, err := c.Cluster(t.Context()); err == nil {
			t.Fatal("it connected")
		}
	}
	for deadline := time.Now().Add(10 * time.Second); open.Load() > 0 || runtime.NumGoroutine() > before; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d sockets and %d goroutines are left", open.Load(), runtime.NumGoroutine()-before)
		}
	}
	if dialled.Load() == 0 {
		t.Error("nothing was dialled")
	}
}

func TestOneLiveBootstrapServerIsEnough(t *testing.T) {
	t.Parallel()
	cluster := newCluster(t)
	c := newClient(t, nil, client.Config{Brokers: []string{serve(t, silence), serve(t, func(net.Conn) {}), cluster.ListenAddrs()[2]}, DialTimeout: time.Hour})
	if found, err := c.Cluster(t.Context()); err != nil || len(found.Brokers) != 3 {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestEveryCallHonoursItsContext(t *testing.T) {
	t.Parallel()
	cluster := newCluster(t)
	c := newClient(t, cluster, client.Config{RequestTimeout: time.Hour})
	produce(t, c, numbered(0, 1, 1)...)
	cluster.Control(func(kmsg.Request) (kmsg.Response, error, bool) {
		cluster.KeepControl()
		return nil, nil, true // no reply
	})
	for name, call := range map[string]func(context.Context) error{
		"Cluster":          func(ctx context.Context) error { return failure(c.Cluster(ctx)) },
		"Topics":           func(ctx context.Context) error { return failure(c.Topics(ctx)) },
		"Topic":            func(ctx context.Context) error { return failure(c.Topic(ctx, topic)) },
		"Offsets":          func(ctx context.Context) error { return failure(c.Offsets(ctx, topic, partitions, client.Latest)) },
		"Read":             func(ctx context.Context) error { return failure(read(ctx, c, client.Range{End: 1})) },
		"Produce":          func(ctx context.Context) error { return failure(c.Produce(ctx, topic, numbered(0, 1, 1)...)) },
		"Groups":           func(ctx context.Context) error { return failure(c.Groups(ctx)) },
		"Group":            func(ctx context.Context) error { return failure(c.Group(ctx, "g")) },
		"CommittedOffsets": func(ctx context.Context) error { return failure(c.CommittedOffsets(ctx, "g")) },
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		if err := call(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", name, err)
		}
		cancel()
	}
	check(t, c.Close())
	if _, err := c.Cluster(t.Context()); !errors.Is(err, client.ErrClosed) {
		t.Errorf("after Close: got %v", err)
	}
}

func failure[T any](_ T, err error) error { return err }
