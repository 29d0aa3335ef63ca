package sqldriver_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kafkaparity/kafkaparity/impl/kql"
	"github.com/kafkaparity/kafkaparity/impl/kql/sqldriver"
	"github.com/kafkaparity/kafkaparity/internal/kafkatest"
)

func open(t *testing.T) (*kafkatest.Cluster, *sql.DB) {
	t.Helper()
	c := kafkatest.Start(t)
	db, err := sql.Open("kafkaql", strings.Join(c.ListenAddrs(), ",")+"?compression.type=zstd")
	c.Must(err)
	t.Cleanup(func() { c.Must(db.Close()) })
	c.Must(db.PingContext(t.Context()))
	return c, db
}

func TestPlaceholdersAndTypedColumns(t *testing.T) {
	c, db := open(t)
	c.Topic("t", 2)
	produce, err := db.PrepareContext(t.Context(), "PRODUCE INTO ? KEY ? VALUE ? HEADER h ? HEADER h NULL PARTITION ?")
	c.Must(err)
	defer produce.Close()
	before := time.Now().Truncate(time.Millisecond)
	result, err := produce.ExecContext(t.Context(), "t", "", sql.NullString{}, []byte("\xff\" PARTITION 0"), 1)
	c.Must(err)
	if n, err := result.RowsAffected(); n != 1 || err != nil {
		t.Errorf("%d rows affected, %v", n, err)
	}

	type row struct {
		Partition          int32
		Offset             int64
		Key, Value         []byte
		Headers            kql.Headers
		KeySize, ValueSize sql.NullInt64
	}
	var got row
	var at time.Time
	c.Must(db.QueryRowContext(t.Context(), "CONSUME ? FROM TIME ? LIMIT ?", "t", before, 5).Scan(
		&got.Partition, &got.Offset, &at, &got.Key, &got.Value, &got.Headers, &got.KeySize, &got.ValueSize))
	want := row{1, 0, []byte{}, nil, kql.Headers{{Key: []byte("h"), Value: []byte("\xff\" PARTITION 0")}, {Key: []byte("h")}}, sql.NullInt64{Valid: true}, sql.NullInt64{}}
	if diff := cmp.Diff(want, got); diff != "" || at.Before(before) {
		t.Errorf("at %v: %s", at, diff)
	}
}

func TestEveryColumnScansIntoItsScanType(t *testing.T) {
	c, db := open(t)
	c.Topic("t", 1, kafkatest.At(0, 1, "v"))
	for text, want := range map[string]string{
		"CONSUME t":              "BIGINT BIGINT TIMESTAMP? BLOB? BLOB? JSON BIGINT? BIGINT?",
		"SHOW BROKERS":           "BIGINT TEXT BIGINT TEXT? BOOLEAN",
		"PRODUCE INTO t VALUE v": "TEXT BIGINT BIGINT?",
	} {
		rows, err := db.QueryContext(t.Context(), text)
		c.Must(err)
		columns, err := rows.ColumnTypes()
		c.Must(err)
		var names []string
		var targets []any
		for _, column := range columns {
			name := column.DatabaseTypeName()
			if nullable, _ := column.Nullable(); nullable {
				name += "?"
			}
			names, targets = append(names, name), append(targets, reflect.New(column.ScanType()).Interface())
		}
		rows.Next()
		c.Must(errors.Join(rows.Scan(targets...), rows.Err(), rows.Close()))
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestPaging(t *testing.T) {
	c, db := open(t)
	c.Topic("t", 2, kafkatest.At(0, 1, "a"), kafkatest.At(1, 2, "b"), kafkatest.At(0, 3, "c"))
	for first, want := range map[string]string{"CONSUME t FROM OLDEST LIMIT 2": "ab|c||", "CONSUME t LIMIT 2": "bc|a|"} {
		got := ""
		for page := (sqldriver.Page{Next: first}); page.Next != ""; got += "|" {
			rows, err := db.QueryContext(t.Context(), page.Next, sql.Out{Dest: &page})
			c.Must(err)
			for rows.Next() {
				var value string
				var unused any
				c.Must(rows.Scan(&unused, &unused, &unused, &unused, &value, &unused, &unused, &unused))
				got += value
			}
			c.Must(errors.Join(rows.Err(), rows.Close()))
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", first, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	_, db := open(t)
	exec := func(text string, args ...any) error {
		_, err := db.ExecContext(t.Context(), text, args...)
		return err
	}
	dsn := func(name string) error {
		_, err := sql.Open("kafkaql", name)
		return err
	}
	_, begin := db.BeginTx(t.Context(), nil)
	for _, c := range []struct {
		err  error
		want string
	}{
		{begin, "no transactions"},
		{exec("CONSUME ?", "nope"), `no topic "nope"`},
		{exec("CONSUME ?"), "has no argument"},
		{exec("CONSUME ?", sql.Named("t", "t")), "arguments have no names"},
		{exec("CONSUME t", sql.Out{Dest: new(string)}), "takes a *sqldriver.Page"},
		{dsn(""), "no broker is given"},
		{dsn("u:hunter2@127.0.0.1:1"), "holds no user name or password"},
		{dsn("127.0.0.1:1?sasl.password=a&hunter2"), "unescaped &"},
		{dsn("127.0.0.1:1&sasl.password=hunter2"), "put ? after the brokers"},
		{dsn("127.0.0.1:1?bootstrap.only=true?sasl.password=hunter2"), "& between properties"},
		{dsn("127.0.0.1:1?sasl.jaas.config=M+required+password=hunter2"), "but not the security protocol"},
		{dsn("127.0.0.1:1?sasl.password=hunter2%"), "QueryEscape"},
		{dsn("127.0.0.1:1?sasl.password=hunter2"), "but not the security protocol"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) || strings.Contains(c.err.Error(), "hunter2") {
			t.Errorf("got %v, want %s", c.err, c.want)
		}
	}
	if _, ok := errors.AsType[*kql.Error](exec("UPDATE t")); !ok {
		t.Error("a bad statement is not a *kql.Error")
	}
}

func Example() {
	db, err := sql.Open("kafkaql", "broker.example:9093?security.protocol=SSL")
	if err != nil {
		log.Fatal(err)
	}
	var page sqldriver.Page
	rows, err := db.QueryContext(context.Background(), "CONSUME ? FROM TIME ? LIMIT 50", "orders", time.Now().Add(-time.Hour), sql.Out{Dest: &page})
	if err != nil {
		log.Fatal(err)
	}
	defer rows.Close()
	for rows.Next() {
		var (
			partition, offset  int64
			timestamp          sql.NullTime
			key, value         []byte
			headers            kql.Headers
			keySize, valueSize sql.NullInt64
		)
		if err := rows.Scan(&partition, &offset, &timestamp, &key, &value, &headers, &keySize, &valueSize); err != nil {
			log.Print(err)
			return
		}
		fmt.Printf("%d:%d %q\n", partition, offset, value)
	}
	fmt.Println(page.Next, rows.Err())
}
