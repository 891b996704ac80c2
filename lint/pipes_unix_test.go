//go:build unix

package lint_test

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tfk8slint/tfk8slint/lint"
)

func TestNamedPipesAreNeverOpened(t *testing.T) {
	dir := tree{"main.tf": object("a", `file("data")`) + misspelt}.write(t)
	for _, name := range []string{"data", "pipe.tf", "terraform.tfvars", "terragrunt.hcl"} {
		if err := syscall.Mkfifo(filepath.Join(dir, name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	report := run(t, lint.Options{Dir: dir})
	if len(report.Findings) != 1 || len(report.Errors) != 3 || !strings.Contains(report.Errors[0].Message, "not a regular file") {
		t.Errorf("got %v and %v", places(report), report.Errors)
	}
}
