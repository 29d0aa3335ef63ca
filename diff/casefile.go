package diff

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// CaseFormat is the version of a case file.
const CaseFormat = 1

// A CaseFile is one stored case: a finding's smallest, a kept input, or part of the corpus.
type CaseFile struct {
	Format int `json:"format"`
	// About says why the case was stored.
	About string `json:"about,omitzero"`
	Case  *Case  `json:"case"`
}

// ParseCaseFile reads a case file's text.
func ParseCaseFile(text []byte) (file CaseFile, err error) {
	switch err := Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), &file); {
	case file.Format > CaseFormat:
		return file, fmt.Errorf("format %d is not one that this release reads (%d)", file.Format, CaseFormat)
	case err != nil:
		return file, err
	case file.Format < 1 || file.Case == nil || !slices.Contains(Suites(), file.Case.Suite):
		return file, errors.New("a case file needs a format, and a case with a suite")
	}
	return file, nil
}
