package diff

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Part is one of the runs that a merged report is made of.
type Part struct {
	Command  string   `json:"command"`
	Oracle   Identity `json:"oracle"`
	Complete bool     `json:"complete"`
	Cases    int      `json:"cases"`
	Findings int      `json:"findings"`
	Seconds  float64  `json:"seconds"`
	// Seed, Shard and Digest are a campaign's.
	Seed   uint64 `json:"seed,omitzero"`
	Shard  string `json:"shard,omitzero"`
	Digest string `json:"digest,omitzero"`
}

func (r *Report) parts() []Part {
	if len(r.Parts) > 0 {
		return r.Parts
	}
	part := Part{Command: r.Command, Oracle: r.Oracle, Complete: r.Complete, Cases: r.Cases, Findings: len(r.Findings), Seconds: r.Seconds}
	// The short campaign that ends a run of the corpus is no shard of anything.
	if r.Fuzz != nil && r.Command != "run" {
		part.Seed, part.Shard, part.Digest = r.Fuzz.Seed, r.Fuzz.Shard, r.Fuzz.Digest
	}
	return []Part{part}
}

// Merge makes one report of runs that went side by side. A finding counts once,
// with the smallest of its cases. The reports are left as they are.
func Merge(reports ...*Report) (*Report, error) {
	if len(reports) == 0 {
		return nil, errors.New("there is no report to merge")
	}
	first := *reports[0]
	if len(reports) == 1 {
		return &first, nil
	}
	merged := &Report{
		Format: ReportFormat, Command: first.Command, Subject: first.Subject, Oracle: first.Oracle, Quirks: first.Quirks, Skipped: map[string]int{},
	}
	var campaigns []*FuzzTotals
	for _, r := range reports {
		if r.SubjectName() != merged.SubjectName() {
			return nil, fmt.Errorf("one report is about %s and another about %s", r.SubjectName(), merged.SubjectName())
		}
		for _, part := range r.parts() {
			if part.Digest != "" && part.Cases > 0 && slices.ContainsFunc(merged.Parts, part.repeats) {
				return nil, fmt.Errorf("shard %s of seed %d is given twice", part.Shard, part.Seed)
			}
			merged.Parts = append(merged.Parts, part)
		}
		if len(merged.Oracle.Packages) == 0 && r.Oracle.Name != "none" {
			merged.Oracle = r.Oracle
		} else if len(r.Oracle.Packages) > 0 && r.Oracle.Name == merged.Oracle.Name && !maps.Equal(r.Oracle.Packages, merged.Oracle.Packages) {
			merged.Notes = append(merged.Notes, "some parts ran against another reference: "+r.Oracle.String())
		}
		merged.Cases, merged.Seconds = merged.Cases+r.Cases, max(merged.Seconds, r.Seconds)
		for reason, cases := range r.Skipped {
			merged.Skipped[reason] += cases
		}
		if r.Command != merged.Command {
			merged.Command = "report"
		}
		merged.Withheld = merged.Withheld || r.Withheld
		merged.Incomplete, merged.Notes, merged.Stale = union(merged.Incomplete, r.Incomplete), union(merged.Notes, r.Notes), union(merged.Stale, r.Stale)
		merged.Suites = mergeBy(merged.Suites, r.namedSuites(), func(s SuiteTotals) Suite { return s.Suite }, SuiteTotals.plus)
		merged.Explained = mergeBy(merged.Explained, r.Explained, func(e *Explained) string { return e.ID }, (*Explained).plus)
		merged.Findings = mergeBy(merged.Findings, r.Findings, func(f *Finding) string { return f.ID }, (*Finding).plus)
		if r.Fuzz != nil {
			campaigns = append(campaigns, r.Fuzz)
		}
	}
	merged.Complete = !slices.ContainsFunc(reports, func(r *Report) bool { return !r.Complete })
	merged.Compared, merged.Sample = comparedOnce(reports)
	if len(campaigns) > 0 {
		merged.Fuzz = mergeCampaigns(campaigns)
		merged.Fuzz.Compared = min(merged.Fuzz.Compared, merged.Compared)
	}
	merged.sort()
	return merged, nil
}

// namedSuites returns the totals with no engine called "reference", which is another in another report.
func (r *Report) namedSuites() []SuiteTotals {
	suites := slices.Clone(r.Suites)
	for i := range suites {
		suites[i].Engines = slices.Clone(suites[i].Engines)
		for j, e := range suites[i].Engines {
			suites[i].Engines[j].Engine = r.EngineName(e.Engine)
		}
	}
	return suites
}

func (p Part) repeats(other Part) bool {
	return p.Seed == other.Seed && p.Shard == other.Shard && p.Digest == other.Digest && p.Oracle.String() == other.Oracle.String()
}

func union(a, b []string) []string {
	return mergeBy(a, b, func(s string) string { return s }, func(s, _ string) string { return s })
}

// mergeBy returns the items of a and then b, with those that share a key added together.
func mergeBy[T any, K comparable](a, b []T, key func(T) K, plus func(T, T) T) (all []T) {
	places := map[K]int{}
	for _, item := range slices.Concat(a, b) {
		if i, ok := places[key(item)]; ok {
			all[i] = plus(all[i], item)
		} else {
			places[key(item)], all = len(all), append(all, item)
		}
	}
	return all
}

func (c Counts) plus(other Counts) Counts {
	return Counts{c.Cases + other.Cases, c.Equal + other.Equal, c.Explained + other.Explained, c.Unexplained + other.Unexplained}
}

func (s SuiteTotals) plus(other SuiteTotals) SuiteTotals {
	s.Counts = s.Counts.plus(other.Counts)
	s.Engines = mergeBy(s.Engines, other.Engines, func(e EngineTotals) string { return e.Engine }, func(a, b EngineTotals) EngineTotals {
		return EngineTotals{a.Engine, a.plus(b.Counts)}
	})
	return s
}

func (e *Explained) plus(other *Explained) *Explained {
	sum := *e
	sum.Cases, sum.Count = e.Cases+other.Cases, e.Count+other.Count
	sum.Places = slices.Concat(e.Places, other.Places)[:max(len(e.Places), len(other.Places))]
	return &sum
}

func (f *Finding) plus(other *Finding) *Finding {
	sum := *f
	if f.Case == nil || other.Case != nil && cmp.Or(cmp.Compare(other.Case.Size(), f.Case.Size()), cmp.Compare(other.Case.Digest(), f.Case.Digest())) < 0 {
		sum = *other
	}
	sum.Count, sum.FoundAfter = f.Count+other.Count, min(cmp.Or(f.FoundAfter, other.FoundAfter), cmp.Or(other.FoundAfter, f.FoundAfter))
	return &sum
}

func mergeCampaigns(campaigns []*FuzzTotals) *FuzzTotals {
	longest := slices.MaxFunc(campaigns, func(a, b *FuzzTotals) int { return cmp.Compare(a.Seconds, b.Seconds) })
	sum := &FuzzTotals{Seed: longest.Seed, Seconds: longest.Seconds}
	firstMet := map[uint64]time.Duration{}
	var digest uint64
	var shards []string
	for _, f := range campaigns {
		own, _ := strconv.ParseUint(f.Digest, 16, 64)
		sum.Cases, sum.Compared, digest = sum.Cases+f.Cases, sum.Compared+f.Compared, digest+own
		sum.Loaded = max(sum.Loaded, f.Loaded)
		if f.addFirstMet(firstMet); f.Seed == sum.Seed {
			shards = union(shards, strings.Split(f.Shard, ", "))
		}
	}
	slices.SortFunc(shards, func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) })
	sum.Shard, sum.Digest = strings.Join(shards, ", "), fmt.Sprintf("%016x", digest)
	sum.SetGrowth(firstMet)
	sum.Kept = sum.Behaviours
	return sum
}

const missingShard = "a shard is missing: "

// RequireShards makes the report incomplete unless it holds every shard of each of its campaigns.
func (r *Report) RequireShards() {
	if len(r.Incomplete) > 0 {
		// Merging may have brought what an earlier report lacked.
		r.Incomplete = slices.DeleteFunc(slices.Clone(r.Incomplete), func(reason string) bool { return strings.HasPrefix(reason, missingShard) })
		r.Complete = len(r.Incomplete) == 0
	}
	// Shards that drew their own seeds are still parts of one night's work.
	counts, present := map[int]bool{}, map[[2]int]bool{}
	for _, part := range r.parts() {
		var index, count int
		if _, err := fmt.Sscanf(part.Shard, "%d/%d", &index, &count); err == nil {
			counts[count], present[[2]int{index, count}] = true, true
		}
	}
	for _, count := range slices.Sorted(maps.Keys(counts)) {
		for index := 1; index <= min(count, mostShards); index++ {
			if !present[[2]int{index, count}] {
				r.MarkIncomplete("%s%d/%d", missingShard, index, count)
			}
		}
	}
}

// mostShards keeps a damaged report from asking for millions.
const mostShards = 64
