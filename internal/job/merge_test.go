package job_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/internal/report"
	"github.com/kafkaparity/kafkaparity/reference/pin/pintest"
)

func TestFourShardsMergeIntoOneRunsFindings(t *testing.T) {
	t.Parallel()
	reference := pintest.Patched(t, "@aws-lambda-powertools/kafka/lib/cjs/deserializer/primitive.js", "'base64'));", "'base64')) + '!';")
	search := func(shard, shards int) string {
		campaign := &fuzz.Campaign{Seed: 1, Cases: 16, Shard: shard, Shards: shards, Suites: []diff.Suite{diff.Consumer}}
		dir := t.TempDir()
		if err := report.Save(dir, job.Fuzz(t.Context(), comparison(t, reference), job.Search{Campaign: campaign})); err != nil {
			t.Fatal(err)
		}
		return dir
	}
	gist := func(dirs ...string) (lines []string) {
		r, err := report.Gather(dirs, "")
		if err != nil {
			t.Fatal(err)
		}
		if r.ExitCode() != diff.ExitFindings {
			t.Fatal(render(r))
		}
		for _, f := range r.Findings {
			lines = append(lines, fmt.Sprint(f.ID, " ", f.Count))
		}
		return append(lines, fmt.Sprint(r.Cases, r.Suites[0].Counts, r.Fuzz.Digest, r.Fuzz.Behaviours))
	}
	if wrong := cmp.Diff(gist(search(0, 1)), gist(search(0, 4), search(1, 4), search(2, 4), search(3, 4))); wrong != "" {
		t.Errorf("(-one run +four shards)\n%s", wrong)
	}
}
