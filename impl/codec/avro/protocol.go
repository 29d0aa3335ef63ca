package avro

import (
	"errors"

	"github.com/kafkaparity/kafkaparity/impl/internal/js"
	"github.com/kafkaparity/kafkaparity/impl/value"
)

// protocol returns the error for an .avpr file given as a schema. avro-js
// checks all of it before the reference finds that it cannot decode.
func (c *compiler) protocol(attrs value.Value) error {
	notSchema := js.TypeError("this is an Avro protocol, not a schema")
	c.namespace = attrs.Get("namespace")
	name, types := attrs.Get("protocol").Kind(), attrs.Get("types")
	if js.Truthy(c.namespace) && name != value.KindString && name != value.KindArray || js.Truthy(types) && types.Kind() != value.KindArray {
		return notSchema
	}
	for _, definition := range types.Items() {
		if _, err := c.node(definition); err != nil {
			return err
		}
	}
	for _, message := range js.Entries(attrs.Get("messages")) {
		if message.Value.IsNullish() {
			return notSchema
		}
		if err := c.message(message.Name, message.Value); err != nil {
			return err
		}
	}
	return notSchema
}

func (c *compiler) message(name string, attrs value.Value) error {
	if _, err := c.node(value.Record(
		value.Member{Name: "name", Value: value.String(name)},
		value.Member{Name: "type", Value: value.String("request")},
		value.Member{Name: "fields", Value: attrs.Get("request")},
	)); err != nil {
		return err
	}
	if !js.Truthy(attrs.Get("response")) {
		return errors.New("missing response")
	}
	response, err := c.node(attrs.Get("response"))
	if err != nil {
		return err
	}
	declared := attrs.Get("errors")
	if js.Truthy(declared) && declared.Kind() != value.KindArray {
		return js.TypeError("a message's errors are not an array")
	}
	if _, err := c.union(append([]value.Value{value.String("string")}, declared.Items()...)); err != nil {
		return err
	}
	if js.Truthy(attrs.Get("one-way")) && (response.kind != kindNull || len(declared.Items()) > 0) {
		return errors.New("unapplicable one-way parameter")
	}
	return nil
}
