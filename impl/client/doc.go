// Package client talks to a Kafka cluster: it reads ranges of offsets, produces
// messages, and describes brokers, topics and groups. It joins no group and
// commits no offset.
//
// Every call honours its context, follows leaders and coordinators as they
// move, and retries for a bounded time. Reads are read_committed by default. A
// produce waits for all replicas and is idempotent, so a retry stores nothing twice.
package client
