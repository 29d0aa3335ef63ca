package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"
)

func status(ts *testscript.TestScript, _ bool, args []string) {
	parity, err := exec.LookPath("parity") // the script may have emptied its own PATH
	ts.Check(err)
	code := 0
	if failure, ok := errors.AsType[*exec.ExitError](ts.Exec(parity, args[1:]...)); ok {
		code = failure.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// saveAsWindowsDoes gives files a byte order mark and CRLF: `windows utf8|utf16 FILE...`.
func saveAsWindowsDoes(ts *testscript.TestScript, _ bool, args []string) {
	encoding := unicode.UTF8BOM
	if args[0] == "utf16" {
		encoding = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	}
	for _, name := range args[1:] {
		text, err := encoding.NewEncoder().String(strings.ReplaceAll(ts.ReadFile(name), "\n", "\r\n"))
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(text), 0o644))
	}
}

// plant copies the pin to a folder, and changes one file there: `plant DIR [FILE OLD NEW]`.
func plant(ts *testscript.TestScript, _ bool, args []string) {
	dir := ts.MkAbs(args[0])
	ts.Check(os.CopyFS(dir, os.DirFS(ts.Getenv("REFERENCE"))))
	if len(args) == 1 {
		return
	}
	path := filepath.Join(dir, "node_modules", args[1])
	text := ts.ReadFile(path)
	if !strings.Contains(text, args[2]) {
		ts.Fatalf("%s has no %q", args[1], args[2])
	}
	ts.Check(os.WriteFile(path, []byte(strings.Replace(text, args[2], args[3], 1)), 0o644))
}
