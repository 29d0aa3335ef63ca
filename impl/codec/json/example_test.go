package json_test

import (
	"context"
	"fmt"

	"github.com/kafkaparity/kafkaparity/impl/codec/json"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
)

func ExampleInto() {
	type Order struct {
		ID int64 `json:"id"`
	}
	handler := consumer.Each(consumer.Text, json.Into[Order](), func(_ context.Context, m *consumer.Message[string, Order]) error {
		fmt.Println(m.Value.ID)
		return nil
	})
	_, _ = handler.Invoke(context.Background(), []byte(`{"records":{"orders-0":[{"value":"eyJpZCI6OTAwNzE5OTI1NDc0MDk5M30="}]}}`))
	// Output: 9007199254740993
}
