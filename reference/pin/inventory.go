package pin

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// inventoryFile lists what an install left, so that one that has since lost a file is made again.
const inventoryFile = "installed.txt"

func writeInventory(dir string) error {
	var paths []string
	if err := fs.WalkDir(os.DirFS(dir), "node_modules", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			paths = append(paths, path)
		}
		return err
	}); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, inventoryFile), []byte(strings.Join(paths, "\n")), 0o644)
}

func isWhole(dir string) bool {
	inventory, err := os.ReadFile(filepath.Join(dir, inventoryFile))
	for path := range strings.SplitSeq(string(inventory), "\n") {
		if err == nil {
			_, err = os.Lstat(filepath.Join(dir, path))
		}
	}
	return err == nil && len(inventory) > 0
}
