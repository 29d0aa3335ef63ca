package check

import (
	"archive/zip"
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/kafkaparity/kafkaparity/broker/spec"
	"github.com/kafkaparity/kafkaparity/impl/wire"
)

// layoutChecks hold our messages to the JSON in Kafka's jar, which takes franz-go's place as the reference.
func layoutChecks() (checks []check) {
	for _, api := range wire.APIs() {
		add := func(name string, fresh func() wire.Message) {
			checks = append(checks, check{name: "layouts/" + name, needs: apache | bare, run: func(t *trial) {
				jar := staged(zip.OpenReader(t.cluster.Release.ClientJar()))
				defer jar.Close()
				t.seeLayout(staged(spec.Read(jar, name)), api, fresh)
			}})
		}
		add(api.Name+"Request", func() wire.Message { return api.NewRequest() })
		add(api.Name+"Response", func() wire.Message { return api.NewResponse() })
	}
	return checks
}

// seeLayout fills our struct by the definition's field names and writes it, and reads the definition's bytes and writes them again.
func (t *trial) seeLayout(definition *spec.Message, api wire.API, fresh func() wire.Message) {
	for version := api.Min; version <= api.Max; version++ {
		if !definition.ValidVersions.Has(version) {
			continue
		}
		for _, style := range spec.Styles() {
			fields, encoded := definition.Sample(version, style)
			written, rewritten := encoded, encoded
			if t.side == ours {
				m, decoder := fresh(), json.NewDecoder(bytes.NewReader(must(json.Marshal(fields))))
				decoder.DisallowUnknownFields()
				written, rewritten = must(wire.Append(nil, must(m, decoder.Decode(m)), version)), must(rewrite(encoded, fresh(), version))
			}
			t.see(fmt.Sprintf("%sv%d %s", local, version, style), map[string]string{"written": hex.EncodeToString(written), "read": hex.EncodeToString(rewritten)})
		}
	}
}
