// Package consumer measures the consumer beside what a team would otherwise
// use. It has only tests and benchmarks; docs/consumer.md has the figures.
package consumer
