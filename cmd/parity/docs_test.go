package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	shellBlock = regexp.MustCompile("(?s)```(?:sh|console)\n(.*?)```")
	docCommand = regexp.MustCompile(`(?m)^(?:\$ )?(parity .*?)(?: +#.*)?$`)
	// These need Java, Python, a registry or a particular finding, and other tests run them. Here only their words are checked.
	needsMore = regexp.MustCompile(`--kafka|--subject|--pbjs|^parity gate|^parity triage (list|show|replay|accept)`)
	longRun   = regexp.MustCompile(`--time \w+|--cases \d+`)
)

// docFixtures makes the files that the manual speaks of.
const docFixtures = `set -e
parity broker feed --topic orders --limit 2 --source-mode avro > event.json
mkdir events shards && cp event.json events
echo "bootstrap.servers=$PARITY_BROKERS" > client.properties
parity run --case json/fallback --out out
cp -R out last-night && cp -R out shards/1`

func TestManualsCommandsWork(t *testing.T) {
	brokers, dir := fakeWithTopics(t).Brokers()[0], t.TempDir()
	handler := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "null") }))
	defer handler.Close()
	run := func(page, script string, env ...string) {
		shell := exec.CommandContext(t.Context(), "sh", "-c", script)
		shell.Dir, shell.Env = dir, append(os.Environ(), env...)
		if out, err := shell.CombinedOutput(); err != nil {
			t.Errorf("%s: %s: %v\n%.2000s", page, script, err, out)
		}
	}
	if err := os.WriteFile(filepath.Join(dir, "order.avsc"), []byte(orderSchema), 0o600); err != nil {
		t.Fatal(err)
	}
	run("set-up", docFixtures, "PARITY_BROKERS="+brokers)

	pages, _ := filepath.Glob("../../docs/*.md")
	ran := 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		run(page, "cp events/event.json .") // another page may have written over it
		for _, block := range shellBlock.FindAllStringSubmatch(string(text), -1) {
			var env []string
			if strings.Contains(block[1], "export PARITY_BROKERS=") {
				env = append(env, "PARITY_BROKERS="+brokers)
			}
			for _, found := range docCommand.FindAllStringSubmatch(block[1], -1) {
				command := strings.NewReplacer("localhost:9092", brokers, "http://127.0.0.1:9000", handler.URL).Replace(found[1])
				switch {
				case needsMore.MatchString(command):
					command += " --help"
				case strings.HasPrefix(command, "parity fuzz"):
					command = longRun.ReplaceAllString(command, "") + " --cases 8"
				case command == "parity run":
					command += " --case json/fallback"
				}
				run(page, command, env...)
				ran++
			}
		}
	}
	if ran < 20 {
		t.Errorf("only %d commands were found", ran)
	}
}
