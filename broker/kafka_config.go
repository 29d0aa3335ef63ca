package broker

import (
	"context"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/magiconair/properties"
)

const controller Listener = "CONTROLLER"

// assignPorts picks free ports below the range that outgoing connections draw
// on, so that they stay free while a node starts or lies killed.
func (k *kafkaNodes) assignPorts(ctx context.Context) error {
	const lowest, choices, tries = 12000, 20000, 100
	for _, l := range append(slices.Clone(k.options.Listeners), controller) {
		for failures := 0; len(k.addresses[l]) < k.options.Nodes; {
			socket, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(loopback, strconv.Itoa(lowest+rand.IntN(choices))))
			if err == nil {
				defer socket.Close()
				k.addresses[l] = append(k.addresses[l], socket.Addr().String())
			} else if failures++; failures == tries {
				return fmt.Errorf("finding a free port: %w", err)
			}
		}
	}
	return nil
}

// newClusterID begins with a letter, which no argument parser takes for a flag.
func newClusterID() string {
	return base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, "parity%010d", rand.Uint32()))
}

func (k *kafkaNodes) properties(node int32) map[string]string {
	replicas, inSync := strconv.Itoa(k.options.Nodes), strconv.Itoa(k.options.Nodes/2+1)
	p := map[string]string{
		"process.roles": "broker,controller", "node.id": strconv.Itoa(int(node)), "log.dirs": "data",
		"controller.listener.names": string(controller), "inter.broker.listener.name": string(Plaintext),
		"sasl.enabled.mechanisms": strings.Join(Mechanisms(), ","), "listener.name.mutual_tls.ssl.client.auth": "required",

		"default.replication.factor": replicas, "min.insync.replicas": inSync,
		"offsets.topic.replication.factor": replicas, "offsets.topic.num.partitions": replicas,
		"transaction.state.log.replication.factor": replicas, "transaction.state.log.num.partitions": replicas, "transaction.state.log.min.isr": inSync,
		"share.coordinator.state.topic.replication.factor": replicas, "share.coordinator.state.topic.min.isr": inSync,
		// A message with an old timestamp is not due for deletion.
		"log.retention.ms": "-1",

		// Small.
		"num.network.threads": "1", "num.io.threads": "4", "background.threads": "2", "group.coordinator.threads": "1",
		"log.cleaner.dedupe.buffer.size": "2097152", "log.index.size.max.bytes": "65536",

		// Quick to compact, to form a group, to replicate a new topic and to notice a dead node.
		"log.cleaner.backoff.ms": "200", "group.initial.rebalance.delay.ms": "0", "auto.leader.rebalance.enable": "false",
		"replica.fetch.backoff.ms": "50", "replica.fetch.wait.max.ms": "100", "connection.failed.authentication.delay.ms": "0",
		"broker.heartbeat.interval.ms": "500", "broker.session.timeout.ms": "6000", "initial.broker.registration.timeout.ms": strconv.Itoa(int(startPatience.Milliseconds())),
	}
	var voters, listeners []string
	for id, address := range k.addresses[controller] {
		voters = append(voters, fmt.Sprintf("%d@%s", id, address))
	}
	protocols := []string{"CONTROLLER:PLAINTEXT"}
	for _, l := range k.options.Listeners {
		listeners, protocols = append(listeners, string(l)+"://"+k.addresses[l][node]), append(protocols, string(l)+":"+l.Protocol())
		if l.SASL() {
			prefix := "listener.name." + strings.ToLower(string(l))
			p[prefix+".plain.sasl.jaas.config"] = fmt.Sprintf("%s required user_%s=%q;", plainModule, User, k.password)
			p[prefix+".scram-sha-256.sasl.jaas.config"], p[prefix+".scram-sha-512.sasl.jaas.config"] = scramModule+" required;", scramModule+" required;"
		}
	}
	p["controller.quorum.voters"], p["listener.security.protocol.map"] = strings.Join(voters, ","), strings.Join(protocols, ",")
	p["advertised.listeners"] = strings.Join(listeners, ",")
	p["listeners"] = p["advertised.listeners"] + ",CONTROLLER://" + k.addresses[controller][node]
	addPEM(p, k.server, k.client.Certificate)
	return p
}

// WriteProperties writes a file as Java reads it, for its owner's eyes alone.
func WriteProperties(path string, values map[string]string) error {
	p := properties.LoadMap(values)
	p.Sort()
	var text strings.Builder
	if _, err := p.Write(&text, properties.ISO_8859_1); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text.String()), 0o600)
}
