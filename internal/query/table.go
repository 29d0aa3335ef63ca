package query

import (
	"bufio"
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/kafkaparity/kafkaparity/impl/kql"
)

// A table takes its columns' widths from its first rows, so that the rest can
// stream. No cell is cut: a wide one pushes its own row out of line, and no other.
// (text/tabwriter would pad every row to the size of the largest message.)
type table struct {
	out    *bufio.Writer
	widths []int
	held   [][][]byte // nil once the widths are settled
	bytes  int        // held
	row    [][]byte
}

const (
	widestColumn = 80
	heldRows     = 1000
	heldBytes    = 1 << 20
	gutter       = 2
)

func newTable(out *bufio.Writer, columns []kql.Column) rowWriter {
	t := &table{out: out, widths: make([]int, len(columns))}
	var names [][]byte
	for _, column := range columns {
		names = append(names, []byte(column.Name))
	}
	t.hold(names)
	return t
}

func (t *table) write(row Row) error {
	if t.row == nil {
		t.row = make([][]byte, len(row.Cells))
	}
	for i, cell := range row.Cells {
		t.row[i] = appendShown(t.row[i][:0], cell)
	}
	if t.held == nil {
		return t.print(t.row)
	}
	t.hold(t.row)
	if t.row = nil; len(t.held) > heldRows || t.bytes > heldBytes {
		return t.finish()
	}
	return nil
}

func (t *table) hold(row [][]byte) {
	for i, text := range row {
		if width := width(text); width <= widestColumn {
			t.widths[i] = max(t.widths[i], width)
		}
		t.bytes += len(text)
	}
	t.held = append(t.held, row)
}

func (t *table) finish() (err error) {
	for _, row := range t.held {
		err = t.print(row)
	}
	t.held = nil
	return err
}

var padding = strings.Repeat(" ", widestColumn+gutter)

func (t *table) print(row [][]byte) error {
	line := t.out.AvailableBuffer()
	for i, text := range row {
		if line = append(line, text...); i < len(row)-1 {
			line = append(line, padding[:gutter+max(0, t.widths[i]-width(text))]...)
		}
	}
	_, err := t.out.Write(append(line, '\n'))
	return err
}

// width is how many columns of a terminal text takes, or any number over widestColumn.
func width(text []byte) int {
	// Measuring graphemes is slow, and most cells are ASCII or far too long to matter.
	ascii := 0
	for rest := text; len(rest) > 0; {
		run := printableRun(rest)
		if ascii += run; ascii == len(text) || ascii > 2*widestColumn {
			return ascii
		}
		rest = rest[min(run+1, len(rest)):]
	}
	if runes := utf8.RuneCount(text); runes > 2*widestColumn {
		return runes
	}
	return uniseg.StringWidth(string(text))
}

// appendShown appends text as it is where that is plain, and otherwise as a KafkaQL literal.
func appendShown(dst []byte, cell kql.Cell) []byte {
	switch text := cell.Bytes; cell.Type {
	case kql.Null:
		return append(dst, "NULL"...)
	case kql.Time:
		return cell.AppendTime(dst)
	case kql.Int, kql.Bool, kql.JSON:
		return cell.AppendJSON(dst)
	default:
		if len(text) == 0 || text[0] == '"' || string(text) == "NULL" || len(bytes.TrimSpace(text)) < len(text) || !isText(text, "") {
			return strconv.AppendQuote(dst, string(text))
		}
		return append(dst, text...)
	}
}
