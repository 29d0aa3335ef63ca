package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkaparity/kafkaparity/broker"
	"github.com/kafkaparity/kafkaparity/internal/kafkatest"
)

func startShop(t *testing.T) *kafkatest.Cluster {
	t.Helper()
	c := kafkatest.Start(t)
	const august = 1785542400000
	first, hostile, tombstone := kafkatest.At(0, august, `{"id":9007199254740993}`), kafkatest.At(1, august+1, "\x1b[2J"), kafkatest.At(0, august+2, "")
	first.Key, first.Headers = []byte("a"), []kgo.RecordHeader{{Key: "h", Value: []byte("1")}, {Key: "h", Value: []byte{0xff}}}
	hostile.Key, tombstone.Key, tombstone.Value = []byte("=1+1"), []byte{0xff}, nil
	c.Topic("orders", 2, first, hostile, tombstone)
	c.Topic("scratch", 1)
	return c
}

// TestKafkaScripts runs testdata/kafka/*.txtar, each with a cluster of its own at $BROKERS.
// They share the secured listeners, which they do not write to.
func TestKafkaScripts(t *testing.T) {
	secured, err := broker.Start(t.Context(), broker.Options{Listeners: []broker.Listener{broker.SASLSSL, broker.MutualTLS}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { secured.Close() })
	sasl, mutual := secured.Access(broker.SASLSSL), secured.Access(broker.MutualTLS)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/kafka",
		Setup: func(env *testscript.Env) error {
			env.Setenv("BROKERS", strings.Join(startShop(t).ListenAddrs(), ","))
			env.Setenv("SASL_SSL", sasl.Brokers[0])
			env.Setenv("MUTUAL_TLS", mutual.Brokers[0])
			env.Setenv("PASSWORD", sasl.Password)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			for name, content := range map[string][]byte{"ca.pem": sasl.Trusted, "cert.pem": mutual.Identity.Certificate, "key.pem": mutual.Identity.Key} {
				if err := os.WriteFile(filepath.Join(env.WorkDir, name), content, 0o600); err != nil {
					return err
				}
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "windows": saveAsWindowsDoes,
			"expand": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
			},
		},
	})
}

type mcpSession struct {
	*mcp.ClientSession
	t *testing.T
}

func serveMCP(t *testing.T, c *kafkatest.Cluster, flags ...string) mcpSession {
	t.Helper()
	server := exec.CommandContext(t.Context(), "parity", append([]string{"kafka", "mcp", "--brokers", c.ListenAddrs()[0]}, flags...)...)
	server.Env, server.Stderr = append(os.Environ(), "GORACE=atexit_sleep_ms=0"), t.Output()
	server.Cancel = nil // it ends when its input is closed
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	c.Must(err)
	t.Cleanup(func() { c.Must(session.Close()) })
	return mcpSession{session, t}
}

// call wants each of parts in a tool's text, which begins with "error: " if it failed, and returns the next page.
func (s mcpSession) call(tool, arguments string, parts ...string) string {
	s.t.Helper()
	result, err := s.CallTool(s.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		s.t.Fatal(err)
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError {
		text = "error: " + text
	}
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.t.Errorf("%s %s: want %s in %.2000s", tool, arguments, part, text)
		}
	}
	structured, _ := result.StructuredContent.(map[string]any)
	next, _ := structured["next_page"].(string)
	return next
}

func (s mcpSession) execute(query string, parts ...string) string {
	s.t.Helper()
	arguments, _ := json.Marshal(map[string]string{"query": query})
	return s.call("execute_query", string(arguments), parts...)
}

// readOnlyTools returns the tools that say they do not write.
func (s mcpSession) readOnlyTools() (names []string) {
	s.t.Helper()
	for tool, err := range s.Tools(s.t.Context(), nil) {
		if err != nil {
			s.t.Fatal(err)
		}
		if tool.Annotations.ReadOnlyHint {
			names = append(names, tool.Name)
		}
	}
	return names
}

func TestMCPReads(t *testing.T) {
	c := startShop(t)
	s := serveMCP(t, c)
	if got := s.readOnlyTools(); !slices.Equal(got, []string{"browse_table", "describe_table", "execute_query", "list_tables"}) {
		t.Errorf("the read-only tools are %v", got)
	}
	s.call("list_tables", `{}`, `"rows":[{"topic":"orders","partitions":2,"replication_factor":3,"internal":false},{"topic":"scratch"`)
	s.call("describe_table", `{"table":"orders"}`, `{"name":"key","type":"BLOB","nullable":true}`, `"latest_offset":2,"messages":2}`, "is in offsets")
	next := s.call("browse_table", `{"table":"orders","limit":2}`, `"value":"\u001b[2J"`, `"key":{"base64":"/w=="},"value":null`)
	if next = s.execute(next, `"headers":[{"key":"h","value":"1"},{"key":"h","value":{"base64":"/w=="}}]`); next != "" {
		t.Errorf("there is a page before the first: %s", next)
	}
	s.call("browse_table", `{"table":"orders","from":"Oldest","partitions":[0],"skip":1}`, `"rows":[{"partition":0,"offset":1,"timestamp":"2026-08-01T00:00:00.002Z"`)

	s.call("browse_table", `{"table":"orders\" LIMIT 1"}`, `error: there is no topic "orders\" LIMIT 1"`)
	s.call("browse_table", `{"table":"orders","from":"OLDEST SKIP 1"}`, "error: from is newest or oldest")
	s.call("browse_table", `{"table":"orders","skip":-1}`, "error: SKIP must be")
	s.call("browse_table", `{"table":"orders","limit":1001}`, "error: LIMIT is at most 1000")
	s.execute("CONSUME orders LIMIT ALL", "error: LIMIT is at most 1000")
	s.execute("SHOW TOPICS; PRODUCE INTO scratch VALUE v", "error: line 1, column 14")
	s.execute(" produce into scratch value v", "error: this server is read-only")
	s.execute("CONSUME scratch", `"rows":[]`)

	for range 5 {
		c.Write(c.Franz, "scratch", kgo.StringRecord(strings.Repeat("x", 900_000)))
	}
	s.execute("CONSUME scratch", "error: the result is over the limit of 4194304 bytes at row 5")
}

func TestMCPWritesAndDecodes(t *testing.T) {
	s := serveMCP(t, startShop(t), "--allow-writes", "--value", "json")
	if slices.Contains(s.readOnlyTools(), "execute_query") {
		t.Error("execute_query says that it is read-only")
	}
	s.execute(`PRODUCE INTO scratch VALUE '[1, "<"]'`, `"rows":[{"topic":"scratch","partition":0,"offset":0}]`)
	s.execute("CONSUME scratch", `"value":[1,"<"]`)
	s.execute("CONSUME orders", `"value":{"id":9007199254740993}`, `"errors":{"value":{"name":`)
}
