package broker

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"github.com/kafkaparity/kafkaparity/impl/client"
)

// Franz returns a franz-go client that connects as ours would with config.
func Franz(config client.Config, options ...kgo.Opt) (*kgo.Client, error) {
	own := []kgo.Opt{kgo.SeedBrokers(config.Brokers...), kgo.Dialer(Dialer(config)), kgo.DisableClientMetrics()}
	user, password := config.Username, config.Password.Reveal()
	if mechanism := map[string]sasl.Mechanism{
		Plain:       plain.Auth{User: user, Pass: password}.AsMechanism(),
		ScramSHA256: scram.Auth{User: user, Pass: password}.AsSha256Mechanism(),
		ScramSHA512: scram.Auth{User: user, Pass: password}.AsSha512Mechanism(),
	}[strings.ToUpper(string(config.Mechanism))]; mechanism != nil {
		own = append(own, kgo.SASL(mechanism))
	}
	return kgo.NewClient(append(own, options...)...)
}

// Dialer returns a function that connects as config says, as far as TLS and short of SASL.
func Dialer(config client.Config) func(ctx context.Context, network, address string) (net.Conn, error) {
	dial := config.Dial
	if dial == nil {
		dial = new(net.Dialer).DialContext
	}
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		ctx, cancel := context.WithTimeout(ctx, cmp.Or(config.DialTimeout, 10*time.Second))
		defer cancel()
		conn, err := dial(ctx, network, address)
		if err != nil || !Listener(strings.ToUpper(string(config.Protocol))).TLS() {
			return conn, err
		}
		settings := cmp.Or(config.TLS, new(tls.Config)).Clone()
		if settings.ServerName == "" {
			settings.ServerName, _, _ = net.SplitHostPort(address) // it has just been dialled
		}
		secured := tls.Client(conn, settings)
		if err := secured.HandshakeContext(ctx); err != nil {
			conn.Close()
			return nil, err
		}
		return secured, nil
	}
}

// Brisk are options under which franz-go writes where it is told, uncompressed, and waits for little.
func Brisk() []kgo.Opt {
	return []kgo.Opt{
		kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.ProducerBatchCompression(kgo.NoCompression()), kgo.ProducerLinger(0),
		kgo.MetadataMinAge(10 * time.Millisecond), kgo.FetchMaxWait(50 * time.Millisecond), kgo.DisableFetchSessions(),
		kgo.RequestRetries(1000), kgo.RetryTimeout(time.Minute), kgo.UnknownTopicRetries(1000),
		kgo.RetryBackoffFn(func(failures int) time.Duration { return time.Duration(min(failures*10, 250)) * time.Millisecond }),
	}
}
