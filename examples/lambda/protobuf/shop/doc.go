// Package shop holds the code generated from order.proto.
package shop

//go:generate protoc --go_out=. --go_opt=paths=source_relative order.proto
