package goja

import (
	"embed"
	"errors"
	"fmt"

	js "github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"github.com/kafkaparity/kafkaparity/reference/script"
)

//go:embed host
var hostScripts embed.FS

// deepestCall leaves the observer room for its deepest value, at two calls a level.
// Node's stack holds about twice as many, but goja takes quadratic time to unwind
// calls made through a built-in: 8 s at 10,000, which is close to the watchdog.
const deepestCall = 5_200

// An engine is one JavaScript runtime with the reference loaded.
type engine struct {
	vm       *js.Runtime
	observer js.Callable
}

func newEngine(reference installation, heap heapCap) (*engine, error) {
	packages, err := bundle(reference)
	if err != nil {
		return nil, err
	}
	e := &engine{vm: js.New()}
	e.vm.SetMaxCallStackSize(deepestCall)
	// A source map comment, even in code generated from a case, would name a file to read.
	e.vm.SetParserOptions(parser.WithDisableSourceMaps)
	if err := e.load(packages, natives(e.vm, reference, heap)); err != nil {
		return nil, fmt.Errorf("loading the reference: %w", err)
	}
	return e, nil
}

func (e *engine) load(packages string, native map[string]any) error {
	for _, name := range []string{"host/buffer.js", "host/util.js", "host/node.js", "host/host.js"} {
		source, err := hostScripts.ReadFile(name)
		if err != nil {
			return err
		}
		if _, err := e.vm.RunScript(name, string(source)); err != nil {
			return err
		}
	}
	if _, err := e.vm.RunScript("observe.js", script.Observe); err != nil {
		return err
	}
	bundled, err := e.vm.RunScript("bundle.js", packages)
	if err != nil {
		return err
	}
	start, _ := js.AssertFunction(e.vm.Get("start"))
	observer, err := start(js.Undefined(), e.vm.ToValue(native), bundled)
	if err != nil {
		return err
	}
	e.observer, _ = js.AssertFunction(observer)
	return nil
}

// observe answers one case. After an error the runtime's state is unknown, and it must not be used again.
func (e *engine) observe(line string) (string, error) {
	result, err := e.observer(js.Undefined(), e.vm.ToValue(line))
	if _, overflowed := errors.AsType[*js.StackOverflowError](err); overflowed {
		return "", errors.New("the case overflowed the stack where goja cannot throw a RangeError")
	}
	if err != nil {
		return "", err
	}
	// goja runs every pending job before it returns, and nothing here waits for I/O.
	promise, ok := result.Export().(*js.Promise)
	if !ok || promise.State() == js.PromiseStatePending {
		return "", errors.New("the case was never answered")
	}
	if promise.State() == js.PromiseStateRejected {
		return "", fmt.Errorf("the observer threw %s", promise.Result())
	}
	return promise.Result().String(), nil
}
