package rules_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/report"
	"github.com/tfk8slint/tfk8slint/rules/internal/chart"
	"github.com/tfk8slint/tfk8slint/rules/internal/chart/render"
)

func TestAnUnrelatedEditRendersNothingAgain(t *testing.T) {
	const (
		release  = "resource \"helm_release\" \"app\" {\n  name  = \"app\"\n  chart = \"./chart\"\n  values = [file(\"values.yaml\")]\n}\n"
		template = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Values.name }}\n"
	)
	dir := t.TempDir()
	files{
		"app/main.tf": release, "app/other.tf": "locals {}\n", "app/values.yaml": "name: a\n",
		"app/chart/Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}\n", "app/chart/templates/main.yaml": template,
		"other/main.tf": "resource \"kubernetes_namespace_v1\" \"a\" {\n  metadata {\n    name = \"a\"\n  }\n}\n",
	}.write(t, dir)

	// Each render makes a new Result. A rule that runs after the others sees the one that they have used.
	renders, checks := map[*render.Result]bool{}, 0
	set := ruleSet(t)
	set.Rules = append(set.Rules, lint.Rule{ID: "renders", Severity: report.Error, Summary: "collects the renders", Check: func(pass *lint.Pass) {
		for _, resource := range chart.Releases(pass) {
			if rendered := chart.Of(pass, resource).Rendered; rendered != nil {
				renders[rendered.Result] = true
				checks++
			}
		}
	}})
	workspace := lint.NewWorkspace(lint.Options{Dir: dir, Rules: set, Workers: 1})
	for _, step := range []struct {
		file, text string
		// rechecks is true if the release's root must be checked again, so that only the store can save the render.
		rechecks bool
		renders  int
	}{
		{"app/main.tf", release, true, 1},
		{"app/other.tf", "locals {\n  a = 1\n}\n", true, 1},
		{"app/other.tf", "locals {\n  a = 2\n}\n", true, 1},
		{"other/main.tf", "locals {}\n", false, 1},
		{"other/new.tf", "locals {}\n", false, 1},
		{"app/main.tf", "# The release moves down.\n" + release, true, 1},
		{"app/values.yaml", "name: b\n", true, 2},
		{"app/chart/templates/main.yaml", template + "data: {}\n", true, 3},
	} {
		before := checks
		workspace.SetBuffer(filepath.Join(dir, step.file), []byte(step.text))
		report, err := workspace.Check(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if len(report.Errors) > 0 || len(renders) != step.renders || step.rechecks && checks == before {
			t.Fatalf("after %s: %d renders, want %d; %d new checks; errors %v", step.file, len(renders), step.renders, checks-before, report.Errors)
		}
	}
}

// A workspace keeps a root's charts, and remembers which of their objects have passed. Neither may outlast its cause.
func TestEditsOfChartsAreSeen(t *testing.T) {
	const (
		releases = `
resource "helm_release" "first" {
  name  = "first"
  chart = "./first"
}
resource "helm_release" "second" {
  name  = "second"
  chart = "./second"
}
`
		metadata = "{apiVersion: v2, name: app, version: 1.0.0}\n"
		valid    = "{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ .Release.Name }}-{{ .Values.name }} }}\n"
		widget   = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {size: 3}}\n"
	)
	definition := func(sizeType string) string {
		return `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
  metadata: {name: widgets.example.com},
  spec: {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets},
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object,
      properties: {spec: {type: object, properties: {size: {type: ` + sizeType + `}}}}}}}]}}`
	}
	dir := t.TempDir()
	files{
		"main.tf":                    releases,
		"first/Chart.yaml":           metadata,
		"first/values.yaml":          "name: a\n",
		"first/templates/main.yaml":  valid,
		"first/templates/other.yaml": widget,
		"first/crds/widget.yaml":     definition("integer"),
		"second/Chart.yaml":          metadata,
		"second/values.yaml":         "name: a\n",
		"second/templates/main.yaml": valid,
	}.write(t, dir)

	workspace := lint.NewWorkspace(lint.Options{Dir: dir, Rules: ruleSet(t)})
	for _, step := range []struct {
		file, text string
		want       []string
	}{
		{"main.tf", releases, nil},
		{"second/values.yaml", "name: UPPER\n", []string{"object-invalid"}},
		{"first/values.yaml", "name: b\n", []string{"object-invalid"}},
		{"second/.helmignore", "templates/main.yaml\n", nil},
		// The root has not read the new folder, so only its next check sees the file.
		{"second/templates/new/main.yaml", valid, nil},
		{"main.tf", releases + "\n", []string{"object-invalid"}},
		{"second/values.yaml", "name: a\n", nil},
		{"first/crds/widget.yaml", definition("string"), []string{"object-schema"}},
		{"first/crds/widget.yaml", definition("integer"), nil},
	} {
		files{step.file: step.text}.write(t, dir)
		workspace.Reload(filepath.Join(dir, step.file))
		checked, err := workspace.Check(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, finding := range checked.Findings {
			got = append(got, finding.Rule)
		}
		if !slices.Equal(got, step.want) {
			t.Errorf("after %s: found %v, want %v", step.file, got, step.want)
		}
	}
}
