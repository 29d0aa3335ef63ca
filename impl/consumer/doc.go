// Package consumer reads the Kafka events that AWS Lambda delivers, from MSK or
// a self-managed cluster. It is the Go counterpart of
// @aws-lambda-powertools/kafka, and links only the standard library.
//
// # Your own types
//
// [Each] gives a handler for aws-lambda-go's lambda.Start that calls your function
// with each record, as a [Message] whose key and value have your types:
//
//	lambda.Start(consumer.Each(consumer.Text, json.Into[Order](), handle))
//
// [Messages] gives the same as an iterator, for work on a whole batch.
//
// # Values as TypeScript sees them
//
// [NewHandler] gives a handler that is called with the whole [Event]; [New] and
// [Consumer.Parse] do the same work without Lambda. Keys and values are text
// unless a [Codec] from impl/codec is set.
//
// Parsing an event validates its JSON and finds the records, in one pass. A
// key, a value or the headers are decoded when they are read, and again on each
// read, so one bad record fails only its own reads. Consumers, events and
// records are safe for concurrent use.
package consumer
