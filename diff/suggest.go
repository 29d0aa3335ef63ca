package diff

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggestion returns " (did you mean NAME?)" for the known name that typed is a slip for, or "".
func Suggestion[Name ~string](typed string, known []Name) string {
	const longest = 200
	if len(typed) > longest {
		return ""
	}
	best, fewest := "", min(len(typed)/3+1, 3)+1
	for _, name := range known {
		if edits := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(string(name))); edits < fewest {
			best, fewest = fmt.Sprintf(" (did you mean %s?)", name), edits
		}
	}
	return best
}
