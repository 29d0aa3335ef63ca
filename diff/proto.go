package diff

import (
	"fmt"
	"io/fs"

	"github.com/kafkaparity/kafkaparity/impl/codec/protobuf/protofile"
)

// ProtoRoot is the file name under which every engine compiles [Field.Schema].
const ProtoRoot = "(schema).proto"

var protoFiles = NewMemo[string, *protofile.File]()

// Proto compiles the field's .proto text. Compiling costs more than decoding a
// case, so engines share the result.
func (f Field) Proto() (*protofile.File, error) {
	return protoFiles.Get(f.Schema+fmt.Sprint(f.Imports), func() (*protofile.File, error) {
		return protofile.Compile(ProtoRoot, func(path string) ([]byte, error) {
			if path == ProtoRoot {
				return []byte(f.Schema), nil
			}
			if text, ok := f.Imports[path]; ok {
				return []byte(text), nil
			}
			return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
		})
	})
}
