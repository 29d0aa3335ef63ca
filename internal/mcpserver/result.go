package mcpserver

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/kafkaparity/kafkaparity/impl/kql"
	"github.com/kafkaparity/kafkaparity/impl/kql/sqldriver"
	"github.com/kafkaparity/kafkaparity/internal/query"
)

// A reply is one message, so unlike the command's output it is held in memory.
const (
	maxRows  = 1000
	maxBytes = 4 << 20
)

type result struct {
	TableColumns []column          `json:"table_columns,omitempty"`
	Columns      []column          `json:"columns"`
	Rows         []json.RawMessage `json:"rows"`
	NextPage     string            `json:"next_page,omitempty"`
	Notes        []string          `json:"notes,omitempty"`
}

type column struct {
	Name     string `json:"name"`
	Type     string `json:"type"`
	Nullable bool   `json:"nullable"`
}

func describeColumns(columns []kql.Column) (described []column) {
	for _, c := range columns {
		described = append(described, column{c.Name, c.Type.String(), c.Nullable})
	}
	return described
}

func (r *result) reply() (*mcp.CallToolResult, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(r)
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text.String()}}, StructuredContent: json.RawMessage(text.String())}, err
}

func (s server) query(ctx context.Context, text string) (*result, error) {
	statement, err := kql.Parse(text)
	if err != nil {
		return nil, err
	}
	if err := s.permit(statement); err != nil {
		return nil, err
	}
	var page sqldriver.Page
	rows, err := s.db.QueryContext(ctx, text, sql.Out{Dest: &page})
	if err != nil {
		return nil, err
	}
	defer rows.Close()

	columns := statement.Columns()
	r := &result{Columns: describeColumns(columns), Rows: []json.RawMessage{}}
	cells, targets := make([]kql.Cell, len(columns)), make([]any, len(columns))
	for i := range columns {
		targets[i] = cellScanner{&cells[i], columns[i].Type}
	}
	objects, decode, size := query.NewObjects(columns), s.Decoder.For(statement), 0
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		row := objects.Append(nil, decode(ctx, cells))
		if size += len(row); size > maxBytes {
			return nil, fmt.Errorf("the result is over the limit of %d bytes at row %d: lower the LIMIT", maxBytes, len(r.Rows)+1)
		}
		r.Rows = append(r.Rows, row)
	}
	r.NextPage, r.Notes = page.Next, page.Notes
	return r, rows.Err()
}

type cellScanner struct {
	cell   *kql.Cell
	column kql.Type
}

func (s cellScanner) Scan(value any) error {
	*s.cell = kql.Cell{Type: s.column}
	switch value := value.(type) {
	case nil:
		s.cell.Type = kql.Null
	case int64:
		s.cell.Int = value
	case bool:
		if value {
			s.cell.Int = 1
		}
	case time.Time:
		s.cell.Int = value.UnixMilli()
	case string:
		s.cell.Bytes = []byte(value)
	case []byte:
		s.cell.Bytes = append([]byte{}, value...)
	default:
		return fmt.Errorf("the driver gave a %T", value)
	}
	return nil
}
