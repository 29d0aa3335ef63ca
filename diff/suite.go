package diff

import (
	"fmt"
	"slices"
	"strings"
)

// A Suite is a group of cases about one part of the implementation.
type Suite string

// The suites.
const (
	Consumer Suite = "consumer"
	JSON     Suite = "json"
	Avro     Suite = "avro"
	Protobuf Suite = "protobuf"

	Typed  Suite = "typed"
	Wire   Suite = "wire"
	Broker Suite = "broker"
)

// ConsumerSuites lists those whose reference is Powertools for TypeScript.
func ConsumerSuites() []Suite { return []Suite{Consumer, JSON, Avro, Protobuf} }

// Suites lists them all.
func Suites() []Suite { return append(ConsumerSuites(), Typed, Wire, Broker) }

// Apart reports whether s has [Engines] of its own.
func (s Suite) Apart() bool { return !slices.Contains(ConsumerSuites(), s) }

// OnlyConsumer returns those of suites that are not apart.
func OnlyConsumer(suites []Suite) []Suite {
	return slices.DeleteFunc(slices.Clone(suites), Suite.Apart)
}

// ParseSuites reads suite names, in any letter case. None means all.
func ParseSuites(names []string) ([]Suite, error) {
	var suites []Suite
	for _, name := range names {
		suite := Suite(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains(Suites(), suite) {
			return nil, fmt.Errorf("unknown suite %q%s: want any of %v", name, Suggestion(name, Suites()), Suites())
		}
		suites = append(suites, suite)
	}
	return slices.DeleteFunc(Suites(), func(s Suite) bool { return len(suites) > 0 && !slices.Contains(suites, s) }), nil
}
