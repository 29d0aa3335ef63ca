package kql

import (
	"strconv"
	"time"
)

// A Type is that of a column or a cell.
type Type uint8

// A cell has its column's type, or Null.
const (
	Null  Type = iota
	Int        // in [Cell.Int]
	Bool       // 0 or 1, in [Cell.Int]
	Time       // milliseconds since the Unix epoch, in [Cell.Int]
	Text       // in [Cell.Bytes]
	Bytes      // in [Cell.Bytes]
	JSON       // JSON text, in [Cell.Bytes]
)

// String returns the type's name in SQL.
func (t Type) String() string {
	return [...]string{"NULL", "BIGINT", "BOOLEAN", "TIMESTAMP", "TEXT", "BLOB", "JSON"}[t]
}

// A Column describes one cell of every row.
type Column struct {
	Name     string
	Type     Type
	Nullable bool
}

// A Cell is one value of a row. The zero Cell is null.
type Cell struct {
	Type  Type
	Int   int64
	Bytes []byte
}

func intCell[N int | int32 | int64](n N) Cell { return Cell{Type: Int, Int: int64(n)} }

// knownCell is for a number that Kafka gives as -1 when there is none.
func knownCell[N int32 | int64](n N) Cell {
	if n < 0 {
		return Cell{}
	}
	return intCell(n)
}

func boolCell(b bool) Cell {
	if b {
		return Cell{Type: Bool, Int: 1}
	}
	return Cell{Type: Bool}
}

func textCell(s string) Cell { return Cell{Type: Text, Bytes: []byte(s)} }

// Time returns the value of a cell of type [Time], in UTC.
func (c Cell) Time() time.Time { return time.UnixMilli(c.Int).UTC() }

// AppendJSON appends the cell as JSON that a terminal will not act on. A time is
// RFC 3339, in UTC. Bytes are a string if they are UTF-8, and otherwise {"base64":"…"}.
func (c Cell) AppendJSON(dst []byte) []byte {
	switch c.Type {
	case Int:
		return strconv.AppendInt(dst, c.Int, 10)
	case Bool:
		return strconv.AppendBool(dst, c.Int != 0)
	case Time:
		return append(c.AppendTime(append(dst, '"')), '"')
	case Text, Bytes:
		return appendBytes(dst, c.Bytes)
	case JSON:
		return append(dst, c.Bytes...)
	default:
		return append(dst, "null"...)
	}
}

// AppendTime appends a cell of type [Time] as RFC 3339, with three decimals.
func (c Cell) AppendTime(dst []byte) []byte {
	// The library is several times faster on its own layout than on one with decimals.
	t := c.Time()
	dst = t.AppendFormat(dst, time.RFC3339)
	millis := t.Nanosecond() / 1e6
	return append(dst[:len(dst)-1], '.', byte('0'+millis/100), byte('0'+millis/10%10), byte('0'+millis%10), 'Z')
}
