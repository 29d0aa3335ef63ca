// Package script holds the JavaScript that drives the reference and observes it.
package script

import _ "embed" // for the scripts

// Observe defines createObserver, and needs nothing that is particular to Node.
//
//go:embed observe.js
var Observe string

// Worker follows [Observe] in a Node process, and answers one case a line.
//
//go:embed worker.js
var Worker string
