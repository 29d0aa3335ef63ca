package franz

import (
	"reflect"
	"strings"
)

var spelling = strings.NewReplacer("ID", "Id", "ThrottleMillis", "ThrottleTimeMs", "Millis", "Ms", "SASL", "")

// kafkaName returns the name in Kafka's JSON of a field of kmsg's.
func kafkaName(parent reflect.Type, field string) string {
	if name, ok := renamed[parent.Name()+"."+field]; ok {
		return name
	}
	return spelling.Replace(field)
}

var renamed = map[string]string{
	// Tagged fields of later versions, which kmsg reads and writes at every flexible one.
	"FetchRequest.ReplicaState":                     "",
	"FetchRequestTopicPartition.HighWatermark":      "",
	"FetchRequestTopicPartition.ReplicaDirectoryID": "",
	"FetchResponse.Brokers":                         "",
	"ProduceResponse.Brokers":                       "",
	"ProduceResponseTopicPartition.CurrentLeader":   "",

	"DescribeGroupsResponseGroup.Group":                       "GroupId",
	"DescribeGroupsResponseGroup.Protocol":                    "ProtocolData",
	"DescribeGroupsResponseGroup.State":                       "GroupState",
	"DescribeGroupsResponseGroupMember.InstanceID":            "GroupInstanceId",
	"DescribeGroupsResponseGroupMember.ProtocolMetadata":      "MemberMetadata",
	"FetchRequest.ForgottenTopics":                            "ForgottenTopicsData",
	"FetchRequest.Rack":                                       "RackId",
	"FetchResponse.Topics":                                    "Responses",
	"FetchResponseTopicPartition.Partition":                   "PartitionIndex",
	"FetchResponseTopicPartition.RecordBatches":               "Records",
	"FindCoordinatorRequest.CoordinatorKey":                   "Key",
	"FindCoordinatorRequest.CoordinatorType":                  "KeyType",
	"ListGroupsResponseGroup.Group":                           "GroupId",
	"ListOffsetsRequestTopic.Topic":                           "Name",
	"ListOffsetsRequestTopicPartition.Partition":              "PartitionIndex",
	"ListOffsetsResponseTopic.Topic":                          "Name",
	"ListOffsetsResponseTopicPartition.Partition":             "PartitionIndex",
	"MetadataRequestTopic.Topic":                              "Name",
	"MetadataResponse.AuthorizedOperations":                   "ClusterAuthorizedOperations",
	"MetadataResponseTopic.AuthorizedOperations":              "TopicAuthorizedOperations",
	"MetadataResponseTopic.Topic":                             "Name",
	"MetadataResponseTopicPartition.ISR":                      "IsrNodes",
	"MetadataResponseTopicPartition.Leader":                   "LeaderId",
	"MetadataResponseTopicPartition.Partition":                "PartitionIndex",
	"MetadataResponseTopicPartition.Replicas":                 "ReplicaNodes",
	"OffsetFetchRequest.Group":                                "GroupId",
	"OffsetFetchRequestGroup.Group":                           "GroupId",
	"OffsetFetchRequestGroupTopic.Partitions":                 "PartitionIndexes",
	"OffsetFetchRequestGroupTopic.Topic":                      "Name",
	"OffsetFetchRequestTopic.Partitions":                      "PartitionIndexes",
	"OffsetFetchRequestTopic.Topic":                           "Name",
	"OffsetFetchResponseGroup.Group":                          "GroupId",
	"OffsetFetchResponseGroupTopic.Topic":                     "Name",
	"OffsetFetchResponseGroupTopicPartition.LeaderEpoch":      "CommittedLeaderEpoch",
	"OffsetFetchResponseGroupTopicPartition.Offset":           "CommittedOffset",
	"OffsetFetchResponseGroupTopicPartition.Partition":        "PartitionIndex",
	"OffsetFetchResponseTopic.Topic":                          "Name",
	"OffsetFetchResponseTopicPartition.LeaderEpoch":           "CommittedLeaderEpoch",
	"OffsetFetchResponseTopicPartition.Offset":                "CommittedOffset",
	"OffsetFetchResponseTopicPartition.Partition":             "PartitionIndex",
	"ProduceRequest.Topics":                                   "TopicData",
	"ProduceRequest.TransactionID":                            "TransactionalId",
	"ProduceRequestTopic.Partitions":                          "PartitionData",
	"ProduceRequestTopic.Topic":                               "Name",
	"ProduceRequestTopicPartition.Partition":                  "Index",
	"ProduceResponse.Topics":                                  "Responses",
	"ProduceResponseTopic.Partitions":                         "PartitionResponses",
	"ProduceResponseTopic.Topic":                              "Name",
	"ProduceResponseTopicPartition.ErrorRecords":              "RecordErrors",
	"ProduceResponseTopicPartition.LogAppendTime":             "LogAppendTimeMs",
	"ProduceResponseTopicPartition.Partition":                 "Index",
	"ProduceResponseTopicPartitionErrorRecord.ErrorMessage":   "BatchIndexErrorMessage",
	"ProduceResponseTopicPartitionErrorRecord.RelativeOffset": "BatchIndex",
	"SASLHandshakeResponse.SupportedMechanisms":               "Mechanisms",
}
