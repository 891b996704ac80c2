// Package spelling suggests what a mistyped name was meant to be.
package spelling

import (
	"fmt"
	"strings"

	"github.com/agext/levenshtein"
)

// Hint returns `did you mean "name"?` for the likeliest of the names, or else the fallback.
func Hint(given string, names []string, fallback string) string {
	given = strings.ToLower(given)
	best, bestDistance := "", max(2, len(given)/3)+1
	var containing []string
	for _, name := range names {
		if len(given) > 2*len(name) {
			continue
		}
		if distance := levenshtein.Distance(given, name, nil); distance < bestDistance {
			best, bestDistance = name, distance
		}
		if len(given) >= 3 && strings.Contains(name, given) {
			containing = append(containing, name)
		}
	}
	switch {
	case len(containing) == 1:
		best = containing[0]
	case best == "" && len(containing) > 1 && len(containing) <= 4:
		last := len(containing) - 1
		return fmt.Sprintf(`did you mean "%s" or %q?`, strings.Join(containing[:last], `", "`), containing[last])
	case best == "":
		return fallback
	}
	return fmt.Sprintf("did you mean %q?", best)
}

// Choice is Hint for a short list of names, which it offers when none is close.
func Choice(given string, names []string) string {
	last := len(names) - 1
	if last == 0 {
		return Hint(given, names, "use "+names[0])
	}
	return Hint(given, names, "use "+strings.Join(names[:last], ", ")+" or "+names[last])
}
