package kql_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kafkaparity/kafkaparity/impl/kql"
)

var accepted = []struct{ why, text, want string }{
	{"the default is the newest 100", `CONSUME orders`, `CONSUME "orders" FROM NEWEST LIMIT 100`},
	{"SELECT * means CONSUME", `select*from 'orders' limit 5;`, `CONSUME "orders" FROM NEWEST LIMIT 5`},
	{"SELECT takes CONSUME's clauses", `SELECT * FROM orders FROM OLDEST`, `CONSUME "orders" FROM OLDEST LIMIT 100`},
	{"clauses come in any order", "Consume `a b` skip 2 Limit 3 partition 1 from offset 9", `CONSUME "a b" FROM OFFSET 9 PARTITION (1) LIMIT 3 SKIP 2`},
	{"a bare name is any topic's", `CONSUME 1st.Shop_orders-v2`, `CONSUME "1st.Shop_orders-v2" FROM NEWEST LIMIT 100`},
	{"a keyword can be a name", `CONSUME order LIMIT ALL`, `CONSUME "order" FROM NEWEST LIMIT ALL`},
	{"as Windows saves it", "\uFEFFCONSUME t\r\n\tFROM\u00a0OLDEST\r\n", `CONSUME "t" FROM OLDEST LIMIT 100`},
	{"anchors", `CONSUME t FROM ANCHOR ( 0 : 120 , 1:98 )`, `CONSUME "t" FROM ANCHOR (0:120,1:98) LIMIT 100`},
	{"the largest of each", `CONSUME t FROM TAIL (2147483647:9223372036854775807) LIMIT 1000000000 SKIP 1000000000`,
		`CONSUME "t" FROM TAIL (2147483647:9223372036854775807) LIMIT 1000000000 SKIP 1000000000`},
	{"RFC 3339", `CONSUME t FROM TIME "2026-08-01T00:00:00Z" PARTITION (0,2)`, `CONSUME "t" FROM TIME 1785542400000 PARTITION (0,2) LIMIT 100`},
	{"another spelling and zone", `CONSUME t FROM TIME '2026-08-01 02:00+02'`, `CONSUME "t" FROM TIME 1785542400000 LIMIT 100`},
	{"as Go prints UTC", `CONSUME t FROM TIME '2026-08-01 00:00:00 utc'`, `CONSUME "t" FROM TIME 1785542400000 LIMIT 100`},
	{"a part of a millisecond rounds up", `CONSUME t FROM TIME "1970-01-01t00:00:00.0011z"`, `CONSUME "t" FROM TIME 2 LIMIT 100`},
	{"epoch milliseconds", `CONSUME t FROM TIME 0`, `CONSUME "t" FROM TIME 0 LIMIT 100`},
	{"headers repeat", `PRODUCE INTO t HEADER a "1" VALUE '{"x":1}' HEADER a NULL PARTITION 1`, `PRODUCE INTO "t" KEY NULL VALUE "{\"x\":1}" HEADER "a" "1" HEADER "a" NULL PARTITION 1`},
	{"empty is not null", `PRODUCE INTO t KEY "" VALUE null`, `PRODUCE INTO "t" KEY "" VALUE NULL`},
	{"quoted, NULL and ? are text", `PRODUCE INTO t KEY "?" VALUE 'NULL'`, `PRODUCE INTO "t" KEY "?" VALUE "NULL"`},
	{"escapes give bytes", `PRODUCE INTO t VALUE '\xff\u00e9\n\\\'\"\x1b'`, `PRODUCE INTO "t" KEY NULL VALUE "\xffé\n\\'\"\x1b"`},
	{"show", `show Topics`, `SHOW TOPICS`},
	{"describe a topic", `DESCRIBE TOPIC orders`, `DESCRIBE TOPIC "orders"`},
	{"describe a group", `describe group "my group"`, `DESCRIBE GROUP "my group"`},
}

func TestParse(t *testing.T) {
	for _, c := range accepted {
		if got, err := kql.Parse(c.text); err != nil || got.String() != c.want {
			t.Errorf("%s: got %v, %v, want %s", c.why, got, err, c.want)
		}
	}
}

var refused = []struct{ text, want string }{
	{``, `line 1, column 1: expected CONSUME, SELECT, PRODUCE, SHOW or DESCRIBE, found the end`},
	{`CONSUME`, `column 8: expected a topic`},
	{`CONSUME ""`, `column 9: the name of a topic must have from 1 to`},
	{"CONSUME é\n LIMIT 1 limit 2", `line 2, column 10: LIMIT is given twice`},
	{`CONSUME "é" x`, `column 13: expected FROM, PARTITION, LIMIT or SKIP, found "x"`},
	{`CONSUME t "LIMIT" 1`, `column 11: expected FROM`},
	{`SHOW TOPICS; SHOW GROUPS`, `column 14: expected the end of the statement, found "SHOW"`},
	{`SHOW TABLES`, `expected TOPICS, BROKERS, GROUPS or CLUSTER`},
	{`CONSUME "t`, `column 9: this " is never closed`},
	{`CONSUME "t\d"`, `column 11: a backslash must begin an escape`},
	{`CONSUME t LIMIT 0`, `column 17: LIMIT must be a whole number from 1 to 1000000000`},
	{`CONSUME t LIMIT -1`, `LIMIT must be`},
	{`CONSUME t LIMIT 1000000001`, `LIMIT must be`},
	{`CONSUME t LIMIT 1.5`, `LIMIT must be`},
	{`CONSUME t SKIP -1`, `SKIP must be a whole number from 0 to 1000000000`},
	{`CONSUME t SKIP 9223372036854775807`, `SKIP must be`},
	{`CONSUME t PARTITION -1`, `a partition must be a whole number from 0 to 2147483647`},
	{`CONSUME t PARTITION 4294967296`, `a partition must be`},
	{`CONSUME t PARTITION ()`, `column 22: expected a number, found ")"`},
	{`CONSUME t PARTITION (1,1)`, `column 24: partition 1 is given twice`},
	{`CONSUME t FROM ANCHOR (0:1,0:2)`, `partition 0 is given twice`},
	{`CONSUME t FROM TAIL (0:1`, `expected , or ), found the end`},
	{`CONSUME t FROM OFFSET -1`, `an offset must be`},
	{`CONSUME t FROM OFFSET 9223372036854775808`, `an offset must be`},
	{`CONSUME t FROM TIME -2`, `TIME must not be before 1970`},
	{`CONSUME t FROM TIME "2026-08-01T00:00:00"`, `with its time and zone`},
	{`CONSUME t FROM TIME 2026-08-01`, `with its time and zone`},
	{`PRODUCE INTO t KEY k`, `PRODUCE needs a VALUE`},
	{`PRODUCE INTO t VALUE v PARTITION (0,1)`, `column 37: a message goes to one partition`},
	{`PRODUCE INTO t VALUE {"a":1}`, `expected a value, found "{"`},
	{`UPDATE t SET value = 1`, `there is no UPDATE: a topic is a log`},
	{`delete from t`, `there is no DELETE: a topic is a log`},
	{`SELECT * FROM t ORDER BY key`, `column 17: there is no ORDER: a log cannot be sorted`},
	{`SELECT * FROM t WHERE key = 1`, `there is no WHERE: a broker cannot filter`},
	{`SELECT key FROM t`, `SELECT gives every column`},
	{`DROP TABLE t`, `does not administer topics`},
	{`CONSUME t LIMIT ?`, `column 17: this ? has no argument`},
}

func TestParseRefuses(t *testing.T) {
	for _, c := range refused {
		_, err := kql.Parse(c.text)
		if _, ok := errors.AsType[*kql.Error](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.text, err, c.want)
		}
	}
	if _, err := kql.Parse(strings.Repeat(" ", kql.MaxStatementBytes) + "SHOW TOPICS"); err == nil || !strings.Contains(err.Error(), "longer than the limit") {
		t.Errorf("a long statement: %v", err)
	}
}

func TestPlaceholders(t *testing.T) {
	for _, c := range []struct {
		text string
		args []any
		want string
	}{
		{`CONSUME ? FROM ANCHOR (?:?) LIMIT ?`, []any{`t" LIMIT 1`, int32(1), uint64(2), 3}, `CONSUME "t\" LIMIT 1" FROM ANCHOR (1:2) LIMIT 3`},
		{`CONSUME t FROM TIME ?`, []any{time.UnixMilli(5).In(time.FixedZone("", 3601))}, `CONSUME "t" FROM TIME 5 LIMIT 100`},
		{`PRODUCE INTO t KEY ? VALUE ? HEADER ? ?`, []any{nil, []byte{}, "NULL", []byte(nil)}, `PRODUCE INTO "t" KEY NULL VALUE "" HEADER "NULL" NULL`},
		{`PRODUCE INTO t KEY ? VALUE ?`, []any{"NULL", []byte{0xff}}, `PRODUCE INTO "t" KEY "NULL" VALUE "\xff"`},
		{`CONSUME t FROM ?`, []any{"OLDEST"}, `line 1, column 16: expected NEWEST, OLDEST, OFFSET, TIME, ANCHOR or TAIL, found an argument of type string`},
		{`CONSUME t LIMIT ?`, []any{"ALL"}, `line 1, column 17: LIMIT must be a whole number from 1 to 1000000000, not "ALL"`},
		{`CONSUME ?`, []any{nil}, `line 1, column 9: expected a topic, found an argument of type <nil>`},
		{`PRODUCE INTO t VALUE ?`, []any{1.5}, `line 1, column 22: expected a value, found an argument of type float64`},
		{`CONSUME "?"`, []any{"t"}, `line 1, column 12: there are more arguments (1) than placeholders (0)`},
	} {
		var got string
		if statement, err := kql.Parse(c.text, c.args...); err != nil {
			got = err.Error()
		} else {
			got = statement.String()
		}
		if got != c.want {
			t.Errorf("%s with %v:\n got %s\nwant %s", c.text, c.args, got, c.want)
		}
	}
}

// FuzzParse holds that any text gives a short error with a position, or a
// statement that prints as text which parses to the same, and that neither holds a control code.
func FuzzParse(f *testing.F) {
	for _, c := range accepted {
		f.Add(c.text, []byte(nil))
	}
	for _, c := range refused {
		f.Add(c.text, []byte("1"))
	}
	f.Add(`PRODUCE INTO ? KEY ? VALUE ?`, []byte("\" \xff"))
	f.Fuzz(func(t *testing.T, text string, arg []byte) {
		args := make([]any, strings.Count(text, "?"))
		for i := range args {
			args[i] = arg
		}
		statement, err := kql.Parse(text, args...)
		if err != nil {
			fault, ok := errors.AsType[*kql.Error](err)
			if !ok || fault.Line < 1 || fault.Column < 1 || fault.Line+fault.Column > len(text)+2 || len(fault.Message) > 600 || !printable(fault.Message) {
				t.Fatalf("a poor error: %#v", err)
			}
			return
		}
		again, err := kql.Parse(statement.String())
		if err != nil || !printable(statement.String()) {
			t.Fatalf("%q does not print well: %v", statement, err)
		}
		if diff := cmp.Diff(statement, again, cmpopts.IgnoreUnexported(kql.Name{}, kql.Partition{})); diff != "" {
			t.Fatalf("%s, a %v, parses to another statement:\n%s", statement, reflect.TypeOf(statement), diff)
		}
	})
}

func printable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, kql.IsControl)
}
