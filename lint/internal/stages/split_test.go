package stages_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules"
)

const (
	chart = `resource "helm_release" "certs" {
  name       = "cert-manager"
  repository = "https://charts.jetstack.io"
  chart      = "cert-manager"
  set        = [{ name = "crds.enabled", value = "true" }]
}
`
	issuer = `resource "kubernetes_manifest" "issuer" {
  manifest = { apiVersion = "cert-manager.io/v1", kind = "ClusterIssuer", metadata = { name = "a" } }
}
`
	bystander = "resource \"terraform_data\" \"other\" {}\noutput \"id\" { value = terraform_data.other.id }\n"
)

func call(name, arguments string) string {
	return "module \"" + name + "\" {\n  source = \"./" + name + "\"\n  " + arguments + "\n}\n"
}

func splitOf(t *testing.T, files map[string]string) []lint.SplitRoot {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	set, err := rules.New(rules.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	report, err := lint.Stages(t.Context(), lint.Options{Dir: dir, Rules: set})
	if err != nil || len(report.Errors) > 0 || len(report.Roots) != 1 {
		t.Fatalf("want one root, got %+v, %v", report, err)
	}
	return report.Roots[0].Split
}

func TestASplitPartsOnlyTheModulesThatItMust(t *testing.T) {
	type root struct{ Resources, Parted []string }
	for name, test := range map[string]struct {
		files map[string]string
		want  []root
	}{
		"what lies beside the chart goes with it": {
			map[string]string{"main.tf": call("a", "") + issuer, "a/main.tf": chart + bystander},
			[]root{{Resources: []string{"module.a"}}, {Resources: []string{"kubernetes_manifest.issuer"}}},
		},
		"a module goes whole, although only a part of it is needed": {
			map[string]string{
				"main.tf":   call("a", "id = module.b.id") + call("b", "") + issuer,
				"a/main.tf": chart + "variable \"id\" {}\nresource \"terraform_data\" \"user\" { input = var.id }\n",
				"b/main.tf": bystander + "resource \"terraform_data\" \"unneeded\" {}\n",
			},
			[]root{{Resources: []string{"module.a", "module.b"}}, {Resources: []string{"kubernetes_manifest.issuer"}}},
		},
		"a module that nothing needs stays": {
			map[string]string{"main.tf": chart + call("a", "") + call("b", ""), "a/main.tf": issuer + bystander, "b/main.tf": bystander},
			[]root{{Resources: []string{"helm_release.certs"}}, {Resources: []string{"module.a", "module.b"}}},
		},
		"the instances of a module stay together": {
			map[string]string{"main.tf": chart + call("a", `for_each = toset(["x", "y"])`), "a/main.tf": issuer},
			[]root{{Resources: []string{"helm_release.certs"}}, {Resources: []string{"module.a"}}},
		},
		"a module holds a chart and its custom resource": {
			map[string]string{"main.tf": call("a", "") + call("b", ""), "a/main.tf": chart + issuer, "b/main.tf": bystander},
			[]root{
				{Resources: []string{"module.a.helm_release.certs"}, Parted: []string{"module.a"}},
				{Resources: []string{"module.a.kubernetes_manifest.issuer", "module.b"}, Parted: []string{"module.a"}},
			},
		},
		"a module is parted, and the one that it needs is not": {
			map[string]string{
				"main.tf":   call("a", "depends_on = [terraform_data.link]") + call("b", "") + "resource \"terraform_data\" \"link\" { input = module.b.id }\n",
				"a/main.tf": chart + issuer,
				"b/main.tf": bystander + "resource \"terraform_data\" \"unneeded\" {}\n",
			},
			[]root{
				{Resources: []string{"module.a.helm_release.certs", "module.b", "terraform_data.link"}, Parted: []string{"module.a"}},
				{Resources: []string{"module.a.kubernetes_manifest.issuer"}, Parted: []string{"module.a"}},
			},
		},
		"a module is parted between its own modules": {
			map[string]string{"main.tf": call("a", ""), "a/main.tf": call("x", "") + call("y", ""), "a/x/main.tf": chart + bystander, "a/y/main.tf": issuer + bystander},
			[]root{
				{Resources: []string{"module.a.module.x"}, Parted: []string{"module.a"}},
				{Resources: []string{"module.a.module.y"}, Parted: []string{"module.a"}},
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var got []root
			for _, part := range splitOf(t, test.files) {
				got = append(got, root{part.Resources, part.Parted})
			}
			if diff := cmp.Diff(test.want, got, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}
