package wire

import "math"

// MetadataRequest asks for the brokers and for some topics: for all, if Topics is nil.
type MetadataRequest struct {
	Topics                             []MetadataRequestTopic
	AllowAutoTopicCreation             bool
	IncludeClusterAuthorizedOperations bool
	IncludeTopicAuthorizedOperations   bool
	UnknownTags                        []Tag
}

// APIKey returns [Metadata].
func (*MetadataRequest) APIKey() Key { return Metadata }

func (m *MetadataRequest) defaults() {
	m.Topics = []MetadataRequestTopic{}
	m.AllowAutoTopicCreation = true
}

func (m *MetadataRequest) layout(c *codec) {
	structArray(c, &m.Topics, true)
	if c.version >= 4 {
		c.bool(&m.AllowAutoTopicCreation)
	}
	if c.version >= 8 && c.version <= 10 {
		c.bool(&m.IncludeClusterAuthorizedOperations)
	}
	if c.version >= 8 {
		c.bool(&m.IncludeTopicAuthorizedOperations)
	}
	c.tags(&m.UnknownTags)
}

// MetadataRequestTopic names a topic.
type MetadataRequestTopic struct {
	TopicId     [16]byte
	Name        *string
	UnknownTags []Tag
}

func (m *MetadataRequestTopic) defaults() { m.Name = new("") }

func (m *MetadataRequestTopic) layout(c *codec) {
	if c.version >= 10 {
		c.uuid(&m.TopicId)
	}
	c.stringPointer(&m.Name, c.version >= 10)
	c.tags(&m.UnknownTags)
}

// MetadataResponse describes the cluster.
type MetadataResponse struct {
	ThrottleTimeMs              int32
	Brokers                     []MetadataResponseBroker
	ClusterId                   *string
	ControllerId                int32
	Topics                      []MetadataResponseTopic
	ClusterAuthorizedOperations int32
	UnknownTags                 []Tag
}

// APIKey returns [Metadata].
func (*MetadataResponse) APIKey() Key { return Metadata }

func (m *MetadataResponse) defaults() {
	m.ControllerId = -1
	m.ClusterAuthorizedOperations = math.MinInt32
}

func (m *MetadataResponse) layout(c *codec) {
	if c.version >= 3 {
		c.int32(&m.ThrottleTimeMs)
	}
	structs(c, &m.Brokers)
	if c.version >= 2 {
		c.nullableString(&m.ClusterId)
	}
	c.int32(&m.ControllerId)
	structs(c, &m.Topics)
	if c.version >= 8 && c.version <= 10 {
		c.int32(&m.ClusterAuthorizedOperations)
	}
	c.tags(&m.UnknownTags)
}

// MetadataResponseBroker holds the address that a broker advertises.
type MetadataResponseBroker struct {
	NodeId      int32
	Host        string
	Port        int32
	Rack        *string
	UnknownTags []Tag
}

func (m *MetadataResponseBroker) layout(c *codec) {
	c.int32(&m.NodeId)
	c.string(&m.Host)
	c.int32(&m.Port)
	c.nullableString(&m.Rack)
	c.tags(&m.UnknownTags)
}

// MetadataResponseTopic describes a topic.
type MetadataResponseTopic struct {
	ErrorCode                 ErrorCode
	Name                      *string
	TopicId                   [16]byte
	IsInternal                bool
	Partitions                []MetadataResponsePartition
	TopicAuthorizedOperations int32
	UnknownTags               []Tag
}

func (m *MetadataResponseTopic) defaults() {
	m.Name = new("")
	m.TopicAuthorizedOperations = math.MinInt32
}

func (m *MetadataResponseTopic) layout(c *codec) {
	c.errorCode(&m.ErrorCode)
	c.stringPointer(&m.Name, c.version >= 12)
	if c.version >= 10 {
		c.uuid(&m.TopicId)
	}
	c.bool(&m.IsInternal)
	structs(c, &m.Partitions)
	if c.version >= 8 {
		c.int32(&m.TopicAuthorizedOperations)
	}
	c.tags(&m.UnknownTags)
}

// MetadataResponsePartition names a partition's leader and replicas.
type MetadataResponsePartition struct {
	ErrorCode       ErrorCode
	PartitionIndex  int32
	LeaderId        int32
	LeaderEpoch     int32
	ReplicaNodes    []int32
	IsrNodes        []int32
	OfflineReplicas []int32
	UnknownTags     []Tag
}

func (m *MetadataResponsePartition) defaults() { m.LeaderEpoch = -1 }

func (m *MetadataResponsePartition) layout(c *codec) {
	c.errorCode(&m.ErrorCode)
	c.int32(&m.PartitionIndex)
	c.int32(&m.LeaderId)
	if c.version >= 7 {
		c.int32(&m.LeaderEpoch)
	}
	c.int32s(&m.ReplicaNodes)
	c.int32s(&m.IsrNodes)
	if c.version >= 5 {
		c.int32s(&m.OfflineReplicas)
	}
	c.tags(&m.UnknownTags)
}
