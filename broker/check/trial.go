package check

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/broker/jvm"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// local begins the name of a step whose answer depends on the cluster, and so is not captured.
const local = "local "

// A trial is one client running one check. As with a test, what goes wrong ends it at once.
type trial struct {
	*Bench
	ctx  context.Context
	side side
	pin  *pin

	steps    []diff.Step
	sessions []session
	tap      tap
}

// What ends a trial: an error from its client, or from setting it up.
type (
	failure struct{ error }
	setback struct{ error }
)

// observe gives a death for an error that the check did not ask about, so that two clients cannot agree by both failing.
func (t *trial) observe(run func(*trial)) (o diff.Observation, unstaged error) {
	defer func() {
		for _, s := range t.sessions {
			s.close()
		}
		switch ending := recover().(type) {
		case nil:
		case setback:
			unstaged = ending.error
		case failure:
			o.Death = diff.Death("failed: " + strings.ReplaceAll(ending.Error(), t.prefix, Prefix))
		default:
			o.Death = diff.Death(fmt.Sprint(diff.Crashed, ": ", ending))
		}
	}()
	if run(t); t.pin != nil {
		// The other clients say what was asked for: Java takes no cap, and franz-go none on SASL.
		sent := []int16{t.pin.version}
		if t.side == ours {
			sent = t.tap.versionsOf(t.pin.key)
		}
		t.see("versions sent", sent)
	}
	return diff.Observation{Steps: t.steps}, nil
}

// must returns what the client under trial gave.
func must[T any](value T, err error) T {
	if err != nil {
		panic(failure{err})
	}
	return value
}

// staged returns what the bench gave.
func staged[T any](value T, err error) T {
	stage(err)
	return value
}

func stage(err error) {
	if err != nil {
		panic(setback{err})
	}
}

func (t *trial) await(what string, ready func(context.Context) error) {
	stage(broker.Await(t.ctx, 3*time.Minute, what, ready))
}

// fixture returns what build makes, once for each bench.
func fixture[T any](t *trial, name string, build func() T) T {
	t.mu.Lock()
	if t.fixtures[name] == nil {
		t.fixtures[name] = sync.OnceValue(func() any { return build() })
	}
	built := t.fixtures[name]
	t.mu.Unlock()
	return built().(T)
}

func (t *trial) see(at string, value any) {
	t.steps = append(t.steps, diff.Step{At: at, Value: diff.Datum(must(diff.Marshal(value)))})
}

// seeCause is for a call that is expected to fail.
func (t *trial) seeCause(at string, err error) {
	if err == nil {
		t.see(at, "accepted")
	} else if cause := causeOf(err); cause != "" {
		t.see(at, cause)
	} else {
		panic(failure{err})
	}
}

func errorOf[T any](_ T, err error) error { return err }

// seeMessages gives each message a line, and those past the first few a digest.
func (t *trial) seeMessages(at string, messages []message) {
	const most = 16
	lines := each(messages, func(m message) string {
		when := fmt.Sprintf("at %+d", m.Timestamp-epoch)
		if m.LogAppendTime && time.Since(time.UnixMilli(m.Timestamp)).Abs() < 24*time.Hour {
			when = "when appended"
		}
		line := fmt.Sprintf("%d %s: %s=%s", m.Offset, when, show(m.Key), show(m.Value))
		return line + strings.Join(each(m.Headers, func(h jvm.Header) string { return " " + show([]byte(h.Key)) + ":" + show(h.Value) }), "")
	})
	if rest := len(lines) - most; rest > 0 {
		lines = append(lines[:most], fmt.Sprintf("%d more, %s", rest, digest([]byte(strings.Join(lines[most:], "\n")))))
	}
	t.see(at, lines)
}

func show(b []byte) string {
	switch {
	case b == nil:
		return "null"
	case len(b) > 24:
		return fmt.Sprintf("(%d bytes, %s)", len(b), digest(b))
	}
	return "'" + strings.Trim(strconv.QuoteToASCII(string(b)), `"`) + "'"
}

func digest(b []byte) string { return fmt.Sprintf("sha256 %.6x", sha256.Sum256(b)) }

// A way says how a session differs from the bench's own.
type way struct {
	access *broker.Access
	codec  wire.Compression
	// impatient sessions do not retry.
	uncommitted, impatient bool
}

func (t *trial) configFor(w way) client.Config {
	config := t.config
	if w.access != nil {
		config = staged(w.access.Config())
	}
	config.Compression, config.ReadUncommitted = w.codec, w.uncommitted
	if w.impatient {
		config.RetryTimeout = -1
	}
	return config
}

// open returns a session of the client under trial.
func (t *trial) open(w way) session { return t.openAs(t.side, w) }

func (t *trial) openAs(s side, w way) (opened session) {
	config := t.configFor(w)
	if t.pin != nil && s == t.side {
		config.MaxVersions = map[wire.Key]int16{t.pin.key: t.pin.version}
	}
	switch s {
	case ours:
		if t.pin != nil {
			config = t.tap.into(config)
		}
		opened = ourSession{must(client.New(config))}
	case franz:
		opened = must(openFranz(config))
	case java:
		opened = openJava(staged(t.cluster.Java()), *cmp.Or(w.access, new(t.cluster.Access(broker.Plaintext))), config)
	}
	t.sessions = append(t.sessions, opened)
	return opened
}

// helperFor returns a franz-go session for setting up, which is not under trial.
func (t *trial) helperFor(w way) franzSession {
	helper := staged(openFranz(t.configFor(w)))
	t.sessions = append(t.sessions, helper)
	return helper
}

// newTopic makes an empty topic. Settings are names and values in turn.
func (t *trial) newTopic(partitions int32, settings ...string) string {
	configs := map[string]string{}
	for i := 0; i < len(settings); i += 2 {
		configs[settings[i]] = settings[i+1]
	}
	return staged(t.createTopic(t.ctx, t.helper, partitions, configs))
}

// readAll reads what partition 0 has.
func (t *trial) readAll(c session, topic string) []message {
	return must(c.read(t.ctx, topic, 0, must(c.offset(t.ctx, topic, 0, client.Earliest)), must(c.offset(t.ctx, topic, 0, client.Latest))))
}
