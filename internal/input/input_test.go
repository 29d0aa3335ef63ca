package input_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/internal/input"
)

func event(offset int) string {
	return fmt.Sprintf(`{"eventSource":"aws:kafka","records":{"t-0":[{"offset":%d}]}}`, offset)
}

func TestEventsAsPeopleHaveThem(t *testing.T) {
	const prefix = "2026-08-01T10:00:00.000Z\t8f5a\tINFO\t"
	for _, row := range []struct{ reason, text, want string }{
		{"one event", "\uFEFF" + event(1) + "\r\n", "=1"},
		{"JSON lines", event(1) + "\r\n\r\n" + event(2), ":1=1 :3=2"},
		{"an array", "[" + event(1) + "," + event(2) + "]", ":1=1 :1#2=2"},
		{"a text log", "START {id}\n" + prefix + "got {\"records\":3} " + event(1) + "\nEND\n", ":2=1"},
		{"Powertools' logger", `{"level":"INFO","message":"the records",` + "\n" + `"event":` + event(1) + "}", ":2=1"},
		{"an export of log events", `{"events":[{"message":` + strconv.Quote(prefix+event(1)) + "},\n{\"message\":" + strconv.Quote(`{"message":`+strconv.Quote(event(2))+"}") + "}]}", ":1=1 :2=2"},
		{"a line that is cut off", event(1) + "\n" + event(2)[:50] + "\n" + event(3), "-:2: an event here is not whole JSON"},
		{"a line that is cut off before its records", event(1) + "\n" + event(2)[:20] + "\n" + event(3), "-:2: an event here is not whole JSON"},
		{"the same inside a string", event(1) + "\n" + `{"message":` + strconv.Quote(event(2)[:20]) + "}", "-:2: an event here is not whole JSON"},
		{"a line whose start is lost", event(1) + "\n" + event(2)[10:], "-:2: an event here is not whole JSON"},
		{"the last line is cut off", event(1) + "\n" + strings.TrimSuffix(event(2), "}"), "-:2: an event here is not whole JSON"},
		{"one that is cut off inside a string", "\n" + `{"message":` + strconv.Quote(event(2)[:50]) + "}", "-:2: an event here is not whole JSON"},
		{"console.log", prefix + "{\n  eventSource: 'aws:kafka',\n  records: { 't-0': [ [Object] ] }\n}", "-:3: an event here is not whole JSON"},
		{"an event that the consumer refuses", event(1) + "\n" + `{"records":{"t-0":1}}`, "=1 -:2: "},
		{"one event with a slip", `{"records":{"t-0":[{},]}}`, "-: Cannot read the event: invalid JSON at byte 22"},
		{"one that was logged after kafkaConsumer had it", event(1) + "\n" + `{"eventSource":"aws:kafka","records":[{}]}`, "=1 -:2: "},
		{"another service's event", `{"Records":[]}`, "-: Event is not a valid MSKEvent"},
		{"many braces take linear time", strings.Repeat(`{"a":`, 1<<18) + strings.Repeat("{", 1<<18), "-: "},
	} {
		var got []string
		if err := input.Events(t.Context(), "-", strings.NewReader(row.text), consumer.New(consumer.Config{}), func(e input.Event) error {
			got = append(got, fmt.Sprint(e.Place, "=", e.Records[0].Offset))
			return nil
		}); err != nil {
			got = append(got, err.Error())
		}
		if all := strings.Join(got, " "); all != row.want && (!strings.Contains(row.want, "-:") || !strings.Contains(all, row.want)) {
			t.Errorf("%s: got %.200q, want %q", row.reason, all, row.want)
		}
	}
}

func TestAvroSchemasSplitOverFiles(t *testing.T) {
	record := func(name, fields string) string {
		return `{"type":"record","name":"` + name + `","fields":[` + fields + `]}`
	}
	const money = `{"type":"fixed","name":"Money","namespace":"common","size":2}`
	order := record("shop.Order", `{"name":"to","type":["null","Address"]},{"name":"all","type":{"type":"array","items":"shop.Address"}},{"name":"sum","type":"common.Money"}`)
	address := record("shop.Address", `{"name":"fee","type":"common.Money"},{"name":"next","type":["null","Order"]}`)
	for _, row := range []struct {
		reason string
		beside []string
		want   string
	}{
		{"types that refer to each other", []string{"\uFEFF" + address, money, "not JSON"}, `"size":2`},
		{"a list of types", []string{"[" + money + "," + address + "]"}, `"size":2`},
		{"a type's own file comes first", []string{address, record("Old", `{"name":"m","type":`+strings.Replace(money, "2", "9", 1)+"}"), money}, `"size":2`},
		{"two definitions", []string{address, money, strings.Replace(money, "2", "9", 1)}, "define the type common.Money in different ways"},
		{"a copy inside another type", []string{record("shop.Address", `{"name":"a","type":`+money+`},{"name":"b","type":`+money+"}")}, `"size":2`},
		{"a copy that differs", []string{record("shop.Address", `{"name":"a","type":"common.Money"},{"name":"b","type":`+strings.Replace(money, "2", "9", 1)+"}"), money}, "define the type common.Money in different ways"},
		{"a missing one", []string{address}, "undefined type name: common.Money"},
	} {
		dir := filepath.Join(t.TempDir(), "my [schemas]")
		files := map[string]string{"order.avsc": order}
		for i, text := range row.beside {
			files[fmt.Sprint(i, ".AVSC")] = text
		}
		for name, text := range files {
			if err := os.MkdirAll(dir, 0o755); err != nil || os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600) != nil {
				t.Fatal("cannot write", name)
			}
		}
		field, err := input.Field("avro:"+filepath.Join(dir, "order.avsc"), frame.None)
		if err == nil {
			err = input.CheckSchema(field)
		}
		got := field.Schema
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, row.want) {
			t.Errorf("%s: got %s", row.reason, got)
		}
	}
}

func TestFilesPastTheLimitsAreRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge")
	if err := os.WriteFile(path, nil, 0o600); err != nil || os.Truncate(path, 1<<30) != nil {
		t.Fatal("cannot make", path)
	}
	_, eventErr := input.Text(path, nil)
	_, avroErr := input.Field("avro:"+path, frame.None)
	_, protoErr := input.Field("protobuf:"+path+":M", frame.None)
	if got := fmt.Sprint(eventErr, avroErr, protoErr); !strings.Contains(got, "file-size limit of 256 MiB") || strings.Count(got, "schema-size limit of 8 MiB") != 2 {
		t.Error(got)
	}
}
