package job

import (
	"bufio"
	"context"
	"io"

	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// Decode prints one JSON line for each record, and returns how many of them had
// a read that failed.
func Decode(ctx context.Context, event *consumer.Event, w io.Writer) (failed int, err error) {
	out := bufio.NewWriterSize(w, 1<<16)
	var line, errs []value.Member
	add := func(name string, v value.Value, err error) {
		if err == nil {
			line = append(line, value.Member{Name: name, Value: v})
			return
		}
		errs = append(errs, value.Member{Name: name, Value: value.Record(
			value.Member{Name: "name", Value: value.String(consumer.ErrorName(err))},
			value.Member{Name: "message", Value: value.String(err.Error())})})
	}
	for _, record := range event.Records {
		line, errs = line[:0], errs[:0]
		// As the event has them, so that one that is absent is not printed as zero.
		fields := record.Fields()
		for _, name := range [...]string{"topic", "partition", "offset"} {
			add(name, fields.Get(name), nil)
		}
		v, err := record.Key(ctx)
		add("key", v, err)
		v, err = record.Value(ctx)
		add("value", v, err)
		v, err = record.HeaderObjects()
		add("headers", v, err)
		if ctx.Err() != nil {
			return failed, ctx.Err()
		}
		if len(errs) > 0 {
			add("errors", value.Record(errs...), nil)
			failed++
		}
		if _, err := out.Write(append(value.Record(line...).AppendJSON(out.AvailableBuffer()), '\n')); err != nil {
			return failed, err
		}
	}
	return failed, out.Flush()
}
