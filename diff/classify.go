package diff

import (
	"cmp"
	"slices"
	"strings"
)

// Classify returns the suite that an unexplained divergence belongs to, and the
// id of its class. Keys and values share their codecs, and so their classes.
// detail splits a class further.
func Classify(c *Case, d Divergence, detail string) (Suite, string) {
	suite, where := c.Suite, d.Where()
	if _, read, ok := d.Read(); ok && !suite.Apart() {
		suite, where = Consumer, strings.Replace(where, ".key", ".value", 1)
		if field := c.Field(read); field != nil && !Suite(field.Type).Apart() {
			suite = Suite(field.Type)
		}
	}
	if d.Against == AgainstGo {
		d.Against = AgainstReference // Go only stood in for it
	}
	class := []string{d.Side + string(d.Against), where, string(d.Kind), d.signature, detail}
	return suite, string(suite) + "-" + shortHash(strings.Join(class, "\n"), 8)
}

// classifyBy is [Classify] with a function, which may be nil, for the detail.
func classifyBy(detail func(*Case, Difference) string, c *Case, d Divergence) (Suite, string) {
	if detail == nil {
		return Classify(c, d, "")
	}
	return Classify(c, d, detail(c, d.Difference))
}

// SortFindings puts the commonest first.
func SortFindings(findings []*Finding) {
	slices.SortFunc(findings, func(a, b *Finding) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.ID, b.ID)) })
}
