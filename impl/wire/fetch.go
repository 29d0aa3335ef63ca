package wire

import "math"

// FetchRequest asks a leader for record batches.
type FetchRequest struct {
	ClusterId           *string
	ReplicaId           int32
	MaxWaitMs           int32
	MinBytes            int32
	MaxBytes            int32
	IsolationLevel      int8
	SessionId           int32
	SessionEpoch        int32
	Topics              []FetchTopic
	ForgottenTopicsData []ForgottenTopic
	RackId              string
	UnknownTags         []Tag
}

// APIKey returns [Fetch].
func (*FetchRequest) APIKey() Key { return Fetch }

func (m *FetchRequest) defaults() {
	m.ReplicaId = -1
	m.MaxBytes = math.MaxInt32
	m.SessionEpoch = -1
}

func (m *FetchRequest) layout(c *codec) {
	c.int32(&m.ReplicaId)
	c.int32(&m.MaxWaitMs)
	c.int32(&m.MinBytes)
	c.int32(&m.MaxBytes)
	c.int8(&m.IsolationLevel)
	if c.version >= 7 {
		c.int32(&m.SessionId)
		c.int32(&m.SessionEpoch)
	}
	structs(c, &m.Topics)
	if c.version >= 7 {
		structs(c, &m.ForgottenTopicsData)
	}
	if c.version >= 11 {
		c.string(&m.RackId)
	}
	c.tags(&m.UnknownTags, knownTag{0, m.ClusterId != nil, func() { c.nullableString(&m.ClusterId) }})
}

// FetchTopic lists the partitions to read in one topic.
type FetchTopic struct {
	Topic       string
	Partitions  []FetchPartition
	UnknownTags []Tag
}

func (m *FetchTopic) layout(c *codec) {
	c.string(&m.Topic)
	structs(c, &m.Partitions)
	c.tags(&m.UnknownTags)
}

// FetchPartition says where to read a partition, and how much.
type FetchPartition struct {
	Partition          int32
	CurrentLeaderEpoch int32
	FetchOffset        int64
	LastFetchedEpoch   int32
	LogStartOffset     int64
	PartitionMaxBytes  int32
	UnknownTags        []Tag
}

func (m *FetchPartition) defaults() {
	m.CurrentLeaderEpoch = -1
	m.LastFetchedEpoch = -1
	m.LogStartOffset = -1
}

func (m *FetchPartition) layout(c *codec) {
	c.int32(&m.Partition)
	if c.version >= 9 {
		c.int32(&m.CurrentLeaderEpoch)
	}
	c.int64(&m.FetchOffset)
	if c.version >= 12 {
		c.int32(&m.LastFetchedEpoch)
	}
	if c.version >= 5 {
		c.int64(&m.LogStartOffset)
	}
	c.int32(&m.PartitionMaxBytes)
	c.tags(&m.UnknownTags)
}

// ForgottenTopic takes partitions out of a fetch session.
type ForgottenTopic struct {
	Topic       string
	Partitions  []int32
	UnknownTags []Tag
}

func (m *ForgottenTopic) layout(c *codec) {
	c.string(&m.Topic)
	c.int32s(&m.Partitions)
	c.tags(&m.UnknownTags)
}

// FetchResponse holds record batches as they were stored.
type FetchResponse struct {
	ThrottleTimeMs int32
	ErrorCode      ErrorCode
	SessionId      int32
	Responses      []FetchableTopicResponse
	UnknownTags    []Tag
}

// APIKey returns [Fetch].
func (*FetchResponse) APIKey() Key { return Fetch }

func (m *FetchResponse) layout(c *codec) {
	c.int32(&m.ThrottleTimeMs)
	if c.version >= 7 {
		c.errorCode(&m.ErrorCode)
		c.int32(&m.SessionId)
	}
	structs(c, &m.Responses)
	c.tags(&m.UnknownTags)
}

// FetchableTopicResponse holds one topic's share of a fetch.
type FetchableTopicResponse struct {
	Topic       string
	Partitions  []PartitionData
	UnknownTags []Tag
}

func (m *FetchableTopicResponse) layout(c *codec) {
	c.string(&m.Topic)
	structs(c, &m.Partitions)
	c.tags(&m.UnknownTags)
}

// PartitionData holds one partition's batches, of which the last may be cut off.
type PartitionData struct {
	PartitionIndex       int32
	ErrorCode            ErrorCode
	HighWatermark        int64
	LastStableOffset     int64
	LogStartOffset       int64
	DivergingEpoch       EpochEndOffset
	CurrentLeader        LeaderIdAndEpoch
	SnapshotId           SnapshotId
	AbortedTransactions  []AbortedTransaction
	PreferredReadReplica int32
	Records              []byte
	UnknownTags          []Tag
}

func (m *PartitionData) defaults() {
	m.LastStableOffset = -1
	m.LogStartOffset = -1
	m.DivergingEpoch = Default[EpochEndOffset]()
	m.CurrentLeader = Default[LeaderIdAndEpoch]()
	m.SnapshotId = Default[SnapshotId]()
	m.AbortedTransactions = []AbortedTransaction{}
	m.PreferredReadReplica = -1
}

func (m *PartitionData) layout(c *codec) {
	c.int32(&m.PartitionIndex)
	c.errorCode(&m.ErrorCode)
	c.int64(&m.HighWatermark)
	c.int64(&m.LastStableOffset)
	if c.version >= 5 {
		c.int64(&m.LogStartOffset)
	}
	structArray(c, &m.AbortedTransactions, true)
	if c.version >= 11 {
		c.int32(&m.PreferredReadReplica)
	}
	c.bytes(&m.Records, true)
	c.tags(&m.UnknownTags,
		knownTag{0, isSet(c, &m.DivergingEpoch), func() { m.DivergingEpoch.layout(c) }},
		knownTag{1, isSet(c, &m.CurrentLeader), func() { m.CurrentLeader.layout(c) }},
		knownTag{2, isSet(c, &m.SnapshotId), func() { m.SnapshotId.layout(c) }},
	)
}

// EpochEndOffset tells a follower where its log diverges.
type EpochEndOffset struct {
	Epoch       int32
	EndOffset   int64
	UnknownTags []Tag
}

func (m *EpochEndOffset) defaults() {
	m.Epoch = -1
	m.EndOffset = -1
}

func (m *EpochEndOffset) layout(c *codec) {
	c.int32(&m.Epoch)
	c.int64(&m.EndOffset)
	c.tags(&m.UnknownTags)
}

// LeaderIdAndEpoch names a partition's current leader.
type LeaderIdAndEpoch struct {
	LeaderId    int32
	LeaderEpoch int32
	UnknownTags []Tag
}

func (m *LeaderIdAndEpoch) defaults() {
	m.LeaderId = -1
	m.LeaderEpoch = -1
}

func (m *LeaderIdAndEpoch) layout(c *codec) {
	c.int32(&m.LeaderId)
	c.int32(&m.LeaderEpoch)
	c.tags(&m.UnknownTags)
}

// SnapshotId names a snapshot of the metadata log.
type SnapshotId struct {
	EndOffset   int64
	Epoch       int32
	UnknownTags []Tag
}

func (m *SnapshotId) defaults() {
	m.EndOffset = -1
	m.Epoch = -1
}

func (m *SnapshotId) layout(c *codec) {
	c.int64(&m.EndOffset)
	c.int32(&m.Epoch)
	c.tags(&m.UnknownTags)
}

// AbortedTransaction marks a producer's records as aborted, from an offset up to its abort marker.
type AbortedTransaction struct {
	ProducerId  int64
	FirstOffset int64
	UnknownTags []Tag
}

func (m *AbortedTransaction) layout(c *codec) {
	c.int64(&m.ProducerId)
	c.int64(&m.FirstOffset)
	c.tags(&m.UnknownTags)
}
