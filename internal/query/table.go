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
	held   [][]string // nil once the widths are settled
	bytes  int        // held
	row    []string
}

const (
	widestColumn = 80
	heldRows     = 1000
	heldBytes    = 1 << 20
	gutter       = 2
)

func newTable(out *bufio.Writer, columns []kql.Column) rowWriter {
	t := &table{out: out, widths: make([]int, len(columns))}
	var names []string
	for _, column := range columns {
		names = append(names, column.Name)
	}
	t.hold(names)
	return t
}

func (t *table) write(row Row) error {
	t.row = t.row[:0]
	for _, cell := range row.Cells {
		t.row = append(t.row, show(cell))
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

func (t *table) hold(row []string) {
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

func (t *table) print(row []string) error {
	for i, text := range row {
		_, _ = t.out.WriteString(text) // the error sticks
		if i < len(row)-1 {
			_, _ = t.out.WriteString(padding[:gutter+max(0, t.widths[i]-width(text))])
		}
	}
	return t.out.WriteByte('\n')
}

// width is how many columns of a terminal text takes, or any number over widestColumn.
func width(text string) int {
	// Measuring graphemes is slow, and most cells are ASCII or far too long to matter.
	if runes := utf8.RuneCountInString(text); runes == len(text) || runes > 2*widestColumn {
		return runes
	}
	return uniseg.StringWidth(text)
}

// show gives text as it is where that is plain, and otherwise as a KafkaQL literal.
func show(cell kql.Cell) string {
	var buffer [32]byte
	switch text := cell.Bytes; cell.Type {
	case kql.Null:
		return "NULL"
	case kql.Time:
		return string(cell.AppendTime(buffer[:0]))
	case kql.Int, kql.Bool:
		return string(cell.AppendJSON(buffer[:0]))
	case kql.JSON:
		return string(text)
	default:
		if len(text) == 0 || text[0] == '"' || string(text) == "NULL" || len(bytes.TrimSpace(text)) < len(text) || !isText(text, "") {
			return strconv.Quote(string(text))
		}
		return string(text)
	}
}
