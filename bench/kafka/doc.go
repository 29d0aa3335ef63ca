// Package kafka times the wire codec and the client beside franz-go.
package kafka
