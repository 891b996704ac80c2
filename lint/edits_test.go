package lint_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfk8slint/tfk8slint/lint"
)

func TestEditsOfInputsCheckOnlyTheirRoots(t *testing.T) {
	unit := func(source, kind string) string {
		return "include {\n  path = find_in_parent_folders(\"root.hcl\")\n}\n" +
			"terraform { source = \"../../modules//" + source + "\" }\ninputs = { kind = " + kind + " }\n"
	}
	dir := tree{
		"modules/m/main.tf":     kindModule,
		"modules/other/main.tf": kindModule,
		"root.hcl":              "",
		"live/a/terragrunt.hcl": unit("m", `"Secret"`),
		"live/b/terragrunt.hcl": unit("m", `read_terragrunt_config("../../shared/kinds.hcl").locals.kind`),
		"live/c/terragrunt.hcl": unit("other", `read_terragrunt_config(find_in_parent_folders("env.hcl")).locals.kind`),
		"env.hcl":               `locals { kind = "Secret" }`,
		"shared/kinds.hcl":      `locals { kind = "Secret" }`,
		"plain/app/main.tf":     kindModule,
		"plain/envs/dev.tfvars": `kind = "Secret"`,
		"plain/vars/qa.tfvars":  `unrelated = 1`,
	}.write(t)
	options := withRules(t, lint.Options{Dir: dir, Workers: 1, Buffers: map[string][]byte{}})
	checked := 0
	counter := lint.Rule{ID: "counter", Check: func(*lint.Pass) { checked++ }}
	options.Rules.Rules = append(options.Rules.Rules, counter)
	workspace := lint.NewWorkspace(options)
	if _, err := workspace.Check(t.Context()); err != nil {
		t.Fatal(err)
	}

	for _, edit := range []struct {
		about, path, text string
		// checks counts the units and environments that are checked again.
		checks int
	}{
		{"a unit's inputs", "live/a/terragrunt.hcl", unit("m", `"Secrets"`), 1},
		{"a file that one unit reads", "shared/kinds.hcl", `locals { kind = "Pods" }`, 1},
		{"the include of all units", "root.hcl", "inputs = {}", 3},
		{"a nearer file of a name that is searched for", "live/env.hcl", `locals { kind = "Roles" }`, 1},
		{"a unit that is being typed", "live/a/terragrunt.hcl", "inputs = {", 1},
		{"the same unit, complete again", "live/a/terragrunt.hcl", unit("m", `"Secret"`), 1},
		{"an environment's values", "plain/envs/dev.tfvars", `kind = "Services"`, 2},
		{"a file that becomes an environment", "plain/vars/qa.tfvars", `kind = "Jobs"`, 3},
		{"a new variable file", "plain/envs/prod.tfvars", `kind = "Nodes"`, 6},
		{"a source, which leaves a module uncalled", "live/c/terragrunt.hcl", unit("m", `"Secret"`), 7},
	} {
		checked = 0
		workspace.SetBuffer(edit.path, []byte(edit.text))
		got, err := workspace.Check(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if checked != edit.checks {
			t.Errorf("%s: %d checks, want %d", edit.about, checked, edit.checks)
		}
		options.Buffers[edit.path] = []byte(edit.text)
		want, err := lint.Run(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		if difference := cmp.Diff(asJSON(t, want), asJSON(t, got)); difference != "" {
			t.Errorf("%s (-new run +workspace):\n%s", edit.about, difference)
		}
	}
}

func asJSON(t *testing.T, report any) string {
	t.Helper()
	encoded, err := json.MarshalIndent(report, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

func TestADependencyIsReadOnlyForItsToken(t *testing.T) {
	const (
		cluster = `
data "aws_eks_cluster_auth" "this" {
  name = "demo"
}
output "host" {
  value = "https://example.com"
}
`
		staticToken   = `output "token" { value = "static" }`
		expiringToken = `output "token" { value = data.aws_eks_cluster_auth.this.token }`
		app           = `
variable "host" {}
variable "token" {
  default = null
}
provider "kubernetes" {
  host  = var.host
  token = var.token
}
resource "kubernetes_namespace_v1" "app" {
  metadata {
    generate_name = "app-"
  }
}
`
		dependency = `dependency "eks.prod" { config_path = "../cluster" }` + "\n"
		outputs    = `dependency["eks.prod"].outputs`
	)
	dir := tree{
		"cluster/terragrunt.hcl":    "",
		"cluster/main.tf":           cluster + staticToken,
		"with-token/terragrunt.hcl": dependency + "inputs = { host = " + outputs + ".host, token = " + outputs + ".token }",
		"with-token/main.tf":        app,
		"without/terragrunt.hcl":    dependency + "inputs = { host = " + outputs + ".host }",
		"without/main.tf":           app,
	}.write(t)
	options := withRules(t, lint.Options{Dir: dir, Workers: 1})
	var checked []string
	note := func(pass *lint.Pass) { checked = append(checked, pass.Member().Root) }
	options.Rules.Rules = append(options.Rules.Rules, lint.Rule{ID: "note", Check: note})
	workspace := lint.NewWorkspace(options)
	if _, err := workspace.Check(t.Context()); err != nil {
		t.Fatal(err)
	}

	checked = nil
	workspace.SetBuffer("cluster/main.tf", []byte(cluster+expiringToken))
	got, err := workspace.Check(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	expect(t, got, "provider-short-lived-token with-token/main.tf:8")
	if difference := cmp.Diff([]string{"cluster", "with-token"}, checked); difference != "" {
		t.Errorf("checked again (-want +got):\n%s", difference)
	}
}
