package avro

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	twmb "github.com/twmb/avro"
)

// checkUnits refuses a writer that counts time in another unit than the reader.
// Resolution ignores logical types, and would take milliseconds for microseconds.
func checkUnits(writer, reader *twmb.Schema) error {
	written, read := units{}, units{}
	written.collect(writer.Root(), []string{"the value"})
	read.collect(reader.Root(), []string{"the value"})
	for _, place := range slices.Sorted(maps.Keys(written)) {
		for _, logical := range written[place] {
			if len(read[place]) > 0 && !slices.Contains(read[place], logical) {
				return fmt.Errorf("%s is written as %s, but would be read as %s", place, logical, read[place][0])
			}
		}
	}
	return nil
}

// units lists the logical types of time under each field, as "Record.field".
type units map[string][]string

// collect notes n under each of places, which are one field's name and its aliases.
func (u units) collect(n *twmb.SchemaNode, places []string) {
	if n == nil {
		return
	}
	if strings.Contains(n.LogicalType, "time") || n.LogicalType == "date" {
		for _, place := range places {
			u[place] = append(u[place], strings.TrimPrefix(n.LogicalType, "local-"))
		}
	}
	u.collect(n.Items, places)
	u.collect(n.Values, places)
	for i := range n.Branches {
		u.collect(&n.Branches[i], places)
	}
	for _, f := range n.Fields {
		places = nil
		for _, record := range append([]string{n.Name}, n.Aliases...) {
			for _, name := range append([]string{f.Name}, f.Aliases...) {
				places = append(places, unqualified(record)+"."+name)
			}
		}
		u.collect(&f.Type, places)
	}
}
