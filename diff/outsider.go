package diff

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/quirk"
)

// An Outsider is a program that is the subject in Go's place. It needs a reference.
//
// It has no quirks to switch, so Go stands by as the ledger's interpreter: at each
// path the outsider must give what the reference does or, where the ledger has the
// reference down as wrong, what Go does.
type Outsider struct {
	Engine
	// Name is what a ledger entry's [Match] calls it.
	Name string
	Can  Capabilities
	// Exact is for another release of the reference: any difference from the
	// reference counts, for better or worse, and Go's own findings stay in the verdict.
	Exact bool
}

// The sides that an [Outsider] can be.
const (
	SideSubject   = "subject"
	SideCandidate = "candidate"
)

func (o *Outsider) side() string {
	if o.Exact {
		return SideCandidate
	}
	return SideSubject
}

// observe asks about those cases that it can run. exact is Go's observation with all quirks.
func (o *Outsider) observe(ctx context.Context, cases []*Case, exact []Observation) ([]Observation, error) {
	observations := make([]Observation, len(cases))
	var asked []*Case
	var places []int
	for i, c := range cases {
		narrowed, why := o.Can.narrow(c)
		// Such an input can take minutes and gigabytes, and no answer to it is wrong.
		if why == "" && !o.Exact && slices.ContainsFunc(exact[i].Steps, func(s Step) bool { return s.limit() != "" }) {
			why = "the input is past a limit"
		}
		if observations[i].Skipped = why; why == "" {
			asked, places = append(asked, narrowed), append(places, i)
		}
	}
	answers, err := observe(ctx, "subject", o.Engine, asked)
	if err != nil {
		return nil, err
	}
	for i, answer := range answers {
		for j := 0; j < len(answer.Steps) && !o.Exact; j++ {
			answer.Steps[j].Value = respell(answer.Steps[j].Value)
		}
		observations[places[i]] = answer
	}
	return observations, nil
}

// respell writes fractions and exponents as JavaScript does, so that a program can print 1.0 or 1e-07.
func respell(d Datum) Datum {
	tree, err := ParseTree(string(d))
	if err != nil {
		return d
	}
	var out []byte
	from := 0
	var walk func(Tree)
	walk = func(t Tree) {
		for _, child := range t.Children {
			walk(child)
		}
		if c := t.Text[0]; (c == '-' || '0' <= c && c <= '9') && strings.ContainsAny(t.Text, ".eE") {
			f, _ := strconv.ParseFloat(t.Text, 64) // out of range is an infinity
			out, from = AppendFloat(append(out, d[from:t.Start]...), f), t.Start+len(t.Text)
		}
	}
	walk(tree)
	return Datum(out) + d[from:]
}

// outside turns Go's verdict into the outsider's. It saw that in asked, which may pass over some records.
func (t *trial) outside(own Verdict, asked *Case, saw Observation) Verdict {
	o := t.Outsider
	if saw.Skipped != "" {
		return Verdict{Case: t.c, Skipped: saw.Skipped}
	}
	view := func(observation Observation) Observation { return o.Can.view(observation, asked) }
	subject, plain, reference := view(saw), view(t.runs[quirk.None].observation), view(t.reference)
	subject.Payloads = plain.Payloads
	v := Verdict{Case: t.c, Asked: asked, Subject: subject, Reference: reference, Judge: t.judge}
	if departures := o.Can.compare(subject, reference); len(departures) > 0 {
		t.weigh(&v, own, departures, plain)
	}
	if o.Exact {
		v.Unexplained = append(v.Unexplained, own.Unexplained...)
	}
	return v
}

// weigh sorts the outsider's departures from the reference. plain is Go's observation with no quirks.
func (t *trial) weigh(v *Verdict, own Verdict, departures []Difference, plain Observation) {
	o, subject, reference := t.Outsider, v.Subject, v.Reference
	fromGo, goFromReference := o.Can.compare(subject, plain), o.Can.compare(plain, reference)
	if o.Exact {
		// Go words its errors in its own way, and sides with whoever also fails.
		fromGo, goFromReference = slices.DeleteFunc(fromGo, Difference.beside), slices.DeleteFunc(goFromReference, Difference.beside)
	}
	departed, unlikeGo, goDeparts := placesOf(departures), placesOf(fromGo), placesOf(goFromReference)
	goKnown, goOpen := byStep(own.Explained), byStep(own.Unexplained)
	var found []Divergence
	for _, d := range departures {
		divergence := Divergence{Difference: d, Side: o.side(), Against: AgainstReference, Go: "neither"}
		switch {
		case o.Exact && d.beside():
			divergence.Go = ""
		case !unlikeGo.overlap(d):
			divergence.Go = o.side()
		case !goDeparts.overlap(d):
			divergence.Go = "reference"
		}
		switch {
		case o.Exact || divergence.Go == "reference" || len(goOpen.overlapping(d)) > 0:
			found = append(found, divergence)
		case divergence.Go == o.side() && !t.Searching:
			for _, known := range goKnown.overlapping(d) {
				if known.Quirks == quirk.None && known.beside() == d.beside() {
					divergence.Entries = append(divergence.Entries, known.Entries...)
				}
			}
			slices.Sort(divergence.Entries)
			if divergence.Entries = slices.Compact(divergence.Entries); len(divergence.Entries) > 0 {
				v.Explained = append(v.Explained, divergence)
			} else {
				found = append(found, divergence)
			}
		}
	}
	// Where the reference is known to be wrong, what matters is how the subject differs from the right value.
	for _, d := range fromGo {
		if !o.Exact && departed.overlap(d) && goDeparts.overlap(d) && len(goOpen.overlapping(d)) == 0 && stepAt(plain, max(d.step, 0)).limit() == "" {
			found = append(found, Divergence{Difference: d, Side: o.side(), Against: AgainstGo, Go: "neither"})
		}
	}
	slices.SortStableFunc(found, func(a, b Divergence) int { return a.step - b.step })
	for _, d := range found {
		if e := t.matching(o.Name, d); e != nil && !o.Exact {
			d.Entries = []string{e.ID}
			v.Explained = append(v.Explained, d)
			continue
		}
		if d.step != wholeCase {
			d.seen = &subject.Steps[d.step]
		}
		v.Unexplained = append(v.Unexplained, d)
	}
	judge := o.Can.view(t.judge, t.c)
	for against, other := range map[Against]Observation{AgainstReference: reference, AgainstGo: plain} {
		judging := trial{reference: other, judge: judge, runs: map[quirk.Set]*run{quirk.None: {observation: subject}}}
		judging.askJudgeOf(against, v.Explained)
		judging.askJudgeOf(against, v.Unexplained)
	}
}

// askJudgeOf asks about only those of list that are against one engine, which is the trial's reference.
func (t *trial) askJudgeOf(against Against, list []Divergence) {
	some := slices.DeleteFunc(slices.Clone(list), func(d Divergence) bool { return d.Against != against })
	t.askJudge(some)
	for i := range list {
		if list[i].Against != against {
			continue
		}
		if list[i], some = some[0], some[1:]; list[i].Judged == string(AgainstReference) {
			list[i].Judged = string(against)
		}
	}
}

func placesOf(found []Difference) *places {
	p := new(places)
	for _, d := range found {
		p.add(d)
	}
	return p
}

// stepIndex holds divergences by their step's name, since two engines' steps need not line up.
type stepIndex map[string][]Divergence

func byStep(list []Divergence) stepIndex {
	index := stepIndex{}
	for _, d := range list {
		index[d.at] = append(index[d.at], d)
	}
	return index
}

// overlapping returns those that lie at, above or below d.
func (index stepIndex) overlapping(d Difference) []Divergence {
	found := slices.Clone(index["case"])
	if d.step == wholeCase {
		return slices.Concat(found, index["setup"], index["event"])
	}
	for _, other := range index[d.at] {
		if d.step = other.step; other.covers(d) || d.covers(other.Difference) {
			found = append(found, other)
		}
	}
	return found
}
