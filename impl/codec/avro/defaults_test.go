package avro_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/kafkaparity/kafkaparity/impl/codec/avro"
	"github.com/kafkaparity/kafkaparity/impl/limit"
)

func TestDefaultsThatDoubleAtEachLevelAreRefused(t *testing.T) {
	schema := `{"type":"record","name":"R0","fields":[{"name":"a","type":"int","default":0}]}`
	for i := range 20 {
		schema = fmt.Sprintf(`{"type":"record","name":"R%d","fields":[{"name":"a","type":%s,"default":{}},{"name":"b","type":"R%d","default":{}}]}`, i+1, schema, i)
	}
	if over, ok := errors.AsType[*limit.Error](avro.New(schema).Err()); !ok || over.Limit != limit.Items {
		t.Errorf("got %v", avro.New(schema).Err())
	}
}
