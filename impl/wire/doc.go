// Package wire reads and writes Kafka's protocol: requests and responses,
// record batches and their compression. It opens no sockets.
//
// Messages, their nested types and their fields have the names that Kafka's
// message definitions give them. Each has one layout method, which serves every
// version and both directions. A field that a version lacks is not written, and
// reads as Kafka's default. A nullable string is a *string; a nullable array or
// byte string is null when nil.
//
// No length from the wire sizes an allocation unless the bytes at hand could
// fill it.
package wire
