// Package fuzz searches for divergences: it generates cases, keeps and mutates
// those that show new behaviour, and confirms, groups and shrinks what it finds.
//
// Package fuzztest puts the same search behind `go test -fuzz`.
package fuzz
