package consumer

import (
	"context"
	"encoding/base64"
	stdjson "encoding/json"
	"strconv"

	"github.com/aws/aws-lambda-go/events"
	"github.com/bytedance/sonic"
	hamba "github.com/hamba/avro/v2"
	"google.golang.org/protobuf/proto"

	"github.com/kafkaparity/kafkaparity/bench/consumer/shop"
	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/codec/json"
	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// A reader goes from an event's bytes to every key, value and header, and
// returns the sum that [workload.build] describes.
type reader func(ctx context.Context, event []byte) (int64, error)

var readers = []struct {
	name string
	of   func(format string) reader
}{
	{"typed", typed},
	{"dynamic", dynamic},
	{"ordinary", func(format string) reader { return lambdaEvents(format, stdjson.Unmarshal) }},
	{"sonic", func(format string) reader { return lambdaEvents(format, sonic.Unmarshal) }},
	{"sonic-own", ownEvents},
}

func (o *order) sum() int64        { return o.ID + int64(len(o.Lines)) }
func protoSum(o *shop.Order) int64 { return o.GetId() + int64(len(o.GetLines())) }

func typed(format string) reader {
	switch format {
	case "json":
		return each(json.Into[order](), (*order).sum)
	case "avro":
		return each(consumer.Must(avro.Into[order](orderSchema)), (*order).sum)
	}
	return each(protobuf.Into[shop.Order](), protoSum)
}

func each[V any](values consumer.Decoder[V], sumOf func(*V) int64) reader {
	var sum int64
	handler := consumer.Each(consumer.Text, values, func(_ context.Context, m *consumer.Message[string, V]) error {
		sum += sumOf(m.Value) + int64(len(m.Key)) + headerBytes(m.Headers)
		return nil
	})
	return func(ctx context.Context, event []byte) (int64, error) {
		sum = 0
		_, err := handler.Invoke(ctx, event)
		return sum, err
	}
}

func headerBytes(headers []consumer.Header) (n int64) {
	for _, header := range headers {
		n += int64(len(header.Value))
	}
	return n
}

func dynamic(format string) reader {
	codec := map[string]consumer.Codec{
		"json": json.New(), "avro": avro.New(orderSchema), "protobuf": protobuf.New(new(shop.Order).ProtoReflect().Descriptor()),
	}[format]
	return readDynamic(codec, func(v value.Value) int64 {
		id, _ := v.Get("id").Int64()
		if digits, ok := v.Get("id").Text(); ok {
			id, _ = strconv.ParseInt(digits, 10, 64) // a wrong id shows in the sum
		}
		return id + int64(len(v.Get("lines").Items()))
	})
}

func readDynamic(codec consumer.Codec, sumOf func(value.Value) int64) reader {
	c := consumer.New(consumer.Config{Value: consumer.Field{Codec: codec}})
	return func(ctx context.Context, payload []byte) (sum int64, err error) {
		event, err := c.Parse(ctx, payload)
		if err != nil {
			return 0, err
		}
		for _, record := range event.Records {
			key, err := record.Key(ctx)
			if err != nil {
				return 0, err
			}
			v, err := record.Value(ctx)
			if err != nil {
				return 0, err
			}
			headers, err := record.Headers()
			if err != nil {
				return 0, err
			}
			text, _ := key.Text()
			sum += sumOf(v) + int64(len(text)) + headerBytes(headers)
		}
		return sum, nil
	}
}

type unmarshaler func([]byte, any) error

func payloadSum(format string, unmarshal unmarshaler, payload []byte) (int64, error) {
	if format == "protobuf" {
		o := new(shop.Order)
		err := proto.Unmarshal(payload, o)
		return protoSum(o), err
	}
	o := new(order)
	err := unmarshal(payload, o)
	return o.sum(), err
}

// forStructs is what a peer that uses that JSON library fills a struct with.
func forStructs(format string, json unmarshaler) unmarshaler {
	if format == "avro" {
		return func(payload []byte, into any) error { return hamba.Unmarshal(hambaSchema, payload, into) }
	}
	return json
}

// lambdaEvents is a handler on aws-lambda-go's event type.
func lambdaEvents(format string, unmarshal unmarshaler) reader {
	fill := forStructs(format, unmarshal)
	return func(_ context.Context, payload []byte) (sum int64, err error) {
		var event events.KafkaEvent
		if err := unmarshal(payload, &event); err != nil {
			return 0, err
		}
		for _, records := range event.Records {
			for i := range records {
				key, err := base64.StdEncoding.DecodeString(records[i].Key)
				if err != nil {
					return 0, err
				}
				body, err := base64.StdEncoding.DecodeString(records[i].Value)
				if err != nil {
					return 0, err
				}
				n, err := payloadSum(format, fill, body)
				if err != nil {
					return 0, err
				}
				sum += n + int64(len(key)) + mapBytes(records[i].Headers)
			}
		}
		return sum, nil
	}
}

// ownEvents gets the most from sonic. With an event type of its own, no header
// goes back to encoding/json, and sonic's vector code decodes the base64.
func ownEvents(format string) reader {
	type record struct {
		Topic         string              `json:"topic"`
		Partition     int32               `json:"partition"`
		Offset        int64               `json:"offset"`
		Timestamp     int64               `json:"timestamp"`
		TimestampType string              `json:"timestampType"`
		Key           []byte              `json:"key"`
		Value         []byte              `json:"value"`
		Headers       []map[string][]int8 `json:"headers"`
	}
	fill := forStructs(format, sonic.Unmarshal)
	return func(_ context.Context, payload []byte) (sum int64, err error) {
		var event struct {
			Records map[string][]record `json:"records"`
		}
		if err := sonic.Unmarshal(payload, &event); err != nil {
			return 0, err
		}
		for _, records := range event.Records {
			for i := range records {
				n, err := payloadSum(format, fill, records[i].Value)
				if err != nil {
					return 0, err
				}
				sum += n + int64(len(records[i].Key)) + mapBytes(records[i].Headers)
			}
		}
		return sum, nil
	}
}

func mapBytes[Bytes ~[]Byte, Byte any](headers []map[string]Bytes) (n int64) {
	for _, header := range headers {
		for _, b := range header {
			n += int64(len(b))
		}
	}
	return n
}
