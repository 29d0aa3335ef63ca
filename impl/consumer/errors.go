package consumer

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/quirk"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// Targets for [errors.Is]. Every error of this package is an ErrConsumer.
var (
	ErrConsumer        = errors.New("kafka consumer error")
	ErrDeserialization = errors.New("kafka consumer deserialization error")
	ErrMissingSchema   = errors.New("kafka consumer missing schema error")
	ErrParser          = errors.New("kafka consumer parser error")
)

// A Position names a record.
type Position struct {
	Topic     string
	Partition int32
	Offset    int64
}

func (p Position) String() string {
	return fmt.Sprintf("topic %q, partition %d, offset %d", p.Topic, p.Partition, p.Offset)
}

// A KafkaConsumerError reports an event that is not a Kafka event. It is also
// part of every other error here, so [errors.As] finds one in each.
//
// The types carry the reference's names because Lambda reports a Go error's type
// name as errorType: alarms and filters on it outlive a move to Go.
type KafkaConsumerError struct {
	Message string
	Cause   error
	// Position is the record that failed, or nil if the event as a whole did.
	Position *Position
}

func (e *KafkaConsumerError) Error() string { return e.Message }

// Name returns the name of the error that the reference throws.
func (e *KafkaConsumerError) Name() string { return "KafkaConsumerError" }

// Unwrap returns the cause.
func (e *KafkaConsumerError) Unwrap() error { return e.Cause }

// Is matches [ErrConsumer].
func (e *KafkaConsumerError) Is(target error) bool { return target == ErrConsumer }

// As lets [errors.As] find e inside the error types that embed it.
func (e *KafkaConsumerError) As(target any) bool {
	base, ok := target.(**KafkaConsumerError)
	if ok {
		*base = e
	}
	return ok
}

// A KafkaConsumerDeserializationError reports a payload that does not decode,
// or a schema that is not valid.
type KafkaConsumerDeserializationError struct{ KafkaConsumerError }

// Name returns the name of the error that the reference throws.
func (e *KafkaConsumerDeserializationError) Name() string { return "KafkaConsumerDeserializationError" }

// Is matches [ErrDeserialization] and [ErrConsumer].
func (e *KafkaConsumerDeserializationError) Is(target error) bool {
	return target == ErrDeserialization || target == ErrConsumer
}

// A KafkaConsumerMissingSchemaError reports a codec that was given no schema,
// or none for the record's schema id.
type KafkaConsumerMissingSchemaError struct{ KafkaConsumerError }

// Name returns the name of the error that the reference throws.
func (e *KafkaConsumerMissingSchemaError) Name() string { return "KafkaConsumerMissingSchemaError" }

// Is matches [ErrMissingSchema] and [ErrConsumer].
func (e *KafkaConsumerMissingSchemaError) Is(target error) bool {
	return target == ErrMissingSchema || target == ErrConsumer
}

// A KafkaConsumerParserError reports a payload that a [Parser] or a validator refused.
type KafkaConsumerParserError struct {
	KafkaConsumerError
	Issues Issues
}

// Name returns the name of the error that the reference throws.
func (e *KafkaConsumerParserError) Name() string { return "KafkaConsumerParserError" }

// Is matches [ErrParser] and [ErrConsumer].
func (e *KafkaConsumerParserError) Is(target error) bool {
	return target == ErrParser || target == ErrConsumer
}

// An InputError reports malformed input for which the reference has no error of
// its own and lets one of JavaScript's escape: bad base64 in text, for one.
type InputError struct {
	KafkaConsumerError
	class string
}

// Name returns the class that the reference throws, such as "TypeError".
func (e *InputError) Name() string { return e.class }

// ErrorName returns the name that the reference's error would have: "Error" for
// an error from outside this package.
func ErrorName(err error) string {
	if named, ok := errors.AsType[namedError](err); ok {
		return named.Name()
	}
	if builtIn, ok := errors.AsType[*js.Error](err); ok {
		return builtIn.Class
	}
	if _, ok := errors.AsType[*value.SyntaxError](err); ok {
		return "SyntaxError"
	}
	return "Error"
}

type namedError interface {
	error
	Name() string
}

// An Issue is one reason why a [Parser] refused a payload.
type Issue struct {
	Message string
	// Path leads to the offending part: strings name members, numbers index arrays.
	Path []value.Value
}

// Issues is the error with which a [Parser], or a function given to [Validate], refuses a payload.
type Issues []Issue

func (issues Issues) Error() string {
	lines := make([]string, len(issues))
	for i, issue := range issues {
		if lines[i] = issue.Message; len(issue.Path) > 0 {
			lines[i] = value.Array(issue.Path...).String() + ": " + issue.Message
		}
	}
	return strings.Join(lines, "; ")
}

// locate adds the record's position to a message.
func (p Payload) locate(message string) string {
	switch {
	case p.quirks.Has(quirk.PayloadInErrors): // payload-in-errors: the reference never says which record failed.
		return message
	case p.use.key && p.reusable != nil: // a message has one error for its key and its value
		return message + " (the key at " + p.record.Position().String() + ")"
	}
	return message + " (" + p.record.Position().String() + ")"
}

func (p Payload) baseError(message string, cause error) KafkaConsumerError {
	return KafkaConsumerError{p.locate(message), cause, new(p.record.Position())}
}

// readError gives a failed read its type and position, unless it has them.
func (p Payload) readError(err error) error {
	if errors.Is(err, ErrConsumer) {
		return err
	}
	if builtIn, ok := errors.AsType[*js.Error](err); ok {
		return &InputError{p.baseError(err.Error(), err), builtIn.Class}
	}
	return &KafkaConsumerDeserializationError{p.baseError(err.Error(), err)}
}

// parserError gives a refusal its type and position, and leaves any other error be.
func (p Payload) parserError(err error) error {
	if issues, refused := errors.AsType[Issues](err); refused {
		return &KafkaConsumerParserError{p.baseError("Schema validation failed", err), issues}
	}
	return err
}
