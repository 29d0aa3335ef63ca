// Package consumer reads the Kafka events that AWS Lambda delivers, from MSK or
// a self-managed cluster. It is the Go counterpart of
// @aws-lambda-powertools/kafka, and links only the standard library.
//
// [NewHandler] gives a handler for aws-lambda-go's lambda.Start; [New] and
// [Consumer.Parse] do the same work without Lambda. Keys and values are text
// unless a [Codec] from impl/codec is set.
//
// Parsing an event validates its JSON and finds the records, in one pass. A
// key, a value or the headers are decoded when they are read, and again on each
// read, so one bad record fails only its own reads. Consumers, events and
// records are safe for concurrent use.
package consumer
