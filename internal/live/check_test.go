package live_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/corpus"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/internal/live"
)

func check(ctx context.Context, t *testing.T, plan live.Plan) (report *diff.Report, text string) {
	t.Helper()
	var err error
	if plan.Ledger, err = corpus.Ledger(); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	report = live.Check(ctx, plan)
	if err := report.WriteText(&out, false); err != nil {
		t.Fatal(err)
	}
	return report, out.String()
}

// A usersCluster has topics and a group of its own, behind TLS and a password.
type usersCluster struct {
	*kfake.Cluster
	plan  live.Plan
	admin *kadm.Client
}

func newUsersCluster(t *testing.T, l broker.Listener) usersCluster {
	t.Helper()
	playground, err := live.Up(t.Context(), broker.Options{Nodes: 3})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { playground.Close() })
	config, err := playground.Access(l).Config()
	if err != nil {
		t.Fatal(err)
	}
	franz, err := broker.Franz(config, broker.Brisk()...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(franz.Close)
	return usersCluster{playground.Fake(l), live.Plan{Brokers: &config}, kadm.NewClient(franz)}
}

func (u usersCluster) expectUntouched(t *testing.T) {
	t.Helper()
	ends, err := u.admin.ListEndOffsets(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	groups, err := u.admin.ListGroups(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]int64{}
	ends.Each(func(o kadm.ListedOffset) { got[o.Topic] += o.Offset })
	if d := cmp.Diff(map[string]int64{live.JSONTopic: 300, live.AvroTopic: 300, live.ProtobufTopic: 300}, got); d != "" || !slices.Equal(groups.Groups(), []string{live.Group}) {
		t.Errorf("groups %v, topics %s", groups.Groups(), d)
	}
}

func TestUsersClusterIsOnlyReadUnlessWritesAreAllowed(t *testing.T) {
	t.Parallel()
	u := newUsersCluster(t, broker.SASLSSL)
	reads := []kmsg.Key{kmsg.ApiVersions, kmsg.SASLHandshake, kmsg.SASLAuthenticate, kmsg.Metadata, kmsg.ListGroups}
	others := u.Fault(kfake.Fault{Observe: true, Count: -1, When: func(r kmsg.Request) bool {
		if !slices.Contains(reads, kmsg.Key(r.Key())) {
			t.Errorf("it sent %s", kmsg.NameForKey(r.Key()))
		}
		return false
	}})
	report, text := check(t.Context(), t, u.plan)
	if others.Remove(); report.ExitCode() != diff.ExitClean || report.Cases < 20 || !strings.Contains(text, "need --allow-writes") {
		t.Error(text)
	}
	u.expectUntouched(t)
}

func TestWritesToAUsersClusterAreRemoved(t *testing.T) {
	t.Parallel()
	u := newUsersCluster(t, broker.SASLSSL)
	u.plan.Writable, u.plan.Only = true, "groups"
	if report, text := check(t.Context(), t, u.plan); report.ExitCode() != diff.ExitClean || report.Cases < 5 {
		t.Error(text)
	}
	u.expectUntouched(t)
}

func TestWritesAreRemovedAfterAnInterrupt(t *testing.T) {
	t.Parallel()
	u := newUsersCluster(t, broker.Plaintext)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	u.ControlKey(int16(kmsg.OffsetCommit), func(kmsg.Request) (kmsg.Response, error, bool) {
		interrupt()
		return nil, nil, false
	})
	u.plan.Writable = true
	if report, text := check(ctx, t, u.plan); report.ExitCode() != diff.ExitIncomplete || !strings.Contains(text, "interrupted") {
		t.Error(text)
	}
	u.expectUntouched(t)
}

func TestBrokerThatMisbehavesIsReported(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		reason, only string
		fault        kfake.Fault
		exit         int
		want         string
	}{
		{"no topic can be made", "codecs", kfake.Fault{Keys: []kmsg.Key{kmsg.CreateTopics}, Err: kerr.PolicyViolation}, diff.ExitIncomplete, "could not be set up"},
		{"no topic can be removed", "time/last", kfake.Fault{Keys: []kmsg.Key{kmsg.DeleteTopics}, Err: kerr.PolicyViolation}, diff.ExitIncomplete, "may be left"},
		{"both clients failing is no agreement", "read/many-headers", kfake.Fault{Keys: []kmsg.Key{kmsg.Fetch}, Err: kerr.TopicAuthorizationFailed}, diff.ExitFindings, "(death)"},
		{"both clients get what Kafka never gave", "read/past-the-end", kfake.Fault{Keys: []kmsg.Key{kmsg.Fetch}, Err: kerr.TopicAuthorizationFailed}, diff.ExitFindings, "OFFSET_OUT_OF_RANGE"},
	} {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			u := newUsersCluster(t, broker.Plaintext)
			c.fault.Count = -1
			u.Fault(c.fault)
			u.plan.Writable, u.plan.Only = true, c.only
			if report, text := check(t.Context(), t, u.plan); report.ExitCode() != c.exit || !strings.Contains(text, c.want) {
				t.Errorf("want exit code %d and %q:\n%s", c.exit, c.want, text)
			}
		})
	}
}
