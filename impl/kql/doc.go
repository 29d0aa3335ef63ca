// Package kql is KafkaQL, a query language in which a topic is a table and a
// message is a row.
//
//	CONSUME "orders" FROM TIME "2026-08-01T00:00:00Z" PARTITION (0,2) LIMIT 50
//	PRODUCE INTO "orders" KEY ? VALUE ?
//	DESCRIBE GROUP "order-processor"
//
// [Parse] reads a statement and [Run] streams its [Rows]. Package sqldriver
// offers the same through database/sql, and docs/kafkaql.md describes the language.
package kql
