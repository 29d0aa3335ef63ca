package goja

import (
	"fmt"
	"os"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/kafkaparity/kafkaparity/reference/pin"
)

// bundle returns the source of a function (module, require, reloadable) that sets
// module.exports to a loader for each installed package. Node's own modules, and
// whatever is named only at run time, are asked of require.
func bundle(reference installation) (string, error) {
	var loaders strings.Builder
	var missing []string
	// protobufjs looks for long at run time, and silently rounds without it.
	for _, name := range []string{pin.Package, "avro-js", "protobufjs", "long"} {
		if reference.has(name) {
			fmt.Fprintf(&loaders, "%q: () => require(%[1]q),\n", name)
		} else {
			missing = append(missing, name)
		}
	}
	result := api.Build(api.BuildOptions{
		Stdin:         &api.StdinOptions{Contents: "module.exports = {" + loaders.String() + "};", ResolveDir: string(reference)},
		AbsWorkingDir: string(reference),
		Bundle:        true,
		Platform:      api.PlatformNode,
		Format:        api.FormatCommonJS,
		External:      missing,
		KeepNames:     true, // avro-js prints its constructors' names
		Supported:     map[string]bool{"dynamic-import": false},
		TsconfigRaw:   "{}", // one in a folder above must not redirect imports
		Plugins:       []api.Plugin{{Name: "reloadable", Setup: makeReloadable}},
	})
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return "", fmt.Errorf("bundling the reference: %s", strings.TrimSpace(messages[0]))
	}
	return "(function (module, require, reloadable) {" + string(result.OutputFiles[0].Contents) + "\n})", nil
}

// makeReloadable hands the module that holds the package's one piece of state to
// the host as a function, since a bundle has no module cache to delete it from.
func makeReloadable(build api.PluginBuild) {
	stateful := api.OnLoadOptions{Filter: `[/\\]deserializer[/\\]protobuf\.js$`}
	build.OnLoad(stateful, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		source, err := os.ReadFile(args.Path)
		wrapped := "reloadable(module, function (module, exports) {" + string(source) + "\n});"
		return api.OnLoadResult{Contents: &wrapped}, err
	})
}
