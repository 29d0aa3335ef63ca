package wire

// ListOffsetsRequest asks a leader for the offsets at given times, or at the ends of logs.
type ListOffsetsRequest struct {
	ReplicaId      int32
	IsolationLevel int8
	Topics         []ListOffsetsTopic
	UnknownTags    []Tag
}

// APIKey returns [ListOffsets].
func (*ListOffsetsRequest) APIKey() Key { return ListOffsets }

func (m *ListOffsetsRequest) layout(c *codec) {
	c.int32(&m.ReplicaId)
	if c.version >= 2 {
		c.int8(&m.IsolationLevel)
	}
	structs(c, &m.Topics)
	c.tags(&m.UnknownTags)
}

// ListOffsetsTopic lists the partitions asked about in one topic.
type ListOffsetsTopic struct {
	Name        string
	Partitions  []ListOffsetsPartition
	UnknownTags []Tag
}

func (m *ListOffsetsTopic) layout(c *codec) {
	c.string(&m.Name)
	structs(c, &m.Partitions)
	c.tags(&m.UnknownTags)
}

// ListOffsetsPartition asks for one partition's offset at a time: -2 is its start and -1 its end.
type ListOffsetsPartition struct {
	PartitionIndex     int32
	CurrentLeaderEpoch int32
	Timestamp          int64
	UnknownTags        []Tag
}

func (m *ListOffsetsPartition) defaults() { m.CurrentLeaderEpoch = -1 }

func (m *ListOffsetsPartition) layout(c *codec) {
	c.int32(&m.PartitionIndex)
	if c.version >= 4 {
		c.int32(&m.CurrentLeaderEpoch)
	}
	c.int64(&m.Timestamp)
	c.tags(&m.UnknownTags)
}

// ListOffsetsResponse holds the offsets found.
type ListOffsetsResponse struct {
	ThrottleTimeMs int32
	Topics         []ListOffsetsTopicResponse
	UnknownTags    []Tag
}

// APIKey returns [ListOffsets].
func (*ListOffsetsResponse) APIKey() Key { return ListOffsets }

func (m *ListOffsetsResponse) layout(c *codec) {
	if c.version >= 2 {
		c.int32(&m.ThrottleTimeMs)
	}
	structs(c, &m.Topics)
	c.tags(&m.UnknownTags)
}

// ListOffsetsTopicResponse holds the offsets found in one topic.
type ListOffsetsTopicResponse struct {
	Name        string
	Partitions  []ListOffsetsPartitionResponse
	UnknownTags []Tag
}

func (m *ListOffsetsTopicResponse) layout(c *codec) {
	c.string(&m.Name)
	structs(c, &m.Partitions)
	c.tags(&m.UnknownTags)
}

// ListOffsetsPartitionResponse holds one partition's offset, or -1 if no record is so late.
type ListOffsetsPartitionResponse struct {
	PartitionIndex int32
	ErrorCode      ErrorCode
	Timestamp      int64
	Offset         int64
	LeaderEpoch    int32
	UnknownTags    []Tag
}

func (m *ListOffsetsPartitionResponse) defaults() {
	m.Timestamp = -1
	m.Offset = -1
	m.LeaderEpoch = -1
}

func (m *ListOffsetsPartitionResponse) layout(c *codec) {
	c.int32(&m.PartitionIndex)
	c.errorCode(&m.ErrorCode)
	c.int64(&m.Timestamp)
	c.int64(&m.Offset)
	if c.version >= 4 {
		c.int32(&m.LeaderEpoch)
	}
	c.tags(&m.UnknownTags)
}
