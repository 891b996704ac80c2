package shell

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCommands(t *testing.T) {
	script := "# aws eks update-kubeconfig\r\nif true; then KUBECONFIG='a b' kind \\\n export \"$NAME\" 2>log >out; fi\ncat <<E\nrm x\nE\nfi"
	want := []Command{
		{},
		{Words: []string{"true"}},
		{Assignments: []string{"KUBECONFIG=a b"}, Words: []string{"kind", "export", "$NAME"}, Outputs: []string{"out"}},
		{Words: []string{"cat"}},
	}
	if diff := cmp.Diff(want, Commands(script)); diff != "" {
		t.Error(diff)
	}
}
