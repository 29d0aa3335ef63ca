package query

import (
	"bufio"
	"strconv"

	"github.com/kafkaparity/kafkaparity/impl/consumer"
	"github.com/kafkaparity/kafkaparity/impl/kql"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// Objects writes rows as JSON objects, keyed by column name.
type Objects struct{ names []string }

// NewObjects returns the writer for rows that have the columns.
func NewObjects(columns []kql.Column) Objects {
	var o Objects
	before := "{"
	for _, column := range columns {
		o.names, before = append(o.names, before+strconv.Quote(column.Name)+":"), ","
	}
	return o
}

// Append appends a row. Failures to decode go under "errors", as in `parity decode`.
func (o Objects) Append(dst []byte, row Row) []byte {
	for i, name := range o.names {
		dst = row.Cells[i].AppendJSON(append(dst, name...))
	}
	if row.KeyError != nil || row.ValueError != nil {
		failures := value.Record(value.Member{Name: "key", Value: describe(row.KeyError)}, value.Member{Name: "value", Value: describe(row.ValueError)})
		dst = kql.JSONCell(failures.AppendJSON(nil)).AppendJSON(append(dst, `,"errors":`...))
	}
	return append(dst, '}')
}

func describe(err error) value.Value {
	if err == nil {
		return value.Undefined()
	}
	return value.Record(
		value.Member{Name: "name", Value: value.String(consumer.ErrorName(err))},
		value.Member{Name: "message", Value: value.String(err.Error())})
}

type jsonLines struct {
	out     *bufio.Writer
	objects Objects
	line    []byte
}

func newJSONLines(out *bufio.Writer, columns []kql.Column) rowWriter {
	return &jsonLines{out: out, objects: NewObjects(columns)}
}

func (j *jsonLines) write(row Row) error {
	j.line = append(j.objects.Append(j.line[:0], row), '\n')
	_, err := j.out.Write(j.line)
	return err
}

func (*jsonLines) finish() error { return nil }
