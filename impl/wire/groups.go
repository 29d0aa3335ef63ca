package wire

import (
	"fmt"
	"math"
)

// FindCoordinatorRequest asks which broker coordinates a group.
type FindCoordinatorRequest struct {
	Key             string
	KeyType         int8
	CoordinatorKeys []string
	UnknownTags     []Tag
}

// APIKey returns [FindCoordinator].
func (*FindCoordinatorRequest) APIKey() Key { return FindCoordinator }

func (m *FindCoordinatorRequest) layout(c *codec) {
	if c.version <= 3 {
		c.string(&m.Key)
	}
	if c.version >= 1 {
		c.int8(&m.KeyType)
	}
	if c.version >= 4 {
		c.strings(&m.CoordinatorKeys)
	}
	c.tags(&m.UnknownTags)
}

// FindCoordinatorResponse names coordinators.
type FindCoordinatorResponse struct {
	ThrottleTimeMs int32
	ErrorCode      ErrorCode
	ErrorMessage   *string
	NodeId         int32
	Host           string
	Port           int32
	Coordinators   []Coordinator
	UnknownTags    []Tag
}

// APIKey returns [FindCoordinator].
func (*FindCoordinatorResponse) APIKey() Key { return FindCoordinator }

func (m *FindCoordinatorResponse) defaults() { m.ErrorMessage = new("") }

func (m *FindCoordinatorResponse) layout(c *codec) {
	if c.version >= 1 {
		c.int32(&m.ThrottleTimeMs)
	}
	if c.version <= 3 {
		c.errorCode(&m.ErrorCode)
	}
	if c.version >= 1 && c.version <= 3 {
		c.nullableString(&m.ErrorMessage)
	}
	if c.version <= 3 {
		c.int32(&m.NodeId)
		c.string(&m.Host)
		c.int32(&m.Port)
	}
	if c.version >= 4 {
		structs(c, &m.Coordinators)
	}
	c.tags(&m.UnknownTags)
}

// Coordinator holds one key's coordinator, from v4.
type Coordinator struct {
	Key          string
	NodeId       int32
	Host         string
	Port         int32
	ErrorCode    ErrorCode
	ErrorMessage *string
	UnknownTags  []Tag
}

func (m *Coordinator) defaults() { m.ErrorMessage = new("") }

func (m *Coordinator) layout(c *codec) {
	c.string(&m.Key)
	c.int32(&m.NodeId)
	c.string(&m.Host)
	c.int32(&m.Port)
	c.errorCode(&m.ErrorCode)
	c.nullableString(&m.ErrorMessage)
	c.tags(&m.UnknownTags)
}

// DescribeGroupsRequest asks a coordinator about its groups.
type DescribeGroupsRequest struct {
	Groups                      []string
	IncludeAuthorizedOperations bool
	UnknownTags                 []Tag
}

// APIKey returns [DescribeGroups].
func (*DescribeGroupsRequest) APIKey() Key { return DescribeGroups }

func (m *DescribeGroupsRequest) layout(c *codec) {
	c.strings(&m.Groups)
	if c.version >= 3 {
		c.bool(&m.IncludeAuthorizedOperations)
	}
	c.tags(&m.UnknownTags)
}

// DescribeGroupsResponse describes groups.
type DescribeGroupsResponse struct {
	ThrottleTimeMs int32
	Groups         []DescribedGroup
	UnknownTags    []Tag
}

// APIKey returns [DescribeGroups].
func (*DescribeGroupsResponse) APIKey() Key { return DescribeGroups }

func (m *DescribeGroupsResponse) layout(c *codec) {
	if c.version >= 1 {
		c.int32(&m.ThrottleTimeMs)
	}
	structs(c, &m.Groups)
	c.tags(&m.UnknownTags)
}

// DescribedGroup describes a group. One that does not exist has the state "Dead".
type DescribedGroup struct {
	ErrorCode            ErrorCode
	GroupId              string
	GroupState           string
	ProtocolType         string
	ProtocolData         string
	Members              []DescribedGroupMember
	AuthorizedOperations int32
	UnknownTags          []Tag
}

func (m *DescribedGroup) defaults() { m.AuthorizedOperations = math.MinInt32 }

func (m *DescribedGroup) layout(c *codec) {
	c.errorCode(&m.ErrorCode)
	c.string(&m.GroupId)
	c.string(&m.GroupState)
	c.string(&m.ProtocolType)
	c.string(&m.ProtocolData)
	structs(c, &m.Members)
	if c.version >= 3 {
		c.int32(&m.AuthorizedOperations)
	}
	c.tags(&m.UnknownTags)
}

// DescribedGroupMember describes a member of a group.
type DescribedGroupMember struct {
	MemberId         string
	GroupInstanceId  *string
	ClientId         string
	ClientHost       string
	MemberMetadata   []byte
	MemberAssignment []byte
	UnknownTags      []Tag
}

func (m *DescribedGroupMember) layout(c *codec) {
	c.string(&m.MemberId)
	if c.version >= 4 {
		c.nullableString(&m.GroupInstanceId)
	}
	c.string(&m.ClientId)
	c.string(&m.ClientHost)
	c.bytes(&m.MemberMetadata, false)
	c.bytes(&m.MemberAssignment, false)
	c.tags(&m.UnknownTags)
}

// ListGroupsRequest asks a broker for the groups that it coordinates.
type ListGroupsRequest struct {
	StatesFilter []string
	UnknownTags  []Tag
}

// APIKey returns [ListGroups].
func (*ListGroupsRequest) APIKey() Key { return ListGroups }

func (m *ListGroupsRequest) layout(c *codec) {
	if c.version >= 4 {
		c.strings(&m.StatesFilter)
	}
	c.tags(&m.UnknownTags)
}

// ListGroupsResponse lists one broker's groups.
type ListGroupsResponse struct {
	ThrottleTimeMs int32
	ErrorCode      ErrorCode
	Groups         []ListedGroup
	UnknownTags    []Tag
}

// APIKey returns [ListGroups].
func (*ListGroupsResponse) APIKey() Key { return ListGroups }

func (m *ListGroupsResponse) layout(c *codec) {
	if c.version >= 1 {
		c.int32(&m.ThrottleTimeMs)
	}
	c.errorCode(&m.ErrorCode)
	structs(c, &m.Groups)
	c.tags(&m.UnknownTags)
}

// ListedGroup names a group.
type ListedGroup struct {
	GroupId      string
	ProtocolType string
	GroupState   string
	UnknownTags  []Tag
}

func (m *ListedGroup) layout(c *codec) {
	c.string(&m.GroupId)
	c.string(&m.ProtocolType)
	if c.version >= 4 {
		c.string(&m.GroupState)
	}
	c.tags(&m.UnknownTags)
}

// AssignedPartitions reads the partitions, by topic, out of the
// MemberAssignment of a group whose protocol type is "consumer". Every version
// of an assignment starts with them.
func AssignedPartitions(assignment []byte) (map[string][]int32, error) {
	type topicPartitions struct {
		topic      string
		partitions []int32
	}
	var topics []topicPartitions
	c := &codec{buf: assignment, reading: true}
	c.int16(&c.version)
	array(c, &topics, false, func(c *codec, t *topicPartitions) {
		c.string(&t.topic)
		c.int32s(&t.partitions)
	})
	if c.err != nil {
		return nil, fmt.Errorf("%w assignment: %w", ErrMalformed, c.err)
	}
	assigned := make(map[string][]int32, len(topics))
	for _, t := range topics {
		assigned[t.topic] = append(assigned[t.topic], t.partitions...)
	}
	return assigned, nil
}
