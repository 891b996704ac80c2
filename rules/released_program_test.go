package rules_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"

	"github.com/tfk8slint/tfk8slint/lint"
)

// TestProgramOfTheFirstRelease is a rule that calls every method which the first release exported.
// That release wrote its expected output, so -update leaves it alone.
func TestProgramOfTheFirstRelease(t *testing.T) {
	var tour tour
	set := ruleSet(t)
	set.Rules = []lint.Rule{{ID: "tour", Severity: lint.Warning, Check: tour.visit}}
	// Fingerprints depend on where the repository starts.
	repository := t.TempDir()
	sample := filepath.Join(repository, "rules/testdata/api/sample")
	files{".git/HEAD": ""}.write(t, repository)
	if err := os.CopyFS(sample, os.DirFS("testdata/api/sample")); err != nil {
		t.Fatal(err)
	}
	report, err := lint.Run(t.Context(), lint.Options{Dir: sample, Rules: set, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	got := tour.String() + describeReport(report)
	want, err := os.ReadFile("testdata/api/released-output.txt")
	if diff := cmp.Diff(strings.Split(string(want), "\n"), strings.Split(got, "\n")); err != nil || diff != "" {
		t.Errorf("%v (-released +now)\n%s", err, diff)
	}
}

type tour struct {
	strings.Builder
	root *lint.Root
}

var blockCount = lint.Shared[int]{Analyse: func(pass *lint.Pass) int { return len(pass.Root.Resources(anyBlock)) }}

func anyBlock(lint.Mode, string) bool { return true }

func shortRange(at hcl.Range) string {
	return fmt.Sprintf("%s:%d-%d", filepath.Base(at.Filename), at.Start.Byte, at.End.Byte)
}

func addresses(resources []*lint.Resource) (found []string) {
	for _, resource := range resources {
		found = append(found, resource.Address())
	}
	return found
}

func (t *tour) visit(pass *lint.Pass) {
	root := pass.Root
	t.root = root
	locked, constraints := root.Requirement("hashicorp/kubernetes")
	names, listed := root.ListFiles("files", "*.yaml")
	fmt.Fprintln(t, filepath.Base(root.Dir()), root.Incomplete(), locked, constraints, names, listed, blockCount.Of(pass))
	fmt.Fprintln(t, addresses(root.Provisioned()), addresses(root.Dormant(anyBlock)))
	for _, document := range root.Documents(root.ReadFile("files/map.yaml")) {
		t.value("document name", root.Get(document, "metadata", "name"))
	}
	for _, p := range root.Providers() {
		fmt.Fprintln(t, p.BlockAddress(), p.Name(), p.Alias(), p.Source(), shortRange(p.Range()), p.Caller() == nil, addresses(p.Dependencies()))
		t.body(p.Body())
		pass.Report(lint.Problem{In: p, Value: p.Body().Attr("host"), Subject: "host", Message: "seen", Affects: root.Provisioned()})
	}
	all := root.Resources(anyBlock)
	for _, r := range all {
		fmt.Fprintln(t, r.Address(), r.BlockAddress(), r.Type(), r.Mode(), shortRange(r.Range()), r.Caller() != nil, r.Undecided(), r.Imported(),
			r.Excludes(all[0]), addresses(r.Dependencies()), len(r.ModuleSyntax()), len(root.Source(r.Range().Filename)), root.Facts().Attribute(r, "region"))
		if r.Mode() == lint.ModuleCall {
			fmt.Fprintln(t, "  offered", r.Offered("hashicorp/kubernetes")[0].BlockAddress())
		} else {
			fmt.Fprintln(t, "  provider", r.ProviderSource(), r.Provider().BlockAddress(), r.Provider().Body() == nil, len(r.Body().Origins()))
		}
		if deferral := r.Deferral(); deferral != nil {
			fmt.Fprintln(t, "  deferred", addresses(deferral.Causes), deferral.Conditional)
			t.steps(deferral.Trace())
		}
		t.body(r.Body())
	}
}

func (t *tour) body(body *lint.Body) {
	fmt.Fprintln(t, "  body", shortRange(body.Range()), body.Open(), body.Undecided(), body.Syntax().Type, body.Source().Kind(), body.Block("absent") == nil)
	for _, name := range body.Names() {
		if value := body.Attr(name); value.Exists() {
			t.value(name+" at "+shortRange(body.NameRange(name)), value)
			continue
		}
		for _, nested := range body.Blocks(name) {
			t.body(nested)
		}
	}
}

func (t *tour) value(name string, v lint.Value) {
	text, known := v.Text()
	written, isWritten := v.Written()
	read, isRead := v.FileRead()
	fmt.Fprintf(t, "    %s: %v %q %v %v %v %v %s\n", name, v.Kind(), text, known, v.Keys(), v.Shape().Keys(), v.Same(v.Shape()), shortRange(v.Range()))
	fmt.Fprintln(t, "     ", v.Open(), v.Secret(), v.Sensitive(), v.UnknownAtPlan(), v.IsText(), v.Conditional(), v.FromText(),
		shortRange(written), isWritten, read.Path.Kind(), read.Missing, isRead, v.Failure().Function, v.Failure().Message)
	if v.IsText() {
		fmt.Fprintln(t, "      pieces", len(t.root.Pieces(v)), len(t.root.Sketch(v)))
	}
	t.steps(v.Trace())
	for _, origin := range t.root.Origins(v) {
		fmt.Fprintln(t, "      origin", origin.Name(), origin.Resource != nil, origin.Path, origin.Applied, origin.AtPlan, origin.Conditional, addresses(origin.Causes()))
		t.steps(origin.Trace())
	}
	for _, item := range v.Items() {
		for side := range item.Alternatives() {
			t.value("item", side)
		}
	}
}

func (t *tour) steps(steps []lint.Step) {
	for _, step := range steps {
		fmt.Fprintln(t, "      step", step.Message, shortRange(step.Range), step.Resource != nil)
	}
}
