package words

import (
	"strings"

	"github.com/agext/levenshtein"
)

// Nearest returns the one candidate nearest to a word, if it is within a number of edits.
func Nearest(word string, candidates []string, within int) string {
	plain := func(name string) string {
		return strings.ToLower(strings.NewReplacer("_", "", " ", "", "-", "").Replace(name))
	}
	nearest, best := "", within+1
	for _, candidate := range candidates {
		switch distance := levenshtein.Distance(plain(word[:min(len(word), 100)]), plain(candidate), nil); {
		case distance < best:
			nearest, best = candidate, distance
		case distance == best && candidate != nearest:
			nearest = ""
		}
	}
	return nearest
}

const StagesHint = " Until then, `tfk8slint stages` prints the applies that work."
