package sqldriver

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"

	"github.com/kafkaparity/kafkaparity/impl/client"
	"github.com/kafkaparity/kafkaparity/impl/kql"
)

// A Page is what a query says besides its rows. Pass sql.Out{Dest: &page} among
// the arguments, where it takes no placeholder; it is set when Next reports false.
type Page struct {
	// Next is the statement for the following page, or "". See [kql.Rows.NextPage].
	Next  string
	Notes []string
}

// A conn never gives [driver.ErrBadConn], on which database/sql would send a PRODUCE again.
type conn struct {
	client *client.Client
	owned  bool
}

func (c conn) Close() error {
	if c.owned {
		return c.client.Close()
	}
	return nil
}

func (conn) Begin() (driver.Tx, error) {
	return nil, errors.New("kafkaql: there are no transactions; each PRODUCE stands alone")
}

func (c conn) Ping(ctx context.Context) error {
	_, err := c.client.Cluster(ctx)
	return err
}

func (conn) CheckNamedValue(arg *driver.NamedValue) error {
	if out, ok := arg.Value.(sql.Out); ok {
		if page, ok := out.Dest.(*Page); !ok || page == nil {
			return fmt.Errorf("kafkaql: sql.Out takes a *sqldriver.Page, not %T", out.Dest)
		}
		return nil
	}
	if arg.Name != "" {
		return errors.New("kafkaql: arguments have no names; each ? takes the next")
	}
	return driver.ErrSkip
}

func (c conn) QueryContext(ctx context.Context, text string, args []driver.NamedValue) (driver.Rows, error) {
	statement, page, err := bind(text, args)
	if err != nil {
		return nil, err
	}
	result, err := kql.Run(ctx, c.client, statement)
	if err != nil {
		return nil, err
	}
	return &rows{result, page}, nil
}

func (c conn) ExecContext(ctx context.Context, text string, args []driver.NamedValue) (driver.Result, error) {
	statement, _, err := bind(text, args)
	if err != nil {
		return nil, err
	}
	result, err := kql.Run(ctx, c.client, statement)
	if err != nil {
		return nil, err
	}
	result.Close()
	if _, wrote := statement.(*kql.Produce); wrote {
		return driver.RowsAffected(1), nil
	}
	return driver.RowsAffected(0), nil
}

func bind(text string, args []driver.NamedValue) (kql.Statement, *Page, error) {
	page := new(Page)
	var values []any
	for _, arg := range args {
		if out, ok := arg.Value.(sql.Out); ok {
			page = out.Dest.(*Page)
		} else {
			values = append(values, arg.Value)
		}
	}
	*page = Page{}
	statement, err := kql.Parse(text, values...)
	return statement, page, err
}

// Prepare only keeps the text: brokers have nothing to prepare.
func (c conn) Prepare(text string) (driver.Stmt, error) { return stmt{c, text}, nil }

type stmt struct {
	conn conn
	text string
}

func (stmt) Close() error  { return nil }
func (stmt) NumInput() int { return -1 }

func (s stmt) QueryContext(ctx context.Context, args []driver.NamedValue) (driver.Rows, error) {
	return s.conn.QueryContext(ctx, s.text, args)
}

func (s stmt) ExecContext(ctx context.Context, args []driver.NamedValue) (driver.Result, error) {
	return s.conn.ExecContext(ctx, s.text, args)
}

// Query and Exec are never called by database/sql, which has the two above.
func (stmt) Query([]driver.Value) (driver.Rows, error)  { return nil, errors.ErrUnsupported }
func (stmt) Exec([]driver.Value) (driver.Result, error) { return nil, errors.ErrUnsupported }
