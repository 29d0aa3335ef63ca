package wire

// OffsetFetchRequest asks a coordinator for committed offsets: for all, if Topics is nil.
type OffsetFetchRequest struct {
	GroupId       string
	Topics        []OffsetFetchRequestTopic
	Groups        []OffsetFetchRequestGroup
	RequireStable bool
	UnknownTags   []Tag
}

// APIKey returns [OffsetFetch].
func (*OffsetFetchRequest) APIKey() Key { return OffsetFetch }

func (m *OffsetFetchRequest) defaults() { m.Topics = []OffsetFetchRequestTopic{} }

func (m *OffsetFetchRequest) layout(c *codec) {
	if c.version < 2 && m.Topics == nil {
		c.fail("Topics is null, but this version cannot ask for all of them")
	}
	if c.version <= 7 {
		c.string(&m.GroupId)
		structArray(c, &m.Topics, c.version >= 2)
	}
	if c.version >= 8 {
		structs(c, &m.Groups)
	}
	if c.version >= 7 {
		c.bool(&m.RequireStable)
	}
	c.tags(&m.UnknownTags)
}

// OffsetFetchRequestTopic lists the partitions asked about, up to v7.
type OffsetFetchRequestTopic struct {
	Name             string
	PartitionIndexes []int32
	UnknownTags      []Tag
}

func (m *OffsetFetchRequestTopic) layout(c *codec) {
	c.string(&m.Name)
	c.int32s(&m.PartitionIndexes)
	c.tags(&m.UnknownTags)
}

// OffsetFetchRequestGroup names a group asked about, from v8.
type OffsetFetchRequestGroup struct {
	GroupId     string
	Topics      []OffsetFetchRequestTopics
	UnknownTags []Tag
}

func (m *OffsetFetchRequestGroup) defaults() { m.Topics = []OffsetFetchRequestTopics{} }

func (m *OffsetFetchRequestGroup) layout(c *codec) {
	c.string(&m.GroupId)
	structArray(c, &m.Topics, true)
	c.tags(&m.UnknownTags)
}

// OffsetFetchRequestTopics lists the partitions asked about, from v8.
type OffsetFetchRequestTopics struct {
	Name             string
	PartitionIndexes []int32
	UnknownTags      []Tag
}

func (m *OffsetFetchRequestTopics) layout(c *codec) {
	c.string(&m.Name)
	c.int32s(&m.PartitionIndexes)
	c.tags(&m.UnknownTags)
}

// OffsetFetchResponse holds committed offsets.
type OffsetFetchResponse struct {
	ThrottleTimeMs int32
	Topics         []OffsetFetchResponseTopic
	ErrorCode      ErrorCode
	Groups         []OffsetFetchResponseGroup
	UnknownTags    []Tag
}

// APIKey returns [OffsetFetch].
func (*OffsetFetchResponse) APIKey() Key { return OffsetFetch }

func (m *OffsetFetchResponse) layout(c *codec) {
	if c.version >= 3 {
		c.int32(&m.ThrottleTimeMs)
	}
	if c.version <= 7 {
		structs(c, &m.Topics)
	}
	if c.version >= 2 && c.version <= 7 {
		c.errorCode(&m.ErrorCode)
	}
	if c.version >= 8 {
		structs(c, &m.Groups)
	}
	c.tags(&m.UnknownTags)
}

// OffsetFetchResponseTopic holds one topic's commits, up to v7.
type OffsetFetchResponseTopic struct {
	Name        string
	Partitions  []OffsetFetchResponsePartition
	UnknownTags []Tag
}

func (m *OffsetFetchResponseTopic) layout(c *codec) {
	c.string(&m.Name)
	structs(c, &m.Partitions)
	c.tags(&m.UnknownTags)
}

// OffsetFetchResponsePartition holds one commit, or -1, up to v7.
type OffsetFetchResponsePartition struct {
	PartitionIndex       int32
	CommittedOffset      int64
	CommittedLeaderEpoch int32
	Metadata             *string
	ErrorCode            ErrorCode
	UnknownTags          []Tag
}

func (m *OffsetFetchResponsePartition) defaults() {
	m.CommittedLeaderEpoch = -1
	m.Metadata = new("")
}

func (m *OffsetFetchResponsePartition) layout(c *codec) {
	c.int32(&m.PartitionIndex)
	c.int64(&m.CommittedOffset)
	if c.version >= 5 {
		c.int32(&m.CommittedLeaderEpoch)
	}
	c.nullableString(&m.Metadata)
	c.errorCode(&m.ErrorCode)
	c.tags(&m.UnknownTags)
}

// OffsetFetchResponseGroup holds one group's commits, from v8.
type OffsetFetchResponseGroup struct {
	GroupId     string
	Topics      []OffsetFetchResponseTopics
	ErrorCode   ErrorCode
	UnknownTags []Tag
}

func (m *OffsetFetchResponseGroup) layout(c *codec) {
	c.string(&m.GroupId)
	structs(c, &m.Topics)
	c.errorCode(&m.ErrorCode)
	c.tags(&m.UnknownTags)
}

// OffsetFetchResponseTopics holds one topic's commits, from v8.
type OffsetFetchResponseTopics struct {
	Name        string
	Partitions  []OffsetFetchResponsePartitions
	UnknownTags []Tag
}

func (m *OffsetFetchResponseTopics) layout(c *codec) {
	c.string(&m.Name)
	structs(c, &m.Partitions)
	c.tags(&m.UnknownTags)
}

// OffsetFetchResponsePartitions holds one commit, or -1, from v8.
type OffsetFetchResponsePartitions struct {
	PartitionIndex       int32
	CommittedOffset      int64
	CommittedLeaderEpoch int32
	Metadata             *string
	ErrorCode            ErrorCode
	UnknownTags          []Tag
}

func (m *OffsetFetchResponsePartitions) defaults() {
	m.CommittedLeaderEpoch = -1
	m.Metadata = new("")
}

func (m *OffsetFetchResponsePartitions) layout(c *codec) {
	c.int32(&m.PartitionIndex)
	c.int64(&m.CommittedOffset)
	c.int32(&m.CommittedLeaderEpoch)
	c.nullableString(&m.Metadata)
	c.errorCode(&m.ErrorCode)
	c.tags(&m.UnknownTags)
}
