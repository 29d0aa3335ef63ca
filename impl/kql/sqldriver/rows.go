package sqldriver

import (
	"cmp"
	"database/sql"
	"database/sql/driver"
	"io"
	"reflect"
	"time"

	"github.com/kafkaparity/kafkaparity/impl/kql"
)

type rows struct {
	result *kql.Rows
	page   *Page
}

func (r *rows) Columns() []string {
	var names []string
	for _, column := range r.result.Columns() {
		names = append(names, column.Name)
	}
	return names
}

func (r *rows) Close() error {
	r.result.Close()
	return nil
}

func (r *rows) Next(values []driver.Value) error {
	if !r.result.Next() {
		r.page.Notes = r.result.Notes()
		if next := r.result.NextPage(); next != nil {
			r.page.Next = next.String()
		}
		return cmp.Or(r.result.Err(), io.EOF)
	}
	for i, cell := range r.result.Row() {
		values[i] = value(cell)
	}
	return nil
}

func value(cell kql.Cell) driver.Value {
	switch cell.Type {
	case kql.Int:
		return cell.Int
	case kql.Bool:
		return cell.Int != 0
	case kql.Time:
		return cell.Time()
	case kql.Text, kql.JSON:
		return string(cell.Bytes)
	case kql.Bytes:
		return cell.Bytes
	default:
		return nil
	}
}

func (r *rows) ColumnTypeDatabaseTypeName(i int) string { return r.result.Columns()[i].Type.String() }

func (r *rows) ColumnTypeNullable(i int) (nullable, ok bool) {
	return r.result.Columns()[i].Nullable, true
}

func (r *rows) ColumnTypeScanType(i int) reflect.Type {
	switch column := r.result.Columns()[i]; column.Type {
	case kql.Int:
		return scanType[int64, sql.NullInt64](column)
	case kql.Bool:
		return scanType[bool, sql.NullBool](column)
	case kql.Time:
		return scanType[time.Time, sql.NullTime](column)
	case kql.Bytes:
		return reflect.TypeFor[[]byte]()
	default:
		return scanType[string, sql.NullString](column)
	}
}

func scanType[Plain, Nullable any](column kql.Column) reflect.Type {
	if column.Nullable {
		return reflect.TypeFor[Nullable]()
	}
	return reflect.TypeFor[Plain]()
}
