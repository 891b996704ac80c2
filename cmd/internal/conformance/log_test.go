//go:build conformance

package conformance

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

var (
	decoration = regexp.MustCompile("\x1b\\[[0-9;]*m|[╷│╵]")
	// terragruntMargin stands before every line, so also in the middle of a wrapped sentence.
	terragruntMargin = regexp.MustCompile(`(?m)^[\d:.]{12} STD(OUT|ERR) (\[.*?\] )?terraform: ?`)
)

func (o outcome) String() string {
	return fmt.Sprintf("%q ended with status %d:\n%s", o.command, o.status, decoration.ReplaceAllString(o.log, ""))
}

// says reports whether the log holds the text, in which "…" stands for anything.
func (o outcome) says(text string) bool {
	rest := oneLine(terragruntMargin.ReplaceAllString(decoration.ReplaceAllString(o.log, ""), ""))
	found := strings.Trim(text, "… ") != ""
	for part := range strings.SplitSeq(text, "…") {
		if found {
			_, rest, found = strings.Cut(rest, oneLine(part))
		}
	}
	return found
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestSays(t *testing.T) {
	failure := outcome{log: "\x1b[31m│\x1b[0m Error: no matches for\n10:00:00.123 STDERR [app] terraform: \x1b[31m│\x1b[0m kind \"Widget\" in group \"demo\"\n╵"}
	for text, want := range map[string]bool{
		`no matches for kind "Widget"`: true,
		`no matches … in group "…"`:    true,
		`in group … no matches`:        false,
		`no matches for kind "Gadget"`: false,
		`…`:                            false,
		``:                             false,
	} {
		if got := failure.says(text); got != want {
			t.Errorf("says(%q) = %t, want %t", text, got, want)
		}
	}
}
