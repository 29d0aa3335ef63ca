package wire_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/kafkaparity/kafkaparity/impl/wire"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func unhex(tb testing.TB, text string) []byte {
	tb.Helper()
	b, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	check(tb, err)
	return b
}

func encode(tb testing.TB, m wire.Message, version int16) []byte {
	tb.Helper()
	b, err := wire.Append(nil, m, version)
	check(tb, err)
	return b
}

func allocated(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// fill sets every field of v at random.
func fill(v reflect.Value, random *rand.Rand) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(random.IntN(2) == 0)
	case reflect.String:
		v.SetString(strings.Repeat("é", random.IntN(100)))
	case reflect.Uint8:
		v.SetUint(random.Uint64())
	case reflect.Uint32: // a tag's id
		v.SetUint(10 + random.Uint64N(1<<30))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), random)
	case reflect.Slice:
		n := random.IntN(3)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i), random)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, random)
		}
	default:
		v.SetInt(int64(random.Uint64()))
	}
}

func filled(m wire.Message, random *rand.Rand) wire.Message {
	fill(reflect.ValueOf(m).Elem(), random)
	return m
}

func TestEveryMessageSurvivesFranzGoAtEveryVersion(t *testing.T) {
	type theirs interface {
		SetVersion(int16)
		IsFlexible() bool
		ReadFrom([]byte) error
		AppendTo([]byte) []byte
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, api := range wire.APIs() {
		for version := api.Min; version <= api.Max; version++ {
			for range 10 {
				for ours, other := range map[wire.Message]theirs{
					api.NewRequest():  kmsg.RequestForKey(int16(api.Key)),
					api.NewResponse(): kmsg.ResponseForKey(int16(api.Key)),
				} {
					body := encode(t, filled(ours, random), version)
					other.SetVersion(version)
					check(t, other.ReadFrom(body))
					if !bytes.Equal(other.AppendTo(nil), body) || other.IsFlexible() != (version >= api.FirstFlexible) {
						t.Fatalf("franz-go writes %T v%d differently: %x", ours, version, body)
					}
					check(t, wire.Decode(body, ours, version))
					if !bytes.Equal(encode(t, ours, version), body) {
						t.Fatalf("%T v%d changes when read and written: %x", ours, version, body)
					}
					for _, bad := range [][]byte{body[:max(len(body)-1, 0)], append(body, 0)} {
						if err := wire.Decode(bad, ours, version); len(bad) != len(body) && !errors.Is(err, wire.ErrMalformed) {
							t.Fatalf("%T v%d, with %d of its %d bytes: got %v", ours, version, len(bad), len(body), err)
						}
					}
				}
			}
		}
	}
}

func TestLayoutTraps(t *testing.T) {
	for _, test := range []struct {
		why     string
		message wire.Message
		version int16
		want    string
	}{
		{"a null array is -1", &wire.MetadataRequest{}, 1, "ffffffff"},
		{"an empty array is not null", &wire.MetadataRequest{Topics: []wire.MetadataRequestTopic{}}, 1, "00000000"},
		{"a compact null array is 00, and v10 has three booleans", &wire.MetadataRequest{AllowAutoTopicCreation: true}, 10, "00 010000 00"},
		{"v11 has one boolean fewer", &wire.MetadataRequest{AllowAutoTopicCreation: true}, 11, "00 0100 00"},
		{"nil is empty where null is not allowed", &wire.ListGroupsRequest{}, 4, "01 00"},
		{"tags are written in order", &wire.ListGroupsRequest{UnknownTags: []wire.Tag{{ID: 7}, {ID: 3, Data: []byte{9}}}}, 3, "02 030109 0700"},
	} {
		if got := encode(t, test.message, test.version); !bytes.Equal(got, unhex(t, test.want)) {
			t.Errorf("%s: got %x", test.why, got)
		}
	}
}

func TestWhatCannotBeWritten(t *testing.T) {
	for _, test := range []struct {
		message wire.Message
		version int16
		want    string
	}{
		{&wire.FetchRequest{}, 13, "Fetch v13 is not supported"}, // it names topics by UUID
		{&wire.ProduceRequest{}, 2, "Produce v2 is not supported"},
		{&wire.OffsetFetchRequest{}, 1, "null"},
		{&wire.FindCoordinatorRequest{Key: strings.Repeat("k", 1<<15)}, 0, "32768"},
		{&wire.FindCoordinatorRequest{Key: strings.Repeat("k", 1<<15)}, 3, "32768"},
		{&wire.FetchRequest{ClusterId: new("c"), UnknownTags: []wire.Tag{{ID: 0}}}, 12, "tag 0 is repeated"},
	} {
		if _, err := wire.Append(nil, test.message, test.version); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%T v%d: got %v, want %q", test.message, test.version, err, test.want)
		}
	}
}

func TestWhatCannotBeRead(t *testing.T) {
	for why, test := range map[string]struct {
		version int16
		body    string
	}{
		"a count beyond the bytes":   {0, "0000 7fffffff"},
		"a negative count":           {0, "0000 fffffffe"},
		"a null where none may be":   {0, "0000 ffffffff"},
		"a varint that overflows":    {3, "00000000 0000 ffffffff7f 00"},
		"a tag count beyond the end": {3, "00000000 0000 01 ffffffff0f"},
		"a tag size beyond the end":  {3, "00000000 0000 01 01 00 ffffffff0f"},
		"tags out of order":          {3, "00000000 0000 01 02 0500 0400"},
	} {
		var err error
		size := allocated(func() { err = wire.Decode(unhex(t, test.body), &wire.ListGroupsResponse{}, test.version) })
		if !errors.Is(err, wire.ErrMalformed) || size > 1<<20 {
			t.Errorf("%s: got %v, after allocating %d bytes", why, err, size)
		}
	}
}

func TestAbsentFieldsReadAsKafkasDefaults(t *testing.T) {
	sent := &wire.MetadataResponse{ClusterId: new("lost"), Topics: []wire.MetadataResponseTopic{{Name: new("t"), Partitions: []wire.MetadataResponsePartition{{LeaderEpoch: 5}}}}}
	check(t, wire.Decode(encode(t, sent, 1), sent, 1))
	if sent.ClusterId != nil || sent.Topics[0].Partitions[0].LeaderEpoch != -1 || sent.ClusterAuthorizedOperations != -1<<31 {
		t.Errorf("got %+v", sent)
	}
}

func TestHeaders(t *testing.T) {
	for key, want := range map[wire.Key]string{wire.ApiVersions: "00000007", wire.FindCoordinator: "00000007 00"} {
		header := wire.ResponseHeader{CorrelationId: 7}
		got, err := header.Append(nil, key, 3)
		check(t, err)
		body, err := header.Decode(append(got, 42), key, 3)
		if !bytes.Equal(got, unhex(t, want)) || err != nil || !bytes.Equal(body, []byte{42}) {
			t.Errorf("%v: wrote %x, then read %x, %v", key, got, body, err)
		}
	}

	header := wire.RequestHeader{RequestApiKey: wire.ListGroups, RequestApiVersion: 3, CorrelationId: 7, ClientId: new("id")}
	got, err := header.Append(nil)
	check(t, err)
	want := kmsg.NewRequestFormatter(kmsg.FormatterClientID("id")).AppendRequest(nil, &kmsg.ListGroupsRequest{Version: 3}, 7)[4:]
	var read wire.RequestHeader
	body, err := read.Decode(want)
	if err != nil || !bytes.Equal(append(got, body...), want) || !cmp.Equal(read, header) {
		t.Errorf("wrote %x for %x, and read %+v, %v", got, want, read, err)
	}
}

func TestAssignedPartitions(t *testing.T) {
	assignment := (&kmsg.ConsumerMemberAssignment{Version: 3, Topics: []kmsg.ConsumerMemberAssignmentTopic{{Topic: "t", Partitions: []int32{2, 0}}}}).AppendTo(nil)
	if got, err := wire.AssignedPartitions(assignment); err != nil || !cmp.Equal(got, map[string][]int32{"t": {2, 0}}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := wire.AssignedPartitions(assignment[:9]); !errors.Is(err, wire.ErrMalformed) {
		t.Errorf("cut off: got %v", err)
	}
}

// The hashes are what Utils.murmur2 in kafka-clients 4.3.1 returned.
func TestMurmur2IsJavas(t *testing.T) {
	for key, want := range map[string]int32{
		"": 275646681, "a": -1563381124, "ab": 316155434, "abc": 479470107, "abcd": -1323649548,
		"é€😀": -232818566, "a longer key, of some forty bytes or so": -693520897,
	} {
		if got := wire.Murmur2([]byte(key)); got != want {
			t.Errorf("%q: got %d, want %d", key, got, want)
		}
	}
	if got := wire.Partition([]byte("a"), 7); got != (1<<31-1563381124)%7 {
		t.Errorf("a negative hash loses its sign bit, and is not negated: got %d", got)
	}
}
