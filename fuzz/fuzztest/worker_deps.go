//go:build never

package fuzztest

// The worker is built inside the caller's module, so `go mod tidy` there must keep what it needs.
import _ "github.com/kafkaparity/kafkaparity/reference/goja/gojaworker"
