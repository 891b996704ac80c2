//go:build conformance

package differential

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// tally groups samples by a message about them, less the parts that vary.
type tally map[string][]entry

type entry struct {
	sample  sample
	message string
}

var varying = regexp.MustCompile(`"(\\.|[^"\\])*"|` + "`[^`]*`" + `|\{.*\}|\[[^\]]*\]|-?\b\d+(\.\d+)*\b|struct field \S+|^\w+ in version|handled as an? \w+`)

func (y tally) add(s sample, message string) {
	key := oneLine(varying.ReplaceAllString(message, "…"))
	y[key] = append(y[key], entry{s, message})
}

func (y tally) total() (count int) {
	for _, entries := range y {
		count += len(entries)
	}
	return count
}

// log lists the groups, largest first, each with one example.
func (y tally) log(t *testing.T, title string) {
	t.Helper()
	if len(y) == 0 {
		return
	}
	keys := slices.SortedFunc(maps.Keys(y), func(a, b string) int {
		return cmp.Or(len(y[b])-len(y[a]), strings.Compare(a, b))
	})
	var lines strings.Builder
	for _, key := range keys {
		first := y[key][0]
		fmt.Fprintf(&lines, "\n%5d  %.200s\n       as in %s", len(y[key]), oneLine(first.message), first.sample)
	}
	t.Logf("%d %s:%s", y.total(), title, lines.String())
}
