package wire

import (
	"fmt"
	"math"
	"reflect"
	"slices"
)

// A Key identifies an API: a request and its response.
type Key int16

// The APIs that this package speaks.
const (
	Produce          Key = 0
	Fetch            Key = 1
	ListOffsets      Key = 2
	Metadata         Key = 3
	OffsetFetch      Key = 9
	FindCoordinator  Key = 10
	DescribeGroups   Key = 15
	ListGroups       Key = 16
	SaslHandshake    Key = 17
	ApiVersions      Key = 18
	InitProducerId   Key = 22
	SaslAuthenticate Key = 36
)

func (k Key) String() string {
	if api, ok := Lookup(k); ok {
		return api.Name
	}
	return fmt.Sprintf("API %d", int16(k))
}

// An API describes a request and its response.
type API struct {
	Key  Key
	Name string
	// Min and Max are the versions spoken here.
	Min, Max int16
	// FirstFlexible is the first version with compact lengths and tagged fields, or [NeverFlexible].
	FirstFlexible int16
	// NewRequest and NewResponse return messages that hold Kafka's defaults.
	NewRequest  func() Request
	NewResponse func() Response
}

// NeverFlexible is above every version.
const NeverFlexible = math.MaxInt16

// Fetch stops at 12 and Produce at 9, short of the versions that name topics by UUID.
var apis = []API{
	{Produce, "Produce", 3, 9, 9, newRequest[ProduceRequest], newResponse[ProduceResponse]},
	{Fetch, "Fetch", 4, 12, 12, newRequest[FetchRequest], newResponse[FetchResponse]},
	{ListOffsets, "ListOffsets", 1, 7, 6, newRequest[ListOffsetsRequest], newResponse[ListOffsetsResponse]},
	{Metadata, "Metadata", 1, 12, 9, newRequest[MetadataRequest], newResponse[MetadataResponse]},
	{OffsetFetch, "OffsetFetch", 1, 8, 6, newRequest[OffsetFetchRequest], newResponse[OffsetFetchResponse]},
	{FindCoordinator, "FindCoordinator", 0, 4, 3, newRequest[FindCoordinatorRequest], newResponse[FindCoordinatorResponse]},
	{DescribeGroups, "DescribeGroups", 0, 5, 5, newRequest[DescribeGroupsRequest], newResponse[DescribeGroupsResponse]},
	{ListGroups, "ListGroups", 0, 4, 3, newRequest[ListGroupsRequest], newResponse[ListGroupsResponse]},
	{SaslHandshake, "SaslHandshake", 1, 1, NeverFlexible, newRequest[SaslHandshakeRequest], newResponse[SaslHandshakeResponse]},
	{ApiVersions, "ApiVersions", 0, 3, 3, newRequest[ApiVersionsRequest], newResponse[ApiVersionsResponse]},
	{InitProducerId, "InitProducerId", 0, 4, 2, newRequest[InitProducerIdRequest], newResponse[InitProducerIdResponse]},
	{SaslAuthenticate, "SaslAuthenticate", 0, 2, 2, newRequest[SaslAuthenticateRequest], newResponse[SaslAuthenticateResponse]},
}

// APIs returns every API, by key.
func APIs() []API { return slices.Clone(apis) }

// Lookup returns the API with the given key.
func Lookup(key Key) (API, bool) {
	for _, api := range apis {
		if api.Key == key {
			return api, true
		}
	}
	return API{}, false
}

// A Message is the body of a request or of a response.
type Message interface {
	// APIKey returns the API that the message belongs to.
	APIKey() Key
	layout(*codec)
}

// A Request is a message that a client sends.
type Request interface{ Message }

// A Response is a message that a broker sends.
type Response interface{ Message }

type message[T any] interface {
	*T
	Message
}

func newRequest[T any, P message[T]]() Request   { return P(new(Default[T]())) }
func newResponse[T any, P message[T]]() Response { return P(new(Default[T]())) }

func newCodec(key Key, version int16, buf []byte, reading bool) (*codec, error) {
	api, ok := Lookup(key)
	if !ok {
		return nil, fmt.Errorf("%v is not supported", key)
	}
	if version < api.Min || version > api.Max {
		return nil, fmt.Errorf("%v v%d is not supported, only v%d to v%d", key, version, api.Min, api.Max)
	}
	return &codec{buf: buf, reading: reading, version: version, flexible: version >= api.FirstFlexible}, nil
}

// result returns the bytes written, or those not read.
func (c *codec) result(of any) ([]byte, error) {
	if c.err == nil {
		return c.buf, nil
	}
	name := reflect.TypeOf(of).Elem().Name()
	if c.reading {
		return nil, fmt.Errorf("%w %s v%d: %w", ErrMalformed, name, c.version, c.err)
	}
	return nil, fmt.Errorf("cannot write %s v%d: %w", name, c.version, c.err)
}

// Append appends m's body, with no size or header, to dst.
func Append(dst []byte, m Message, version int16) ([]byte, error) {
	c, err := newCodec(m.APIKey(), version, dst, false)
	if err != nil {
		return nil, err
	}
	m.layout(c)
	return c.result(m)
}

// Decode replaces m with the message that fills body. Its byte fields point into body.
func Decode(body []byte, m Message, version int16) error {
	c, err := newCodec(m.APIKey(), version, body, true)
	if err != nil {
		return err
	}
	reflect.ValueOf(m).Elem().SetZero()
	setDefaults(m)
	m.layout(c)
	c.expectEnd()
	_, err = c.result(m)
	return err
}
