package shell

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCommands(t *testing.T) {
	script := "# aws eks update-kubeconfig\r\nif true; then KUBECONFIG='a b' kind \\\n export \"$NAME\" 2>log >out; fi\ncat <<E\nrm x\nE\n"
	want := []Command{
		{},
		{Words: []string{"true"}},
		{Assignments: []string{"KUBECONFIG=a b"}, Words: []string{"kind", "export", "$NAME"}, Outputs: []string{"out"}},
		{Words: []string{"cat"}, Input: "rm x\n"},
	}
	if diff := cmp.Diff(want, Commands(script)); diff != "" {
		t.Error(diff)
	}
}

func TestOtherLanguagesAndDeepNestingAreReadByLine(t *testing.T) {
	for _, script := range []string{"if ($x) { az aks `\n get-credentials }", strings.Repeat("(", 100_000) + "\naz aks get-credentials"} {
		if words := strings.Join(AllWords([]string{script}), " "); !strings.Contains(words, "az aks get-credentials") {
			t.Errorf("got %q", words)
		}
	}
}
