package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/kafkaparity/kafkaparity/diff"
)

func number(n int) string { return humanize.Comma(int64(n)) }

func count(n int, noun string) string { return number(n) + " " + english.PluralWord(n, noun, "") }

// lines puts each text on a line, with nothing in it that a reader would act on or hide.
func lines(texts []string) string {
	shown := make([]string, len(texts))
	for i, text := range texts {
		shown[i] = diff.Printable(text)
	}
	return strings.Join(shown, "\n")
}

func short(text string) string { return diff.Printable(diff.Excerpt(text, 0, 120)) }

func headline(f diff.Listed) string {
	return strings.TrimSpace(fmt.Sprintf("%s %s at %s, against %s", f.State, f.Kind, short(f.Path), f.OtherName()))
}

// summary is the run in a sentence.
func summary(r *diff.Report) string {
	text := count(len(r.Findings), "finding")
	if b := r.Baseline; b != nil {
		text += fmt.Sprintf(" (%s new, %s known, %s gone)", number(len(r.Findings)-len(b.Known)), number(len(b.Known)), number(len(b.Gone)))
	}
	if len(r.Stale) > 0 {
		text += " and " + count(len(r.Stale), "stale ledger entry")
	}
	skipped := 0
	for _, cases := range r.Skipped {
		skipped += cases
	}
	if text += fmt.Sprintf(" from %s in %s", count(r.Compared, "record"), count(r.Cases, "case")); skipped > 0 {
		text += fmt.Sprintf(", with %s more skipped", number(skipped))
	}
	return text + ", in " + duration(r.Seconds) + "."
}

func duration(seconds float64) string {
	switch {
	case seconds >= 2*3600:
		return humanize.FtoaWithDigits(seconds/3600, 1) + " h"
	case seconds >= 120:
		return humanize.FtoaWithDigits(seconds/60, 1) + " min"
	}
	return humanize.FtoaWithDigits(seconds, 1) + " s"
}

// A matrix has a row for each suite and a column for each engine that the subject was held to.
type matrix struct {
	Engines []string
	Rows    []row
}

type row struct {
	diff.SuiteTotals
	// Cells has no cases where the engine was not asked.
	Cells []diff.Counts
}

func matrixOf(r *diff.Report) (m matrix) {
	for _, s := range r.Suites {
		for _, e := range s.Engines {
			if name := r.EngineName(e.Engine); !slices.Contains(m.Engines, name) {
				m.Engines = append(m.Engines, name)
			}
		}
	}
	if i := slices.Index(m.Engines, string(diff.AgainstJudge)); i >= 0 {
		m.Engines = append(slices.Delete(m.Engines, i, i+1), string(diff.AgainstJudge))
	}
	for _, s := range r.Suites {
		cells := make([]diff.Counts, len(m.Engines))
		for _, e := range s.Engines {
			cells[slices.Index(m.Engines, r.EngineName(e.Engine))] = e.Counts
		}
		m.Rows = append(m.Rows, row{s, cells})
	}
	return m
}

// outlook says whether the campaign was still meeting new behaviours when it ended.
func outlook(f *diff.FuzzTotals) string {
	if f == nil || len(f.Growth) == 0 || f.Behaviours == 0 {
		return ""
	}
	late := f.Behaviours - f.Growth[(len(f.Growth)-1)*3/4].Behaviours
	text := fmt.Sprintf("Of the campaign's %s, %s came in its last quarter", count(f.Behaviours, "behaviour"), number(late))
	switch {
	case late == 0:
		return text + ": it had levelled off."
	case late*50 < f.Behaviours:
		return text + ": it had nearly levelled off."
	}
	return text + ": a longer run would meet more."
}
