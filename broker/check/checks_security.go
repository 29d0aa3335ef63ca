package check

import (
	"strings"

	"github.com/kafkaparity/kafkaparity/broker"
)

func securityChecks() (checks []check) {
	add := func(row string, needs need, l broker.Listener, change func(*broker.Access), use func(*trial, *broker.Access)) {
		name := "security/" + strings.ToLower(strings.ReplaceAll(string(l)+row, "_", "-"))
		checks = append(checks, check{name: name, needs: own | needs, run: func(t *trial) {
			access := t.cluster.Access(l)
			change(&access)
			use(t, &access)
		}})
	}
	works := func(t *trial, access *broker.Access) {
		w := way{access: access}
		topic := staged(t.createTopic(t.ctx, t.helperFor(way{access: new(t.cluster.Access(access.Listener))}), 1, nil))
		t.seeWritten(w, topic, series(1, 4))
		t.seeMessages("read", t.readAll(t.open(w), topic))
	}
	attempt := func(t *trial, access *broker.Access) error {
		return errorOf(t.open(way{access: access, impatient: true}).brokers(t.ctx))
	}
	refused := func(at string) func(*trial, *broker.Access) {
		return func(t *trial, access *broker.Access) { t.seeCause(at, attempt(t, access)) }
	}
	// Where the two ends speak past each other, the cause depends on who gives up first.
	fails := func(t *trial, access *broker.Access) { t.see("fails", attempt(t, access) != nil) }
	stranger := func() broker.Identity { return staged(broker.NewIdentity("stranger")) }

	for _, l := range broker.Listeners() {
		if l.TLS() {
			add("-untrusted-broker", 0, l, func(a *broker.Access) { a.Trusted = stranger().Certificate }, refused("handshake"))
		}
		if !l.SASL() {
			add("", 0, l, func(*broker.Access) {}, works)
			continue
		}
		for _, m := range broker.Mechanisms() {
			add("-"+m, 0, l, func(a *broker.Access) { a.Mechanism = m }, works)
			add("-"+m+"-wrong-password", 0, l, func(a *broker.Access) { a.Mechanism, a.Password = m, a.Password+"x" }, refused("login"))
			add("-"+m+"-unknown-user", 0, l, func(a *broker.Access) { a.Mechanism, a.Username = m, "nobody" }, refused("login"))
		}
	}
	add("-name-that-scram-escapes", 0, broker.SASLPlaintext, func(a *broker.Access) { a.Username = broker.ScramUser }, works)
	add("-no-login", bare, broker.SASLPlaintext, func(a *broker.Access) { a.Listener = broker.Plaintext }, fails)
	add("-other-host-name", 0, broker.SSL, func(a *broker.Access) {
		a.Brokers = []string{strings.Replace(a.Brokers[0], "127.0.0.1", "localhost", 1)}
	}, refused("handshake"))
	add("-spoken-to-in-plaintext", bare, broker.SSL, func(a *broker.Access) { a.Listener = broker.Plaintext }, fails)
	add("-no-client-certificate", bare, broker.MutualTLS, func(a *broker.Access) { a.Identity = broker.Identity{} }, fails)
	add("-untrusted-client", bare, broker.MutualTLS, func(a *broker.Access) { a.Identity = stranger() }, fails)
	add("-needless-login", bare, broker.Plaintext, func(a *broker.Access) {
		a.Listener, a.Mechanism, a.Username, a.Password = broker.SASLPlaintext, broker.Plain, broker.User, "unused"
	}, fails)
	// kfake takes a TLS greeting for the start of a 369 MB request, and waits for the rest.
	add("-spoken-to-in-tls", bare|apache, broker.Plaintext, func(a *broker.Access) { a.Listener = broker.SSL }, fails)
	return checks
}
