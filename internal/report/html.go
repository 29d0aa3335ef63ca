package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/kafkaparity/kafkaparity/diff"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"number": number, "count": count, "duration": duration, "short": short, "lower": strings.ToLower, "line": diff.Printable,
		"text": func(t diff.Text) string { return lines(strings.Split(string(t), "\n")) },
	}).Parse(pageHTML))
})

// A page is what page.html shows.
type page struct {
	*diff.Report
	Summary, Outlook string
	Matrix           matrix
	Plot             *plot
	Cards            []card
	Filters          []filter
	Policy           string
	Style            template.CSS
	Script           template.JS
}

// A card is a finding on the page.
type card struct {
	diff.Listed
	Engine, Ours, Theirs string
	Columns              []column
}

// A column is a side whose marked part, if it is long, is cut around what the other side does not share.
type column struct {
	diff.Side
	Head, Own, Tail diff.Text
}

// A filter chooses findings by one of their attributes.
type filter struct {
	Name    string
	Choices []choice
}

type choice struct {
	Value string
	Count int
}

func writeHTML(w io.Writer, r *diff.Report) error {
	p := page{
		Report: r, Summary: summary(r), Outlook: outlook(r.Fuzz), Matrix: matrixOf(r), Plot: plotOf(r),
		Style: template.CSS(pageCSS), Script: template.JS(pageJS),
		// Should a payload ever get past the escaping, it can neither run nor load anything.
		Policy: fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; style-src %s; script-src %s", digest(pageCSS), digest(pageJS)),
	}
	for _, f := range r.Listed() {
		p.Cards = append(p.Cards, cardOf(r, f))
	}
	p.Filters = []filter{
		filterOf("state", p.Cards, func(c card) string { return string(c.State) }),
		filterOf("suite", p.Cards, func(c card) string { return string(c.Suite) }),
		filterOf("engine", p.Cards, func(c card) string { return c.Engine }),
		filterOf("kind", p.Cards, func(c card) string { return string(c.Kind) }),
		filterOf("right", p.Cards, func(c card) string { return c.Right() }),
	}
	return pageTemplate().Execute(w, p)
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func cardOf(r *diff.Report, f diff.Listed) card {
	c := card{Listed: f, Engine: r.EngineName(f.OtherName())}
	c.Ours, c.Theirs = f.Excerpts(26)
	for i, side := range f.Sides {
		other := f.Sides[0]
		if i == 0 {
			other = f.Sides[max(slices.IndexFunc(f.Sides, func(s diff.Side) bool { return s.Engine == f.OtherName() }), 0)]
		}
		c.Columns = append(c.Columns, columnOf(side, other))
	}
	return c
}

func columnOf(side, other diff.Side) column {
	const glance = 24
	own, theirs := string(side.Marked), string(other.Marked)
	head, tail := 0, 0
	for head < min(len(own), len(theirs)) && own[head] == theirs[head] {
		head++
	}
	for head+tail < min(len(own), len(theirs)) && own[len(own)-1-tail] == theirs[len(theirs)-1-tail] {
		tail++
	}
	if own == theirs || head+tail < glance {
		return column{Side: side, Head: side.Marked}
	}
	for head > 0 && head < len(own) && !utf8.RuneStart(own[head]) {
		head--
	}
	for tail > 0 && !utf8.RuneStart(own[len(own)-tail]) {
		tail--
	}
	return column{side, side.Marked[:head], side.Marked[head : len(own)-tail], side.Marked[len(own)-tail:]}
}

func filterOf(name string, cards []card, valueOf func(card) string) filter {
	counts := map[string]int{}
	for _, c := range cards {
		if value := valueOf(c); value != "" {
			counts[value]++
		}
	}
	f := filter{Name: name}
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		f.Choices = append(f.Choices, choice{value, counts[value]})
	}
	return f
}
