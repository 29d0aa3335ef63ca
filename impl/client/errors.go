package client

import (
	"errors"
	"fmt"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// Errors to test for with [errors.Is], as are the codes in package wire.
var (
	ErrConfig         = errors.New("invalid Kafka configuration")
	ErrClosed         = errors.New("the client is closed")
	ErrHungUp         = errors.New("the broker closed the connection")
	ErrTimeout        = errors.New("timed out")
	ErrAuthentication = errors.New("authentication failed")
)

// A BrokerError says what went wrong with which broker.
type BrokerError struct {
	Address string
	// Op is the step that failed: "connect", "TLS handshake" or a request's name.
	Op  string
	Err error
	// Hint is the likely cause, if one is known.
	Hint string

	sent bool // the broker may have acted on the request
}

func (e *BrokerError) Error() string {
	text := fmt.Sprintf("broker %s: %s: %v", e.Address, e.Op, e.Err)
	if e.Hint != "" {
		text += " (" + e.Hint + ")"
	}
	return text
}

func (e *BrokerError) Unwrap() error { return e.Err }

// An UnknownTopicError reports a topic that does not exist.
type UnknownTopicError struct{ Topic string }

func (e *UnknownTopicError) Error() string { return fmt.Sprintf("unknown topic %q", e.Topic) }

// An UnknownPartitionError reports a partition that is not among a topic's Count.
type UnknownPartitionError struct {
	Topic     string
	Partition int32
	Count     int
}

func (e *UnknownPartitionError) Error() string {
	return fmt.Sprintf("unknown partition %d: topic %q has partitions 0 to %d", e.Partition, e.Topic, e.Count-1)
}

// An UnknownGroupError reports a group that does not exist.
type UnknownGroupError struct{ Group string }

func (e *UnknownGroupError) Error() string { return fmt.Sprintf("unknown group %q", e.Group) }

// An OutcomeUnknownError reports messages that a broker may have stored without
// confirming it. To produce them again risks a duplicate.
type OutcomeUnknownError struct {
	Topic     string
	Partition int32
	Err       error
}

func (e *OutcomeUnknownError) Error() string {
	return fmt.Sprintf("outcome unknown: what was sent to partition %d of %q may or may not be stored: %v", e.Partition, e.Topic, e.Err)
}

func (e *OutcomeUnknownError) Unwrap() error { return e.Err }

// transient marks a failure that another attempt may not meet.
type transient struct{ error }

func (t transient) Unwrap() error { return t.error }

func retriable(err error) bool {
	if code, ok := errors.AsType[wire.ErrorCode](err); ok {
		return code.Retriable()
	}
	_, ok := errors.AsType[transient](err)
	return ok
}

// errUnanswered is for a reply that leaves out something that was asked for.
var errUnanswered = transient{errors.New("the reply leaves it out")}

func inPartition(topic string, partition int32, err error) error {
	return fmt.Errorf("partition %d of %q: %w", partition, topic, err)
}

// withMessage adds a broker's own words to its code, quoted so that they stay text.
func withMessage(code wire.ErrorCode, message *string) error {
	if code == 0 || message == nil || *message == "" {
		return code.Err()
	}
	return fmt.Errorf("%w: %.500q", code, *message)
}

// hint sets the likely cause of a failure that wraps the given one, unless it has one.
func hint(err, wrapped error, text string) {
	if broker, ok := errors.AsType[*BrokerError](err); ok && broker.Hint == "" && errors.Is(err, wrapped) {
		broker.Hint = text
	}
}
