package check

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"syscall"

	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/kafkaparity/kafkaparity/broker/jvm"
	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

type (
	message = jvm.Message
	place   = jvm.Place
)

// A session is what all three clients can do. Lists come in any order.
type session interface {
	produce(ctx context.Context, topic string, messages []message) ([]place, error)
	// read gives the messages from start up to end.
	read(ctx context.Context, topic string, partition int32, start, end int64) ([]message, error)
	// offset takes [client.Earliest], [client.Latest] or a time, and gives -1 if no message is so late.
	offset(ctx context.Context, topic string, partition int32, at int64) (int64, error)
	brokers(ctx context.Context) ([]node, error)
	topics(ctx context.Context) ([]string, error)
	partitions(ctx context.Context, topic string) ([]partition, error)
	groups(ctx context.Context) ([]string, error)
	group(ctx context.Context, name string) (group, error)
	// committed is for a group that reads one topic, of three partitions.
	committed(ctx context.Context, name, topic string) ([]place, error)
	close()
}

type node struct {
	ID      int32
	Address string
}

type partition struct {
	ID, Leader int32
	Replicas   []int32
}

type group struct {
	State    string   `json:"state"`
	Assignor string   `json:"assignor"`
	Members  []member `json:"members"`
}

type member struct {
	ClientID   string  `json:"clientID"`
	Partitions []int32 `json:"partitions"`
}

// The causes that have no error code.
const (
	failedTLS = "TLS"
	hungUp    = "the broker hung up"
)

// causeOf names what any of the clients' errors comes down to, or gives "".
func causeOf(err error) string {
	if e, ok := errors.AsType[*jvm.Error](err); ok {
		return e.Code
	}
	if e, ok := errors.AsType[*kerr.Error](err); ok {
		return wire.ErrorCode(e.Code).Error()
	}
	if code, ok := errors.AsType[wire.ErrorCode](err); ok {
		return code.Error()
	}
	switch socket, _ := errors.AsType[*net.OpError](err); {
	case is[*client.UnknownTopicError](err):
		return wire.UnknownTopicOrPartition.Error()
	case is[*client.UnknownGroupError](err):
		return wire.GroupIdNotFound.Error()
	case is[*tls.CertificateVerificationError](err), socket != nil && socket.Op == "remote error":
		return failedTLS
	case errors.Is(err, client.ErrHungUp), errors.Is(err, io.EOF), errors.Is(err, syscall.ECONNRESET):
		return hungUp
	}
	return ""
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// each returns f of each item.
func each[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
