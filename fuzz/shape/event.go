package shape

import (
	"encoding/base64"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
)

// Event returns the plainest event that holds records, each given as JSON text.
func Event(records ...string) string {
	if len(records) == 0 {
		records = []string{""}
	}
	// The ends join in too, so that a large event is copied once.
	records = slices.Clone(records)
	records[0] = `{"records":{"t-0":[` + records[0]
	records[len(records)-1] += `]}}`
	return strings.Join(records, ",")
}

// Records returns an event's records in the order in which a handler gets them.
func Records(event string) []diff.Tree { return recordsTo(event, math.MaxInt) }

// WholeRecords is [Records] without their members, which is all that [Select] needs.
func WholeRecords(event string) []diff.Tree {
	const levels = 3 // the event, its records member and each partition
	return recordsTo(event, levels)
}

func recordsTo(event string, levels int) (records []diff.Tree) {
	tree, err := diff.ParseTreeTo(event, levels)
	if err != nil {
		return nil
	}
	all := tree.Get("records")
	var names []string
	for _, partition := range all.Children {
		if !slices.Contains(names, partition.Name) {
			names = append(names, partition.Name)
		}
	}
	rank := func(name string) int {
		if n, err := strconv.Atoi(name); err == nil && n >= 0 && n < math.MaxUint32 && strconv.Itoa(n) == name {
			return n
		}
		return math.MaxUint32
	}
	slices.SortStableFunc(names, func(a, b string) int { return rank(a) - rank(b) })
	for _, name := range names {
		records = append(records, all.Get(name).Children...)
	}
	return records
}

// Select returns a case whose event is plain and holds only those of records, c's own.
func Select(c *diff.Case, records []diff.Tree, indexes ...int) *diff.Case {
	selected := *c
	selected.Order, selected.Encoded = nil, nil
	var texts []string
	for to, from := range indexes {
		texts = append(texts, records[from].Text)
		for _, read := range c.ReadsOrAll() {
			if datum, ok := c.Encoded[diff.At(from, read)]; ok {
				if selected.Encoded == nil {
					selected.Encoded = map[string]string{}
				}
				selected.Encoded[diff.At(to, read)] = datum
			}
		}
	}
	selected.Event = Event(texts...)
	return &selected
}

// Payload returns the bytes of a record's key or value, if it is well-formed base64.
func Payload(member diff.Tree) ([]byte, bool) {
	text, ok := member.Unquoted()
	payload, err := base64.StdEncoding.DecodeString(text)
	return payload, ok && err == nil
}

// Quote returns a payload as it stands in an event.
func Quote(payload []byte) string {
	var room [256]byte
	return string(append(base64.StdEncoding.AppendEncode(append(room[:0], '"'), payload), '"'))
}
