package protobuf_test

import (
	"context"
	"fmt"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
)

func ExampleInto() {
	handler := consumer.Each(consumer.Text, protobuf.Into[durationpb.Duration](), func(_ context.Context, m *consumer.Message[string, durationpb.Duration]) error {
		fmt.Println(m.Value.AsDuration())
		return nil
	})
	// One is plain, and one is behind a Confluent frame.
	_, _ = handler.Invoke(context.Background(), []byte(`{"records":{"waits-0":[{"value":"CFo="},{"value":"AAAAAAEACAU="}]}}`))
	// Output:
	// 1m30s
	// 5s
}
