package client_test

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// The password has what SCRAM must not escape, and a ligature that SASLprep would split.
const user, password = "alice", "s3,cr=t-\ufb01"

// selfSigned returns settings for either end of a connection on loopback, which trust each other.
func selfSigned(t *testing.T) *tls.Config {
	t.Helper()
	public, private, err := ed25519.GenerateKey(rand.Reader)
	check(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	check(t, err)
	leaf, err := x509.ParseCertificate(der)
	check(t, err)
	roots := x509.NewCertPool()
	roots.AddCert(leaf)
	return &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: private}},
		RootCAs:      roots, ClientCAs: roots, ClientAuth: tls.RequireAndVerifyClientCert,
	}
}

func TestFranzGoAndWeReadEachOther(t *testing.T) {
	logins := map[client.Mechanism]sasl.Mechanism{
		client.Plain:       plain.Auth{User: user, Pass: password}.AsMechanism(),
		client.ScramSHA256: scram.Auth{User: user, Pass: password}.AsSha256Mechanism(),
		client.ScramSHA512: scram.Auth{User: user, Pass: password}.AsSha512Mechanism(),
	}
	configs := []client.Config{{Protocol: client.Plaintext}, {Protocol: client.SSL, TLS: selfSigned(t)}}
	for mechanism := range logins {
		configs = append(configs,
			client.Config{Protocol: client.SASLPlaintext, Mechanism: mechanism},
			client.Config{Protocol: client.SASLSSL, Mechanism: mechanism, TLS: selfSigned(t)})
	}
	for _, config := range configs {
		t.Run(fmt.Sprint(config.Protocol, "/", config.Mechanism), func(t *testing.T) {
			t.Parallel()
			var server []kfake.Opt
			var options []kgo.Opt
			if config.TLS != nil {
				server, options = append(server, kfake.TLS(config.TLS)), append(options, kgo.DialTLSConfig(config.TLS))
			}
			if config.Mechanism != "" {
				config.Username, config.Password = user, client.NewSecret(password)
				server = append(server, kfake.EnableSASL(), kfake.Superuser(string(config.Mechanism), user, password))
				options = append(options, kgo.SASL(logins[config.Mechanism]))
			}
			exchangeInEveryCodec(t, newCluster(t, server...), config, options)
		})
	}
}

// exchangeInEveryCodec has each side write the same records, and both read all of them.
func exchangeInEveryCodec(t *testing.T, cluster *kfake.Cluster, config client.Config, options []kgo.Opt) {
	t.Helper()
	sample := []wire.Record{{Key: []byte{}}, {Key: []byte{0xff, 0}, Value: []byte{}}}
	for i := range 10 {
		sample = append(sample, wire.Record{
			Key: fmt.Append(nil, "key-", i), Value: bytes.Repeat([]byte("compressible "), 20), Timestamp: 1_800_000_000_000 - int64(i),
			Headers: []wire.Header{{Key: []byte("h")}, {Key: []byte("h"), Value: []byte{}}, {Key: []byte("é"), Value: []byte{0x80}}},
		})
	}
	want, total := make([][]wire.Record, len(partitions)), 0
	for codec, theirs := range []kgo.CompressionCodec{kgo.NoCompression(), kgo.GzipCompression(), kgo.SnappyCompression(), kgo.Lz4Compression(), kgo.ZstdCompression()} {
		var messages []client.Message
		var records []*kgo.Record
		for _, r := range sample {
			record := &kgo.Record{Key: r.Key, Value: r.Value, Timestamp: time.UnixMilli(r.Timestamp)}
			for _, h := range r.Headers {
				record.Headers = append(record.Headers, kgo.RecordHeader{Key: string(h.Key), Value: h.Value})
			}
			messages, records = append(messages, client.Message{Key: r.Key, Value: r.Value, Headers: r.Headers, Timestamp: record.Timestamp}), append(records, record)
		}
		check(t, newFranz(t, cluster, append(options, kgo.ProducerBatchCompression(theirs))...).ProduceSync(t.Context(), records...).FirstErr())
		for i, r := range sample {
			r.Offset = records[i].Offset
			want[records[i].Partition] = append(want[records[i].Partition], r)
		}
		config.Compression = wire.Compression(codec)
		for i, result := range produce(t, newClient(t, cluster, config), messages...) {
			r := sample[i]
			r.Offset = result.Offset
			want[records[i].Partition] = append(want[records[i].Partition], r) // where franz-go's partitioner put the key
		}
		total += 2 * len(sample)
	}

	if diff := cmp.Diff(want, readTopic(t, newClient(t, cluster, config))); diff != "" {
		t.Errorf("we read:\n%s", diff)
	}
	franz, got, codecs := newFranz(t, cluster, append(options, kgo.ConsumeTopics(topic))...), make([][]wire.Record, len(partitions)), map[uint8]int{}
	for total > 0 {
		fetches := franz.PollFetches(t.Context())
		check(t, fetches.Err())
		for _, r := range fetches.Records() {
			record := wire.Record{Offset: r.Offset, Timestamp: r.Timestamp.UnixMilli(), Key: r.Key, Value: r.Value}
			for _, h := range r.Headers {
				record.Headers = append(record.Headers, wire.Header{Key: []byte(h.Key), Value: h.Value})
			}
			got[r.Partition] = append(got[r.Partition], record)
			codecs[r.Attrs.CompressionType()]++
			total--
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("franz-go read:\n%s", diff)
	}
	for codec := range uint8(5) {
		if codecs[codec] <= len(sample) {
			t.Errorf("only %d records were in %v, so one side did not write it", codecs[codec], wire.Compression(codec))
		}
	}
}
