package query

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/csv"
	"unicode"
	"unicode/utf8"

	"github.com/kafkaparity/kafkaparity/impl/kql"
)

const base64Mark = "base64:"

type csvWriter struct {
	out    *csv.Writer
	record []string
	text   []byte // a row's fields, end to end
	ends   []int
}

func newCSV(out *bufio.Writer, columns []kql.Column) rowWriter {
	w := &csvWriter{out: csv.NewWriter(out)}
	for _, column := range columns {
		w.record = append(w.record, column.Name)
	}
	_ = w.out.Write(w.record) // the error sticks, and finish reports it
	return w
}

func (w *csvWriter) write(row Row) error {
	w.text, w.ends = w.text[:0], w.ends[:0]
	for _, cell := range row.Cells {
		w.text = appendField(w.text, cell)
		w.ends = append(w.ends, len(w.text))
	}
	text, start := string(w.text), 0
	for i, end := range w.ends {
		w.record[i], start = text[start:end], end
	}
	return w.out.Write(w.record)
}

func (w *csvWriter) finish() error {
	w.out.Flush()
	return w.out.Error()
}

// appendField writes a cell so that it can be recovered, and so that neither a
// spreadsheet nor a terminal acts on it.
func appendField(dst []byte, cell kql.Cell) []byte {
	switch cell.Type {
	case kql.Null:
		return dst
	case kql.Int, kql.Bool:
		return cell.AppendJSON(dst)
	case kql.Time:
		return cell.AppendTime(dst)
	default:
	}
	if !isText(cell.Bytes, "\n\t") {
		return base64.StdEncoding.AppendEncode(append(dst, base64Mark...), cell.Bytes)
	}
	if needsApostrophe(cell.Bytes) {
		dst = append(dst, '\'')
	}
	return append(dst, cell.Bytes...)
}

// needsApostrophe is true of what could be a formula, and of what could be taken for one of our marks.
func needsApostrophe(text []byte) bool {
	first, _ := utf8.DecodeRune(text)
	switch first {
	case '=', '+', '-', '@', '＝', '＋', '－', '＠', '\'':
		return true
	}
	return unicode.IsSpace(first) || bytes.HasPrefix(text, []byte(base64Mark))
}
