package job

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/kafkaparity/kafkaparity/broker/source"
	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/impl/codec/frame"
)

// A Topic is a user's messages, to be compared. Its source must keep each event to one partition.
type Topic struct {
	Source *source.Source
	// Pattern is each event's case, but for its name and the event.
	Pattern diff.Case
	// Spans says where each case came from, by name.
	Spans map[string]Span
}

// A Span is the messages of one partition that made an event.
type Span struct {
	Partition int32
	Offset    int64
	Messages  int
}

// CheckTopic compares the events that a topic makes, holding only a few at a time.
func CheckTopic(ctx context.Context, c Comparison, t *Topic) *diff.Report {
	s := t.Source
	var undeliverable []string
	s.Undeliverable = func(err error) { undeliverable = append(undeliverable, err.Error()) }
	t.Spans = map[string]Span{}
	total := s.Unread()
	if s.Limit > 0 {
		total = min(total, int64(s.Limit))
	}
	report := checkEach(ctx, c, int(total)/s.BatchSize+1, func() (cases []*diff.Case, err error) {
		for size := 0; size < checkBatchBytes; {
			before := len(undeliverable)
			batch, err := s.Next(ctx)
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return nil, err
			}
			next := t.Pattern
			next.Name, next.Event = s.Describe(batch), string(s.Event(batch))
			t.Spans[next.Name] = Span{batch[0].Partition, batch[0].Offset, len(batch) + len(undeliverable) - before}
			cases, size = append(cases, &next), size+next.Size()
		}
		return cases, nil
	})
	for _, reason := range firstFew(undeliverable) {
		report.MarkIncomplete("%s", reason)
	}
	note := fmt.Sprintf("messages read from %s: %d", s.Topic, s.Messages)
	if unread := s.Unread(); unread > 0 {
		note += fmt.Sprintf("; offsets left unread: %d (see --limit and --from)", unread)
	}
	report.Notes = append(report.Notes, note)
	// Avro can read a frame as data without an error, and both sides would agree on the nonsense.
	if value := t.Pattern.Value; value.Type == "avro" && value.Framing == frame.None && s.Value == "" && s.AllFramed() {
		report.Notes = append(report.Notes, "every value begins like a schema registry's frame, which was read as data: pass --source-mode avro if Lambda strips it, or else --framing")
	}
	return report
}
