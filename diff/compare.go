package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Compare returns every difference between the subject's observation and the
// reference's, one for each path.
func Compare(subject, reference Observation) []Difference {
	if subject.Death != "" || reference.Death != "" {
		ours, theirs := cmp.Or(subject.Death, "finished"), cmp.Or(reference.Death, "finished")
		return []Difference{{
			Path: "case", Kind: KindDeath, Subject: Text(ours), Other: Text(theirs),
			step: wholeCase, at: "case", signature: withoutNumbers(string(ours + "/" + theirs)),
		}}
	}
	c := comparison{ordered: true}
	for i := range max(len(subject.Steps), len(reference.Steps)) {
		ours, theirs := stepAt(subject, i), stepAt(reference, i)
		if ours.At != theirs.At {
			c.step, c.at = wholeCase, "case"
			c.add("", KindSteps, ours.At+" "+ours.outcome(), theirs.At+" "+theirs.outcome(), ours.template()+"/"+theirs.template())
			break
		}
		c.step, c.at = i, ours.At
		if sameOutcome := c.steps(ours, theirs); !sameOutcome && ours.At == "event" {
			break // one side never called the handler
		}
	}
	return numberRepeats(c.found, subject)
}

// withoutNumbers drops what varies in a panic's message.
func withoutNumbers(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, text)
}

func stepAt(o Observation, i int) Step {
	if i < len(o.Steps) {
		return o.Steps[i]
	}
	return Step{At: "(no more reads)"}
}

// CompareWithJudge returns where the subject departs from the steps on which
// the judge has an opinion. A judge knows values, not key order or messages.
func CompareWithJudge(subject, judge Observation) []Difference {
	if len(judge.Steps) == 0 {
		return nil
	}
	opinions := opinionsOf(judge)
	var c comparison
	for i, ours := range subject.Steps {
		if theirs, ok := opinions[ours.At]; ok {
			if c.step, c.at = i, ours.At; c.outcomes(ours, *theirs) && ours.Error == nil {
				c.data("", ours.Value, theirs.Value)
			}
		}
	}
	return numberRepeats(c.found, subject)
}

func opinionsOf(judge Observation) map[string]*Step {
	opinions := make(map[string]*Step, len(judge.Steps))
	for i, step := range judge.Steps {
		opinions[step.At] = &judge.Steps[i]
	}
	return opinions
}

// numberRepeats marks a second read of the same thing as records[0].value#2.
func numberRepeats(found []Difference, subject Observation) []Difference {
	seen, next := map[string]int{}, 0
	for i, d := range found {
		for ; next <= d.step; next++ {
			seen[subject.Steps[next].At]++
		}
		if seen[d.at] > 1 {
			found[i].Path = d.at + "#" + strconv.Itoa(seen[d.at]) + d.inner
		}
	}
	return found
}

type comparison struct {
	ordered bool
	step    int
	at      string
	found   []Difference
}

func (c *comparison) add(inner string, kind Kind, ours, theirs, signature string) {
	c.found = append(c.found, Difference{c.at + inner, kind, Text(ours), Text(theirs), c.step, c.at, inner, signature})
}

func (c *comparison) steps(ours, theirs Step) (sameOutcome bool) {
	sameOutcome = c.outcomes(ours, theirs)
	if sameOutcome && ours.Error == nil {
		c.data("", ours.Value, theirs.Value)
	} else if sameOutcome {
		c.errors(ours.Error, theirs.Error)
	}
	c.data("(logged)", cmp.Or(ours.Logged, "[]"), cmp.Or(theirs.Logged, "[]"))
	c.data("(calls)", cmp.Or(ours.Calls, "[]"), cmp.Or(theirs.Calls, "[]"))
	return sameOutcome
}

// outcomes reports whether both sides gave a value, or both an error.
func (c *comparison) outcomes(ours, theirs Step) bool {
	switch {
	case ours.Error == nil && theirs.Error != nil:
		c.add("", KindAccepts, ours.outcome(), theirs.outcome(), theirs.template())
	case ours.Error != nil && theirs.Error == nil:
		c.add("", KindRejects, ours.outcome(), theirs.outcome(), ours.template())
	default:
		return true
	}
	return false
}

func (c *comparison) errors(ours, theirs *Error) {
	if ours.Name != theirs.Name {
		c.add("(error)", KindErrorName, Step{Error: ours}.outcome(), Step{Error: theirs}.outcome(), ours.Name+"/"+theirs.Name)
		return
	}
	if kind := compareMessages(ours, theirs); kind != "" {
		c.add("(error)", kind, string(ours.Message), string(theirs.Message), theirs.Template())
	}
	c.data("(cause)", cmp.Or(ours.Cause, Undefined), cmp.Or(theirs.Cause, Undefined))
}

func (c *comparison) data(path string, ours, theirs Datum) {
	if ours == theirs {
		return
	}
	ourTree, ourErr := ParseTree(string(ours))
	theirTree, theirErr := ParseTree(string(theirs))
	if ourErr != nil || theirErr != nil {
		c.add(path, KindType, string(ours), string(theirs), "unreadable")
		return
	}
	c.trees(path, ourTree, theirTree)
}

func (c *comparison) trees(path string, ours, theirs Tree) {
	ourType, ourScalar := ours.typeOf()
	theirType, theirScalar := theirs.typeOf()
	switch {
	case ourType == "absent":
		c.add(path, KindMissing, "absent", theirs.Text, "")
	case theirType == "absent":
		c.add(path, KindExtra, ours.Text, "absent", "")
	case ourType != theirType:
		c.add(path, KindType, ours.Text, theirs.Text, ourType+"/"+theirType)
	case ourType == "array":
		if len(ours.Children) != len(theirs.Children) {
			c.add(path, KindLength, ours.Text, theirs.Text, "")
		}
		for i := range min(len(ours.Children), len(theirs.Children)) {
			if ours.Children[i].Text != theirs.Children[i].Text {
				c.trees(itemPath(path, i), ours.Children[i], theirs.Children[i])
			}
		}
	case ourType == "object":
		c.objects(path, ours.Children, theirs.Children)
	case ourScalar != theirScalar:
		c.add(path, KindValue, ours.Text, theirs.Text, ourType)
	}
}

func (c *comparison) objects(path string, ours, theirs []Tree) {
	unmatched := make(map[string]Tree, len(theirs))
	for _, member := range theirs {
		unmatched[member.Name] = member
	}
	var ourOrder, theirOrder []string // of the names that both have
	for _, member := range ours {
		other, shared := unmatched[member.Name]
		if shared {
			ourOrder = append(ourOrder, member.Name)
			delete(unmatched, member.Name)
		}
		if member.Text != other.Text {
			c.trees(memberPath(path, member.Name), member, other)
		}
	}
	for _, member := range theirs {
		if _, onlyTheirs := unmatched[member.Name]; onlyTheirs {
			c.trees(memberPath(path, member.Name), Tree{}, member)
		} else {
			theirOrder = append(theirOrder, member.Name)
		}
	}
	if c.ordered && !slices.Equal(ourOrder, theirOrder) {
		c.add(path, KindOrder, listKeys(ourOrder), listKeys(theirOrder), "")
	}
}

func listKeys(names []string) string { return "keys " + strings.Trim(fmt.Sprintf("%q", names), "[]") }
