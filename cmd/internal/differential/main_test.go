//go:build conformance

package differential

import (
	"os"
	"testing"

	"github.com/tfk8slint/tfk8slint/cmd/internal/lab"
)

var tools, errNoTools = lab.FindTools()

func TestMain(m *testing.M) {
	if errNoTools == nil {
		lab.Isolate()
	}
	m.Run()
}

func requireTools(t *testing.T) {
	t.Helper()
	if errNoTools != nil && os.Getenv("CI") == "true" {
		t.Fatal(errNoTools)
	} else if errNoTools != nil {
		t.Skip(errNoTools)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
