// Package shop holds the benchmark's schemas, and the code generated from one.
package shop

//go:generate protoc --go_out=. --go_opt=paths=source_relative order.proto
