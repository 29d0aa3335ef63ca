package job_test

import (
	"context"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
	"github.com/kafkaparity/kafkaparity/fuzz/shape"
	"github.com/kafkaparity/kafkaparity/internal/job"
	"github.com/kafkaparity/kafkaparity/reference/pin/pintest"
)

func campaign(seed uint64, cases int, suites ...diff.Suite) *fuzz.Campaign {
	return &fuzz.Campaign{Seed: seed, Cases: cases, Shards: 1, Suites: suites}
}

// oneLane meets its cases in one order, however many cores there are.
func oneLane(seed uint64, cases int, suite diff.Suite) *fuzz.Campaign {
	return &fuzz.Campaign{Seed: seed, Cases: cases * fuzz.Lanes, Shards: fuzz.Lanes, Suites: []diff.Suite{suite}}
}

// essence gives the schema and the payloads, in hex, of a case that reads one field.
func essence(c *diff.Case) string {
	read := c.ReadsOrAll()[0]
	words := strings.Fields(c.Field(read).Schema)
	for _, record := range shape.Records(c.Event) {
		payload, _ := shape.Payload(record.Get(string(read)))
		words = append(words, hex.EncodeToString(payload))
	}
	return strings.Join(words, " ")
}

const (
	avroReader      = "avro-js/lib/utils.js"
	avroBoolean     = "return !!this.buf[this.pos++];"
	avroOnlyOneTrue = "return this.buf[this.pos++] === 1;"
)

func TestFindingsShrinkToTheSmallestCase(t *testing.T) {
	t.Parallel()
	for _, row := range []struct {
		reason, file, old, replacement string
		suite                          diff.Suite
		cases                          int
		want                           string
	}{
		{"one character is dropped from text", packageDir + "deserializer/primitive.js", "'base64'));", `'base64')).replace('\u2028', '');`, diff.Consumer, 200, "e280a8"},
		{"minus zero loses its sign", packageDir + "deserializer/json.js", "JSON.parse(plainText)", "((v) => v === 0 ? 0 : v)(JSON.parse(plainText))", diff.JSON, 16, "2d30"},
		{"only 1 is true in Avro", avroReader, avroBoolean, avroOnlyOneTrue, diff.Avro, 32, `"boolean" 02`},
		{"only 1 is true in Protobuf", "protobufjs/src/reader.js", "return this.uint32() !== 0;", "return this.uint32() === 1;", diff.Protobuf, 24, `message M { optional bool a = 1; } 0802`},
	} {
		t.Run(row.reason, func(t *testing.T) {
			t.Parallel()
			c := oneLane(1, row.cases, row.suite)
			report := job.Fuzz(t.Context(), comparison(t, pintest.Patched(t, row.file, row.old, row.replacement)), job.Search{Campaign: c})
			if report.ExitCode() != diff.ExitFindings {
				t.Fatal(render(report))
			}
			smallest := slices.MinFunc(report.Findings, func(a, b *diff.Finding) int { return a.Case.Size() - b.Case.Size() })
			if got := essence(smallest.Case); got != row.want {
				t.Errorf("the smallest case is %s, want %s\n%s", got, row.want, render(report))
			}
		})
	}
}

func TestTwoFaultsAreTwoFindingsWithLastingIDs(t *testing.T) {
	t.Parallel()
	reference := pintest.Patched(t, avroReader, avroBoolean, avroOnlyOneTrue)
	pintest.Patch(t, reference, avroReader, "return this.buf.readFloatLE(pos);", "return this.buf.readFloatLE(pos) + 0;")
	var ids [2][]string
	for i := range ids {
		report := job.Fuzz(t.Context(), comparison(t, reference), job.Search{Campaign: oneLane(uint64(i+1), 60, diff.Avro)})
		var cases []string
		for _, f := range report.Findings {
			ids[i], cases = append(ids[i], f.ID), append(cases, essence(f.Case))
		}
		slices.Sort(ids[i])
		if slices.Sort(cases); !slices.Equal(cases, []string{`"boolean" 02`, `"float" 00000080`}) {
			t.Fatal(render(report))
		}
	}
	if !slices.Equal(ids[0], ids[1]) {
		t.Errorf("the ids are %v on one seed and %v on another", ids[0], ids[1])
	}
}

func TestADifferenceThatDoesNotRepeatKeepsItsCase(t *testing.T) {
	t.Parallel()
	const tiring = "'base64')) + ((globalThis.reads = (globalThis.reads | 0) + 1) === 3000 ? 'tired' : '');"
	c := comparison(t, pintest.Patched(t, packageDir+"deserializer/primitive.js", "'base64'));", tiring))
	report := job.Fuzz(t.Context(), c, job.Search{Campaign: oneLane(1, 100, diff.Consumer)})
	kept, _ := filepath.Glob(filepath.Join(c.FindingsDir, "unrepeated", "*.json"))
	if report.ExitCode() != diff.ExitIncomplete || len(kept) == 0 || !strings.Contains(render(report), kept[0]) {
		t.Errorf("kept %v of:\n%s", kept, render(report))
	}
}

func TestShardsMakeUpTheSameCases(t *testing.T) {
	t.Parallel()
	digest := func(seed uint64, shard, shards int) uint64 {
		c := campaign(seed, 5*fuzz.Lanes, diff.Consumer) // past each lane's first batch, after which it mutates what it kept
		c.Shard, c.Shards = shard, shards
		report := job.Fuzz(t.Context(), comparison(t, ""), job.Search{Campaign: c})
		sum, err := strconv.ParseUint(report.Fuzz.Digest, 16, 64)
		if err != nil || report.ExitCode() != diff.ExitClean {
			t.Fatal(err, render(report))
		}
		return sum
	}
	whole := digest(1, 0, 1)
	if parts := digest(1, 0, 3) + digest(1, 1, 3) + digest(1, 2, 3); parts != whole {
		t.Errorf("three shards' cases sum to %x, and one run's to %x", parts, whole)
	}
	if digest(2, 0, 1) == whole {
		t.Error("another seed gave the same cases")
	}
}

func TestKeptInputsCarryOver(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first := job.Fuzz(t.Context(), comparison(t, ""), job.Search{Campaign: campaign(1, 16, diff.Consumer), KeptDir: dir})
	second := job.Fuzz(t.Context(), comparison(t, ""), job.Search{Campaign: campaign(2, 16, diff.Consumer), KeptDir: dir})
	stored, err := fuzz.LoadInputs(dir)
	if err != nil || first.Fuzz.Kept == 0 || second.Fuzz.Loaded != first.Fuzz.Kept || len(stored) <= first.Fuzz.Kept {
		t.Errorf("%d inputs are stored (%v) after:\n%s%s", len(stored), err, render(first), render(second))
	}
}

func TestAFindingIsStoredBeforeItIsAnnounced(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	c := comparison(t, pintest.Patched(t, avroReader, avroBoolean, avroOnlyOneTrue))
	report := job.Fuzz(ctx, c, job.Search{Campaign: oneLane(1, 2000, diff.Avro), Found: func(f *diff.Finding) {
		// This is all that a kill would leave.
		if _, err := os.Stat(filepath.Join(c.FindingsDir, f.ID+".json")); err != nil {
			t.Error(err)
		}
		interrupt()
	}})
	if report.Complete || len(report.Findings) == 0 {
		t.Fatal(render(report))
	}
	selected, err := job.SelectFile(filepath.Join(c.FindingsDir, report.Findings[0].ID+".json"))
	if err != nil {
		t.Fatal(err)
	}
	if replayed := job.Run(t.Context(), c, selected); replayed.ExitCode() != diff.ExitFindings {
		t.Error(render(replayed))
	}
}
