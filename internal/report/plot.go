package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/kafkaparity/kafkaparity/diff"
)

// The plot's frame, in the units of the viewBox in page.html.
const plotLeft, plotRight, plotTop, plotBottom = 52, 504, 12, 184

// A plot is the behaviours met over time, with a mark where each finding was first met.
type plot struct {
	Line               string
	Across, Up, Founds []tick
}

type tick struct {
	At    float64
	Label string
}

func plotOf(r *diff.Report) *plot {
	f := r.Fuzz
	if f == nil || len(f.Growth) == 0 || f.Behaviours <= 0 || f.Seconds <= 0 {
		return nil
	}
	unit, name := 1.0, " s"
	if f.Seconds > 300 {
		unit, name = 60, " min"
	}
	across, up := step(f.Seconds/unit), max(step(float64(f.Behaviours)), 1)
	top := up * math.Ceil(float64(f.Behaviours)/up)
	x := func(seconds float64) float64 {
		return math.Round(plotLeft + (plotRight-plotLeft)*min(seconds/f.Seconds, 1))
	}
	y := func(behaviours float64) float64 {
		return math.Round(10*(plotBottom-(plotBottom-plotTop)*behaviours/top)) / 10
	}
	var p plot
	var line strings.Builder
	for _, point := range f.Growth {
		fmt.Fprintf(&line, "%g,%g ", x(point.Seconds), y(float64(point.Behaviours)))
	}
	p.Line = line.String()
	for at := 0.0; at*unit <= f.Seconds; at += across {
		p.Across = append(p.Across, tick{x(at * unit), fmt.Sprintf("%.4g%s", at, name)})
	}
	for at := 0.0; at <= top; at += up {
		p.Up = append(p.Up, tick{y(at), number(int(at))})
	}
	for _, found := range r.Findings {
		if found.FoundAfter > 0 {
			p.Founds = append(p.Founds, tick{x(found.FoundAfter), found.ID + " after " + duration(found.FoundAfter)})
		}
	}
	return &p
}

// step returns a round distance between ticks that cuts span in five or fewer.
func step(span float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(span/5)))
	for _, factor := range []float64{1, 2, 5} {
		if span <= 5*factor*power {
			return factor * power
		}
	}
	return 10 * power
}
