package check

import (
	"slices"

	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/kql"
)

// What KafkaQL works out for our client is worked out here, the plain way, from what the other clients give.

func (t *trial) query(c ourSession, statement kql.Statement, use func([]kql.Cell)) (next *kql.Consume) {
	rows := must(kql.Run(t.ctx, c.Client, statement))
	defer rows.Close()
	for rows.Next() {
		use(rows.Row())
	}
	return must(rows.NextPage(), rows.Err())
}

// seePages notes the offsets in each page of two rows, from the oldest forward and from the newest back.
func (t *trial) seePages(c session, topic string) {
	const size = 2
	var forward, back [][]int64
	if our, ok := c.(ourSession); ok {
		forward = t.pages(our, must(kql.Parse("CONSUME ? FROM OLDEST LIMIT ?", topic, size)))
		back = t.pages(our, must(kql.Parse("CONSUME ? FROM NEWEST LIMIT ?", topic, size)))
	} else {
		offsets := offsetsOf(t.readAll(c, topic))
		forward = slices.Collect(slices.Chunk(offsets, size))
		for end := len(offsets); end > 0; end -= size {
			back = append(back, offsets[max(0, end-size):end])
		}
	}
	t.see("pages forward", forward)
	t.see("pages back", back)
}

func (t *trial) pages(c ourSession, statement kql.Statement) (pages [][]int64) {
	for {
		var page []int64
		next := t.query(c, statement, func(row []kql.Cell) { page = append(page, row[kql.OffsetColumn].Int) })
		if len(page) > 0 {
			pages = append(pages, page)
		}
		if statement = next; next == nil || len(page) == 0 {
			return pages
		}
	}
}

// A lag is a row of DESCRIBE GROUP.
type lag struct {
	Committed *int64 `json:"committed"`
	End       int64  `json:"end"`
	Lag       *int64 `json:"lag"`
}

// seeLag is for a group that reads [trial.groupTopic].
func (t *trial) seeLag(name string) {
	var lags []lag
	if t.side == ours {
		number := func(c kql.Cell) *int64 {
			if c.Type == kql.Null {
				return nil
			}
			return &c.Int
		}
		t.query(t.open(way{}).(ourSession), must(kql.Parse("DESCRIBE GROUP ?", name)), func(row []kql.Cell) {
			lags = append(lags, lag{number(row[2]), row[3].Int, number(row[4])})
		})
	} else {
		c := t.open(way{uncommitted: true})
		lags = each([]int32{0, 1, 2}, func(p int32) lag { return lag{End: must(c.offset(t.ctx, t.groupTopic(), p, client.Latest))} })
		for _, p := range must(c.committed(t.ctx, name, t.groupTopic())) {
			lags[p.Partition].Committed, lags[p.Partition].Lag = &p.Offset, new(lags[p.Partition].End-p.Offset)
		}
	}
	t.see("lag", lags)
}
