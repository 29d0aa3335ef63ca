// Package native holds the targets for `go test -fuzz`. Plain `go test` runs their
// seeds, and `make fuzz` fuzzes each in turn.
package native
