// Package script holds the JavaScript that drives the reference and observes it.
package script

import _ "embed" // for the scripts

// Observe defines createObserver, and needs nothing that is particular to Node.
//
//go:embed observe.js
var Observe string

var (
	//go:embed escaped_names.js
	escapedNames string
	//go:embed worker.js
	worker string
)

// Worker is a Node program that answers one case a line.
func Worker() string { return Observe + escapedNames + worker }
