//go:build conformance

package conformance

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"slices"
	"testing"

	"github.com/tfk8slint/tfk8slint/lint"
)

// tfk8slint runs the real command in dir, and returns its standard output.
func tfk8slint(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	binary, err := buildLinter()
	must(t, err)
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), binary, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	stdout, err := cmd.Output()
	// Status 1 only says that there are findings.
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("tfk8slint %q: %v\n%s%s", args, err, stdout, &stderr)
	}
	return stdout
}

func decode[T any](t *testing.T, output []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(output, &value); err != nil {
		t.Fatalf("%v in:\n%s", err, output)
	}
	return value
}

func findings(t *testing.T, f files) []lint.Finding {
	t.Helper()
	return findingsIn(t, f.checkOut(t))
}

func findingsIn(t *testing.T, dir string) []lint.Finding {
	t.Helper()
	return decode[lint.Report](t, tfk8slint(t, dir, "--format", "json", ".")).Findings
}

func where(all []lint.Finding, keep func(lint.Finding) bool) []lint.Finding {
	return slices.DeleteFunc(slices.Clone(all), func(f lint.Finding) bool { return !keep(f) })
}

func serious(f lint.Finding) bool { return f.Severity >= lint.Warning }

func at(moment lint.When) func(lint.Finding) bool {
	return func(f lint.Finding) bool { return f.When == moment }
}

func requireClean(t *testing.T, f files) {
	t.Helper()
	for _, finding := range where(findings(t, f), serious) {
		t.Fatalf("unexpected %s of %s: %s", finding.Severity, finding.Rule, finding.Message)
	}
}
