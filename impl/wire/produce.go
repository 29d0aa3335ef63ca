package wire

// ProduceRequest asks a leader to store record batches.
type ProduceRequest struct {
	TransactionalId *string
	Acks            int16
	TimeoutMs       int32
	TopicData       []TopicProduceData
	UnknownTags     []Tag
}

// APIKey returns [Produce].
func (*ProduceRequest) APIKey() Key { return Produce }

func (m *ProduceRequest) layout(c *codec) {
	c.nullableString(&m.TransactionalId)
	c.int16(&m.Acks)
	c.int32(&m.TimeoutMs)
	structs(c, &m.TopicData)
	c.tags(&m.UnknownTags)
}

// TopicProduceData holds what is to be stored in one topic.
type TopicProduceData struct {
	Name          string
	PartitionData []PartitionProduceData
	UnknownTags   []Tag
}

func (m *TopicProduceData) layout(c *codec) {
	c.string(&m.Name)
	structs(c, &m.PartitionData)
	c.tags(&m.UnknownTags)
}

// PartitionProduceData holds one partition's batch.
type PartitionProduceData struct {
	Index       int32
	Records     []byte
	UnknownTags []Tag
}

func (m *PartitionProduceData) layout(c *codec) {
	c.int32(&m.Index)
	c.bytes(&m.Records, true)
	c.tags(&m.UnknownTags)
}

// ProduceResponse says what was stored, and where.
type ProduceResponse struct {
	Responses      []TopicProduceResponse
	ThrottleTimeMs int32
	UnknownTags    []Tag
}

// APIKey returns [Produce].
func (*ProduceResponse) APIKey() Key { return Produce }

func (m *ProduceResponse) layout(c *codec) {
	structs(c, &m.Responses)
	c.int32(&m.ThrottleTimeMs)
	c.tags(&m.UnknownTags)
}

// TopicProduceResponse holds one topic's outcomes.
type TopicProduceResponse struct {
	Name               string
	PartitionResponses []PartitionProduceResponse
	UnknownTags        []Tag
}

func (m *TopicProduceResponse) layout(c *codec) {
	c.string(&m.Name)
	structs(c, &m.PartitionResponses)
	c.tags(&m.UnknownTags)
}

// PartitionProduceResponse is the outcome for one partition.
type PartitionProduceResponse struct {
	Index           int32
	ErrorCode       ErrorCode
	BaseOffset      int64
	LogAppendTimeMs int64
	LogStartOffset  int64
	RecordErrors    []BatchIndexAndErrorMessage
	ErrorMessage    *string
	UnknownTags     []Tag
}

func (m *PartitionProduceResponse) defaults() {
	m.LogAppendTimeMs = -1
	m.LogStartOffset = -1
}

func (m *PartitionProduceResponse) layout(c *codec) {
	c.int32(&m.Index)
	c.errorCode(&m.ErrorCode)
	c.int64(&m.BaseOffset)
	c.int64(&m.LogAppendTimeMs)
	if c.version >= 5 {
		c.int64(&m.LogStartOffset)
	}
	if c.version >= 8 {
		structs(c, &m.RecordErrors)
		c.nullableString(&m.ErrorMessage)
	}
	c.tags(&m.UnknownTags)
}

// BatchIndexAndErrorMessage names a record for which its batch was refused.
type BatchIndexAndErrorMessage struct {
	BatchIndex             int32
	BatchIndexErrorMessage *string
	UnknownTags            []Tag
}

func (m *BatchIndexAndErrorMessage) layout(c *codec) {
	c.int32(&m.BatchIndex)
	c.nullableString(&m.BatchIndexErrorMessage)
	c.tags(&m.UnknownTags)
}

// InitProducerIdRequest asks for an identity under which brokers drop repeated batches.
type InitProducerIdRequest struct {
	TransactionalId      *string
	TransactionTimeoutMs int32
	ProducerId           int64
	ProducerEpoch        int16
	UnknownTags          []Tag
}

// APIKey returns [InitProducerId].
func (*InitProducerIdRequest) APIKey() Key { return InitProducerId }

func (m *InitProducerIdRequest) defaults() {
	m.TransactionalId = new("")
	m.ProducerId = -1
	m.ProducerEpoch = -1
}

func (m *InitProducerIdRequest) layout(c *codec) {
	c.nullableString(&m.TransactionalId)
	c.int32(&m.TransactionTimeoutMs)
	if c.version >= 3 {
		c.int64(&m.ProducerId)
		c.int16(&m.ProducerEpoch)
	}
	c.tags(&m.UnknownTags)
}

// InitProducerIdResponse grants a producer its identity.
type InitProducerIdResponse struct {
	ThrottleTimeMs int32
	ErrorCode      ErrorCode
	ProducerId     int64
	ProducerEpoch  int16
	UnknownTags    []Tag
}

// APIKey returns [InitProducerId].
func (*InitProducerIdResponse) APIKey() Key { return InitProducerId }

func (m *InitProducerIdResponse) defaults() { m.ProducerId = -1 }

func (m *InitProducerIdResponse) layout(c *codec) {
	c.int32(&m.ThrottleTimeMs)
	c.errorCode(&m.ErrorCode)
	c.int64(&m.ProducerId)
	c.int16(&m.ProducerEpoch)
	c.tags(&m.UnknownTags)
}
