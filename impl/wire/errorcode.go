package wire

import "fmt"

// An ErrorCode is a broker's verdict. Zero is success; see [ErrorCode.Err].
type ErrorCode int16

// The codes that the APIs here answer with.
const (
	UnknownServerError           ErrorCode = -1
	OffsetOutOfRange             ErrorCode = 1
	CorruptMessage               ErrorCode = 2
	UnknownTopicOrPartition      ErrorCode = 3
	LeaderNotAvailable           ErrorCode = 5
	NotLeaderOrFollower          ErrorCode = 6
	RequestTimedOut              ErrorCode = 7
	BrokerNotAvailable           ErrorCode = 8
	ReplicaNotAvailable          ErrorCode = 9
	MessageTooLarge              ErrorCode = 10
	NetworkException             ErrorCode = 13
	CoordinatorLoadInProgress    ErrorCode = 14
	CoordinatorNotAvailable      ErrorCode = 15
	NotCoordinator               ErrorCode = 16
	InvalidTopicException        ErrorCode = 17
	RecordListTooLarge           ErrorCode = 18
	NotEnoughReplicas            ErrorCode = 19
	NotEnoughReplicasAfterAppend ErrorCode = 20
	InvalidRequiredAcks          ErrorCode = 21
	InvalidGroupId               ErrorCode = 24
	TopicAuthorizationFailed     ErrorCode = 29
	GroupAuthorizationFailed     ErrorCode = 30
	ClusterAuthorizationFailed   ErrorCode = 31
	InvalidTimestamp             ErrorCode = 32
	UnsupportedSaslMechanism     ErrorCode = 33
	IllegalSaslState             ErrorCode = 34
	UnsupportedVersion           ErrorCode = 35
	NotController                ErrorCode = 41
	InvalidRequest               ErrorCode = 42
	UnsupportedForMessageFormat  ErrorCode = 43
	PolicyViolation              ErrorCode = 44
	OutOfOrderSequenceNumber     ErrorCode = 45
	DuplicateSequenceNumber      ErrorCode = 46
	InvalidProducerEpoch         ErrorCode = 47
	KafkaStorageError            ErrorCode = 56
	SaslAuthenticationFailed     ErrorCode = 58
	UnknownProducerId            ErrorCode = 59
	GroupIdNotFound              ErrorCode = 69
	ListenerNotFound             ErrorCode = 72
	FencedLeaderEpoch            ErrorCode = 74
	UnknownLeaderEpoch           ErrorCode = 75
	UnsupportedCompressionType   ErrorCode = 76
	OffsetNotAvailable           ErrorCode = 78
	InvalidRecord                ErrorCode = 87
	UnstableOffsetCommit         ErrorCode = 88
	ThrottlingQuotaExceeded      ErrorCode = 89
	UnknownTopicId               ErrorCode = 100
)

var errorCodes = map[ErrorCode]struct {
	name      string
	retriable bool
}{
	UnknownServerError:           {"UNKNOWN_SERVER_ERROR", false},
	OffsetOutOfRange:             {"OFFSET_OUT_OF_RANGE", false},
	CorruptMessage:               {"CORRUPT_MESSAGE", true},
	UnknownTopicOrPartition:      {"UNKNOWN_TOPIC_OR_PARTITION", true},
	LeaderNotAvailable:           {"LEADER_NOT_AVAILABLE", true},
	NotLeaderOrFollower:          {"NOT_LEADER_OR_FOLLOWER", true},
	RequestTimedOut:              {"REQUEST_TIMED_OUT", true},
	BrokerNotAvailable:           {"BROKER_NOT_AVAILABLE", false},
	ReplicaNotAvailable:          {"REPLICA_NOT_AVAILABLE", true},
	MessageTooLarge:              {"MESSAGE_TOO_LARGE", false},
	NetworkException:             {"NETWORK_EXCEPTION", true},
	CoordinatorLoadInProgress:    {"COORDINATOR_LOAD_IN_PROGRESS", true},
	CoordinatorNotAvailable:      {"COORDINATOR_NOT_AVAILABLE", true},
	NotCoordinator:               {"NOT_COORDINATOR", true},
	InvalidTopicException:        {"INVALID_TOPIC_EXCEPTION", false},
	RecordListTooLarge:           {"RECORD_LIST_TOO_LARGE", false},
	NotEnoughReplicas:            {"NOT_ENOUGH_REPLICAS", true},
	NotEnoughReplicasAfterAppend: {"NOT_ENOUGH_REPLICAS_AFTER_APPEND", true},
	InvalidRequiredAcks:          {"INVALID_REQUIRED_ACKS", false},
	InvalidGroupId:               {"INVALID_GROUP_ID", false},
	TopicAuthorizationFailed:     {"TOPIC_AUTHORIZATION_FAILED", false},
	GroupAuthorizationFailed:     {"GROUP_AUTHORIZATION_FAILED", false},
	ClusterAuthorizationFailed:   {"CLUSTER_AUTHORIZATION_FAILED", false},
	InvalidTimestamp:             {"INVALID_TIMESTAMP", false},
	UnsupportedSaslMechanism:     {"UNSUPPORTED_SASL_MECHANISM", false},
	IllegalSaslState:             {"ILLEGAL_SASL_STATE", false},
	UnsupportedVersion:           {"UNSUPPORTED_VERSION", false},
	NotController:                {"NOT_CONTROLLER", true},
	InvalidRequest:               {"INVALID_REQUEST", false},
	UnsupportedForMessageFormat:  {"UNSUPPORTED_FOR_MESSAGE_FORMAT", false},
	PolicyViolation:              {"POLICY_VIOLATION", false},
	OutOfOrderSequenceNumber:     {"OUT_OF_ORDER_SEQUENCE_NUMBER", false},
	DuplicateSequenceNumber:      {"DUPLICATE_SEQUENCE_NUMBER", false},
	InvalidProducerEpoch:         {"INVALID_PRODUCER_EPOCH", false},
	KafkaStorageError:            {"KAFKA_STORAGE_ERROR", true},
	SaslAuthenticationFailed:     {"SASL_AUTHENTICATION_FAILED", false},
	UnknownProducerId:            {"UNKNOWN_PRODUCER_ID", false},
	GroupIdNotFound:              {"GROUP_ID_NOT_FOUND", false},
	ListenerNotFound:             {"LISTENER_NOT_FOUND", true},
	FencedLeaderEpoch:            {"FENCED_LEADER_EPOCH", true},
	UnknownLeaderEpoch:           {"UNKNOWN_LEADER_EPOCH", true},
	UnsupportedCompressionType:   {"UNSUPPORTED_COMPRESSION_TYPE", false},
	OffsetNotAvailable:           {"OFFSET_NOT_AVAILABLE", true},
	InvalidRecord:                {"INVALID_RECORD", false},
	UnstableOffsetCommit:         {"UNSTABLE_OFFSET_COMMIT", true},
	ThrottlingQuotaExceeded:      {"THROTTLING_QUOTA_EXCEEDED", true},
	UnknownTopicId:               {"UNKNOWN_TOPIC_ID", true},
}

// Error returns Kafka's name for the code.
func (e ErrorCode) Error() string {
	if code, ok := errorCodes[e]; ok {
		return code.name
	}
	return fmt.Sprintf("Kafka error code %d", int16(e))
}

// Retriable reports whether Kafka holds that the same request may yet succeed.
func (e ErrorCode) Retriable() bool { return errorCodes[e].retriable }

// Err returns e as an error, or nil for success.
func (e ErrorCode) Err() error {
	if e == 0 {
		return nil
	}
	return e
}
