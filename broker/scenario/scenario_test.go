package scenario

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/proxy"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

func judge(t *testing.T, e *Engine, cases []*diff.Case) {
	t.Helper()
	verdicts, err := (&diff.Pipeline{Apart: map[diff.Suite]diff.Engines{diff.Broker: {Subject: e}}}).Run(t.Context(), cases)
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range verdicts {
		for _, d := range v.Unexplained {
			t.Errorf("%s: %s: %s\n%s", v.Case.Name, d.Path, d.Subject, v.Case.Input())
		}
	}
}

func TestScenariosLoseAndRepeatNothing(t *testing.T) {
	t.Parallel()
	e := new(Engine)
	judge(t, e, Cases(1, 40, false))
	if len(e.struck) < 5 {
		t.Errorf("only these faults struck: %v", e.struck)
	}
}

func TestOutageEndsInAnError(t *testing.T) {
	t.Parallel()
	// Every write is stored and none is acknowledged.
	outage := []proxy.Fault{{Kind: proxy.Cut, Reply: true, Data: true, Times: 1_000_000}}
	e := new(Engine)
	judge(t, e, []*diff.Case{Scenario{Listener: broker.Plaintext, Calls: 1, PerCall: 3, Windows: 1, Write: outage, Read: outage}.Case("outage")})
	if summary, _ := e.Summary(); !strings.Contains(summary, "0 ran to the end, 1 met an error") {
		t.Error(summary)
	}
}

func stored(keys ...string) (records []*kgo.Record) {
	for offset, key := range keys {
		records = append(records, &kgo.Record{Key: []byte(key), Offset: int64(offset)})
	}
	return records
}

func expect(t *testing.T, reason string, a audit, want wrong) {
	t.Helper()
	if got := slices.Collect(maps.Keys(a)); !slices.Equal(got, slices.DeleteFunc([]wrong{want}, func(w wrong) bool { return w == "" })) {
		t.Errorf("%s: got %v, want %q", reason, a, want)
	}
}

func TestAuditOfAWrite(t *testing.T) {
	refused, unknown := errors.New("refused"), &client.OutcomeUnknownError{Err: errors.New("cut")}
	for _, c := range []struct {
		reason string
		log    []*kgo.Record
		b      client.Produced
		want   wrong
	}{
		{"as acknowledged", stored("a", "b"), client.Produced{Offset: 1}, ""},
		{"unknown and stored", stored("a", "b"), client.Produced{Err: unknown}, ""},
		{"unknown and not stored", stored("a"), client.Produced{Err: unknown}, ""},
		{"refused and not stored", stored("a"), client.Produced{Err: refused}, ""},
		{"missing", stored("a"), client.Produced{Offset: 1}, lost},
		{"twice, whatever was said", stored("a", "b", "b"), client.Produced{Err: unknown}, repeated},
		{"refused yet stored", stored("a", "b"), client.Produced{Err: refused}, phantom},
		{"at another offset", stored("a", "b"), client.Produced{Offset: 2}, misplaced},
		{"overtaken", stored("b", "a"), client.Produced{Offset: 0}, misplaced},
		{"a stranger", stored("a", "b", "c"), client.Produced{Offset: 1}, garbled},
	} {
		a, first := audit{}, new(int32(0))
		a.write([]sent{
			{client.Message{Key: []byte("a"), Partition: first}, client.Produced{Offset: -1}},
			{client.Message{Key: []byte("b"), Partition: first}, c.b},
		}, log{c.log})
		expect(t, c.reason, a, c.want)
	}
}

func TestAuditOfARead(t *testing.T) {
	all := stored("a", "b", "c")
	for _, c := range []struct {
		reason  string
		offsets []int64
		err     error
		want    wrong
	}{
		{"whole", []int64{0, 1, 2}, nil, ""},
		{"a beginning and an error", []int64{0}, &client.BrokerError{}, ""},
		{"a gap", []int64{0, 2}, &client.BrokerError{}, misread},
		{"a repeat", []int64{0, 1, 2, 2}, nil, misread},
		{"a silent end", []int64{0, 1}, nil, cutShort},
		{"a bare error", nil, errors.New("EOF"), unclear},
	} {
		var got []wire.Record
		for _, offset := range c.offsets {
			got = append(got, wire.Record{Offset: offset, Key: all[offset].Key, Timestamp: all[offset].Timestamp.UnixMilli()})
		}
		a := audit{}
		a.read(got, c.err, all)
		a.explain(c.err, "topic")
		expect(t, c.reason, a, c.want)
	}
}
