package proxy_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/bits"
	"net"
	"slices"
	"testing"

	"github.com/kafkaparity/kafkaparity/broker/proxy"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

func frame(key wire.Key, body []byte) []byte {
	b := binary.BigEndian.AppendUint32(nil, uint32(8+len(body)))
	return append(append(binary.BigEndian.AppendUint16(b, uint16(key)), 0, 0, 0, 0, 0, 1), body...)
}

// through sends frames to a broker, hangs up, and returns what the broker received.
func through(t *testing.T, fault proxy.Fault, frames ...[]byte) (received []byte, struck, events int) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	address := listener.Addr().String()
	p, err := proxy.Start(t.Context(), proxy.Config{Brokers: []string{address}, Faults: []proxy.Fault{fault}, Event: func(proxy.Fault) { events++ }})
	if err != nil {
		t.Fatal(err)
	}
	client, err := p.Dial(t.Context(), "tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	broker, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer broker.Close()
	if _, err := client.Write(slices.Concat(frames...)); err != nil {
		t.Fatal(err)
	}
	client.Close()
	received, _ = io.ReadAll(broker) // it ends in a reset
	struck = p.Close()[fault.Kind]
	return received, struck, events
}

func TestFaultsStrikeTheMessageThatTheyPick(t *testing.T) {
	metadata, produce := frame(wire.Metadata, []byte("12345678")), frame(wire.Produce, []byte("abcdefgh"))
	sent := slices.Concat(metadata, produce, metadata, produce)
	for _, c := range []struct {
		reason                string
		fault                 proxy.Fault
		bytes, struck, events int
	}{
		{"a cut leaves half of the second", proxy.Fault{Kind: proxy.Cut, After: 1}, 30, 1, 0},
		{"only data is counted", proxy.Fault{Kind: proxy.Reset, Data: true, After: 1}, 70, 1, 0},
		{"a stalled request arrives once the client has left", proxy.Fault{Kind: proxy.Stall}, 80, 1, 0},
		{"splitting loses nothing", proxy.Fault{Kind: proxy.Split}, 80, 1, 0},
		{"a move is only an event", proxy.Fault{Kind: proxy.MoveLeaders}, 80, 1, 1},
		{"a kill ends the connection", proxy.Fault{Kind: proxy.Kill}, 10, 1, 1},
		{"another node's fault", proxy.Fault{Kind: proxy.Cut, Node: new(int32(1))}, 80, 0, 0},
		{"a reply's fault", proxy.Fault{Kind: proxy.Cut, Reply: true}, 80, 0, 0},
		{"damage that nothing could tell is not done", proxy.Fault{Kind: proxy.Corrupt}, 80, 0, 0},
	} {
		c.fault.At, c.fault.Times = 0.5, 1
		if got, struck, events := through(t, c.fault, sent); !bytes.Equal(got, sent[:c.bytes]) || struck != c.struck || events != c.events {
			t.Errorf("%s: got %d bytes, %d strikes and %d events", c.reason, len(got), struck, events)
		}
	}
}

func TestCorruptionIsOneBitUnderTheChecksum(t *testing.T) {
	records := []wire.Record{{Value: []byte("value")}}
	header := wire.NewBatch(records)
	batch, err := header.Append(nil, records)
	if err != nil {
		t.Fatal(err)
	}
	sent := frame(wire.Produce, batch)
	for _, at := range []float64{0, 0.5, 1} {
		got, _, _ := through(t, proxy.Fault{Kind: proxy.Corrupt, Times: 1, At: at}, sent)
		flipped := 0
		for i := range sent {
			flipped += bits.OnesCount8(sent[i] ^ got[i])
		}
		var reader wire.RecordReader
		if reader.Reset(got[len(got)-len(batch):], 0, nil); flipped != 1 || reader.Next() || reader.Err() == nil {
			t.Errorf("at %v: %d bits differ, and reading gives %v", at, flipped, reader.Err())
		}
	}
}

func TestOnlyItsBrokersAreDialled(t *testing.T) {
	p, err := proxy.Start(t.Context(), proxy.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	if _, err := p.Dial(t.Context(), "tcp", "elsewhere.invalid:9092"); err == nil {
		t.Error("it dialled")
	}
}
