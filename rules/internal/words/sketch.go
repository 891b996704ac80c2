package words

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tfk8slint/tfk8slint/lint"
)

var placeholders = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.TrimRight(lint.Placeholder(0), "0") + "[0-9a-f]{16}")
})

// Placeholders matches the words that stand for what is unknown in a sketch.
func Placeholders() *regexp.Regexp { return placeholders() }

// SketchesDiffer reports whether two texts are certain to differ, whatever their unknown parts are.
func SketchesDiffer(a, b string) bool {
	if a == b || !lint.HasPlaceholder(a) && !lint.HasPlaceholder(b) {
		return a != b
	}
	if slices.Equal(placeholders().FindAllString(a, -1), placeholders().FindAllString(b, -1)) {
		return true
	}
	left, right := placeholders().Split(a, -1), placeholders().Split(b, -1)
	clash := func(x, y string, holds func(string, string) bool) bool { return !holds(x, y) && !holds(y, x) }
	return clash(left[0], right[0], strings.HasPrefix) || clash(left[len(left)-1], right[len(right)-1], strings.HasSuffix)
}
