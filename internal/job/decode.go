package job

import (
	"context"
	"io"
	"slices"
	"sync"

	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// decodeChunk is how many records a worker takes at a time.
const decodeChunk = 64

// Decode prints one JSON line for each record, and returns how many of them had a read
// that failed. It takes one worker to read them in order, as a quirk with state needs.
func Decode(ctx context.Context, event *consumer.Event, w io.Writer, workers int) (failed int, err error) {
	printers := make([]linePrinter, workers)
	for round := range slices.Chunk(event.Records, decodeChunk*workers) {
		var working sync.WaitGroup
		chunks := slices.Collect(slices.Chunk(round, decodeChunk))
		for i, chunk := range chunks[1:] {
			working.Go(func() { printers[i+1].print(ctx, chunk) })
		}
		printers[0].print(ctx, chunks[0])
		if working.Wait(); ctx.Err() != nil {
			return failed, ctx.Err()
		}
		for i := range chunks {
			failed += printers[i].failed
			if _, err := w.Write(printers[i].text); err != nil {
				return failed, err
			}
		}
	}
	return failed, nil
}

// A linePrinter holds the lines of its latest records.
type linePrinter struct {
	text       []byte
	failed     int
	line, errs []value.Member
}

func (p *linePrinter) print(ctx context.Context, records []*consumer.Record) {
	p.text, p.failed = p.text[:0], 0
	for _, record := range records {
		p.line, p.errs = p.line[:0], p.errs[:0]
		// As the event has them, so that one that is absent is not printed as zero.
		fields := record.Fields()
		for _, name := range [...]string{"topic", "partition", "offset"} {
			p.add(name, fields.Get(name), nil)
		}
		v, err := record.Key(ctx)
		p.add("key", v, err)
		v, err = record.Value(ctx)
		p.add("value", v, err)
		v, err = record.HeaderObjects()
		p.add("headers", v, err)
		if len(p.errs) > 0 {
			p.add("errors", value.Record(p.errs...), nil)
			p.failed++
		}
		p.text = append(value.Record(p.line...).AppendJSON(p.text), '\n')
	}
}

func (p *linePrinter) add(name string, v value.Value, err error) {
	if err == nil {
		p.line = append(p.line, value.Member{Name: name, Value: v})
		return
	}
	p.errs = append(p.errs, value.Member{Name: name, Value: value.Record(
		value.Member{Name: "name", Value: value.String(consumer.ErrorName(err))},
		value.Member{Name: "message", Value: value.String(err.Error())})})
}
