package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"al.essio.dev/pkg/shellescape"

	"github.com/kafkaparity/kafkaparity/diff"
	"github.com/kafkaparity/kafkaparity/fuzz"
)

// Gather merges the reports at paths, and sets the result against the baseline, if that is not "".
func Gather(paths []string, baseline string) (*diff.Report, error) {
	var reports []*diff.Report
	var empty []string
	for _, path := range paths {
		r, err := Load(path)
		// A shard that died leaves its folder with no report in it.
		if _, statErr := os.Stat(path); errors.Is(err, fs.ErrNotExist) && statErr == nil {
			empty = append(empty, path)
			continue
		}
		if err != nil {
			return nil, err
		}
		reports = append(reports, r)
	}
	if len(reports) == 0 {
		return nil, fmt.Errorf("there is no %s in %q", jsonFile, empty)
	}
	merged, err := diff.Merge(reports...)
	if err != nil {
		return nil, err
	}
	merged.RequireShards()
	for _, path := range empty {
		merged.MarkIncomplete("there is no %s in %s", jsonFile, path)
	}
	if baseline != "" {
		earlier, err := Load(baseline)
		if err != nil {
			return nil, fmt.Errorf("the baseline: %w", err)
		}
		merged.CompareWith(earlier)
	}
	return merged, nil
}

// Move saves a report in a folder that is not the one it ran in. It takes along the case files
// that its replay commands name, since the originals may be on the machines that ran the shards.
func Move(dir string, r *diff.Report) error {
	// The file's name is plain, or as the shell quotes it.
	caseFile := regexp.MustCompile(`--case ([^\s']+\.json|'(?:[^']|'"'"')*?\.json')(?: |$)`)
	findings := filepath.Join(dir, "findings")
	for _, f := range r.Listed() {
		at := caseFile.FindStringSubmatchIndex(f.Replay)
		if at == nil || f.Case == nil {
			continue
		}
		if err := fuzz.SaveFinding(findings, f.Finding); err != nil {
			return err
		}
		f.Replay = f.Replay[:at[2]] + shellescape.Quote(fuzz.FindingPath(findings, f.ID)) + f.Replay[at[3]:]
	}
	return Save(dir, r)
}
