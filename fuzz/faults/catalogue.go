package faults

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

var (
	//go:embed faults.yaml
	catalogue []byte
	//go:embed harmless.yaml
	harmless []byte
)

// A Catalogue holds what cannot be derived.
type Catalogue struct {
	// Rare are faults on a rare branch. In New, $N stands for one of Among, drawn by the seed.
	Rare []struct {
		File, Old, New string
		Among          []string
	}
	// Harmless are mechanical faults that change no result.
	Harmless Excuses
	// Unobserved change what no oracle can have a say on. A test of the package must show each.
	Unobserved Excuses
}

// Excuses name faults that a campaign need not find, by their reasons.
type Excuses []struct {
	Why     string
	Changes []string
}

// ReadCatalogue reads the built-in catalogue.
func ReadCatalogue() (c Catalogue, err error) {
	err = yaml.UnmarshalStrict(slices.Concat(catalogue, harmless), &c)
	return c, err
}

// RareFaults plants the rare branches in the files that read returns.
func (c Catalogue) RareFaults(random *rand.Rand, read func(file string) (string, error)) (faults []Fault, err error) {
	for _, rare := range c.Rare {
		source, err := read(rare.File)
		if err != nil {
			return nil, err
		}
		start := strings.Index(source, rare.Old)
		if start < 0 {
			return nil, fmt.Errorf("%s no longer has %q", rare.File, rare.Old)
		}
		faults = append(faults, plant(rare.File, source, start, start+len(rare.Old), strings.ReplaceAll(rare.New, "$N", rare.Among[random.IntN(len(rare.Among))])))
	}
	return faults, nil
}

// Has reports whether the fault is among them.
func (excuses Excuses) Has(f Fault) bool {
	for _, excuse := range excuses {
		if slices.Contains(excuse.Changes, f.Name()) {
			return true
		}
	}
	return false
}
