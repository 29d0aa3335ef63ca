// Package query runs KafkaQL statements for the commands, and prints their rows.
package query

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/kql"
)

// Grammar sums the language up, for help texts.
const Grammar = `  CONSUME topic [FROM start] [PARTITION (0,2)] [LIMIT 100 | LIMIT ALL] [SKIP 0]
      start: NEWEST (the default) | OLDEST | OFFSET 1000 | TIME "2026-08-01T00:00:00Z"
           | ANCHOR (0:120,1:98) | TAIL (0:120,1:98)
  PRODUCE INTO topic [KEY "k"] VALUE "v" [HEADER "name" "value"]... [PARTITION 1]
  SHOW TOPICS | SHOW BROKERS | SHOW GROUPS | SHOW CLUSTER
  DESCRIBE TOPIC topic | DESCRIBE GROUP group`

// A Format starts to write rows that have the columns.
type Format func(*bufio.Writer, []kql.Column) rowWriter

type rowWriter interface {
	// write keeps nothing of the row.
	write(Row) error
	// finish writes what was held back.
	finish() error
}

// ParseFormat returns the format with a name.
func ParseFormat(name string) (Format, error) {
	switch strings.ToLower(name) {
	case "table":
		return newTable, nil
	case "json":
		return newJSONLines, nil
	case "csv":
		return newCSV, nil
	}
	return nil, fmt.Errorf("the format is table, json or csv, not %q", name)
}

// A Printer prints statements' rows as they arrive.
type Printer struct {
	Out     io.Writer
	Format  Format
	Decoder Decoder
}

// A Result is what there is to say besides the rows.
type Result struct {
	Rows, Undecoded int64
	FirstFailure    error // of decoding
	Notes           []string
	// Next is the statement that goes on after the rows printed, or "".
	Next string
}

// Run runs a statement. If reading fails part of the way, the rows so far are
// printed, and the result says how to go on.
func (p Printer) Run(ctx context.Context, c *client.Client, statement kql.Statement) (Result, error) {
	rows, err := kql.Run(ctx, c, statement)
	if err != nil {
		return Result{}, err
	}
	defer rows.Close()
	out := bufio.NewWriterSize(p.Out, 1<<16)
	writer, decode := p.Format(out, rows.Columns()), p.Decoder.For(statement)
	result := Result{Notes: rows.Notes()}
	for ; err == nil && rows.Next(); result.Rows++ {
		row := decode(ctx, rows.Row())
		if failure := cmp.Or(row.KeyError, row.ValueError); failure != nil {
			result.Undecoded, result.FirstFailure = result.Undecoded+1, cmp.Or(result.FirstFailure, failure)
		}
		err = writer.write(row)
	}
	if err := cmp.Or(err, writer.finish(), out.Flush()); err != nil {
		return Result{}, fmt.Errorf("writing the rows: %w", err)
	}
	if next := rows.NextPage(); next != nil {
		result.Next = next.String()
	}
	return result, rows.Err()
}
