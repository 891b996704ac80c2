package lint_test

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/report"
	"github.com/tfk8slint/tfk8slint/rules"
)

func TestRoots(t *testing.T) {
	const wrongDefault = "manifest-unknown-kind modules/m/main.tf:2"
	right := call("m", "../modules/m", `kind = "ConfigMap"`)
	for name, test := range map[string]struct {
		files tree
		paths []string
		want  []string
	}{
		"an uncalled module takes its defaults": {want: []string{wrongDefault}},
		"a called module takes its caller's":    {files: tree{"prod/main.tf": right}},
		"given only the module":                 {files: tree{"prod/main.tf": right}, paths: []string{"modules"}},
		"given only its file":                   {files: tree{"prod/main.tf": right}, paths: []string{"modules/m/main.tf"}},
		"given only the caller":                 {files: tree{"prod/main.tf": call("m", "../modules/m", "")}, paths: []string{"prod"}, want: []string{wrongDefault}},
		"the caller's own findings stay out":    {files: tree{"prod/main.tf": right + misspelt}, paths: []string{"modules"}},
		"a file on the trace":                   {files: tree{"prod/main.tf": call("m", "../modules/m", "")}, paths: []string{"modules/m/main.tf"}, want: []string{wrongDefault}},
		"a source in a comment calls nothing":   {files: tree{"prod/main.tf": `# source = "../modules/m"`}, want: []string{wrongDefault}},
		"a backend makes a root":                {files: tree{"prod/main.tf": right, "modules/m/backend.tf": "terraform {\n  backend \"s3\" {}\n}\n"}, want: []string{wrongDefault}},
		"through a symlink":                     {files: tree{"prod/main.tf": call("m", "./link", `kind = "ConfigMap"`), "prod/link": "-> ../modules/m"}},
		"through a hidden folder":               {files: tree{"prod/main.tf": call("m", "../.relay", ""), ".relay/main.tf": right}},
		"hidden folders are not searched":       {files: tree{"prod/main.tf": right, ".old/main.tf": misspelt}},
		"Terragrunt sets the variables":         {files: tree{"live/terragrunt.hcl": `terraform { source = "${get_repo_root()}/modules//m" }` + "\ninputs = { kind = \"Secret\" }"}},
		"Terragrunt in a submodule": {files: tree{
			".git/HEAD": "", "modules/.git": "gitdir: ../.git/modules/modules",
			"modules/live/terragrunt.hcl": `terraform { source = "${get_repo_root()}//m" }` + "\ninputs = { kind = \"Secret\" }",
		}},
		"Terragrunt in place": {files: tree{"modules/m/terragrunt.hcl": `inputs = { kind = "ConfigMap" }`}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := tree{"modules/m/main.tf": kindModule}.write(t)
			test.files.writeTo(t, dir)
			expect(t, run(t, lint.Options{Dir: dir, Paths: test.paths}), test.want...)
		})
	}
}

func TestSharedFindingIsReportedOnce(t *testing.T) {
	report := run(t, lint.Options{Dir: tree{
		"m/main.tf": kindModule, "dev/main.tf": call("x", "../m", "count = 2"), "prod/main.tf": call("y", "../m", ""),
	}.write(t)})
	expect(t, report, "manifest-unknown-kind m/main.tf:2")
	wantInstances := []string{"module.x[0].kubernetes_manifest.this", "module.x[1].kubernetes_manifest.this", "module.y.kubernetes_manifest.this"}
	if found := report.Findings[0]; !slices.Equal(found.Roots, []string{"dev", "prod"}) || !slices.Equal(found.Instances, wantInstances) {
		t.Errorf("got roots %v and instances %v", found.Roots, found.Instances)
	}
}

func TestVariablePrecedence(t *testing.T) {
	dir := tree{
		"plain/main.tf": kindModule, "auto/main.tf": kindModule, "auto/terraform.tfvars": `kind = "FromTfvars"`, "extra.tfvars.json": `{"kind": "FromFile"}`,
	}.write(t)
	flag, file := lint.Variable{Name: "kind", Value: "FromFlag"}, lint.Variable{File: "extra.tfvars.json"}
	for want, options := range map[string]lint.Options{
		"FromEnvironment": {Paths: []string{"plain"}},
		"FromTfvars":      {Paths: []string{"auto"}},
		"FromFlag":        {Paths: []string{"auto"}, Variables: []lint.Variable{file, flag}},
		"FromFile":        {Paths: []string{"auto"}, Variables: []lint.Variable{flag, file}},
	} {
		options.Dir, options.Environ = dir, []string{"TF_VAR_kind=FromEnvironment"}
		if want == "FromEnvironment" {
			want = `"…"` // It may be a secret.
		}
		if report := run(t, options); len(report.Findings) != 1 || !strings.Contains(report.Findings[0].Message, want) {
			t.Errorf("want %s, got %v", want, report.Findings)
		}
	}
}

func TestRefusedFilesGetOneMessage(t *testing.T) {
	utf16 := "\xff\xfe" + strings.Join(strings.Split(misspelt, ""), "\x00") + "\x00"
	for cause, files := range map[string]tree{
		"UTF-16":                {"a.tf": utf16},
		"CR alone":              {"a.tf": "# comment\r" + strings.ReplaceAll(misspelt, "\n", "\r")},
		"Terraform 0.11 syntax": {"a.tf": "resource \"a\" \"b\" {\n  tags {\n    \"a\" = 1\n    \"b\" = 2\n  }\n}\n"},
		"byte order mark":       {"a.tf.json": "\xef\xbb\xbf{}"},
		"not UTF-8":             {"a.tf": "locals {\n  a = \"caf\xe9\"\n}\n"},
		"expects a JSON object": {"a.tf.json": `{"resource": {"a": 1}}`},
		"takes two labels":      {"a.tf": `resource "a" {}`},
		"Invalid expression":    {"terraform.tfvars": "a = \n"},
	} {
		files["main.tf"] = misspelt
		report := run(t, lint.Options{Dir: files.write(t)})
		if len(report.Errors) != 1 || !strings.Contains(report.Errors[0].Message, cause) || len(report.Findings) != 1 {
			t.Errorf("want one message about %q and the other file's finding, got %v and %v", cause, report.Errors, places(report))
		}
	}
}

func TestOtherFilesThatTerraformRefuses(t *testing.T) {
	for name, test := range map[string]struct {
		files tree
		want  string
	}{
		"CR before a last LF": {tree{"main.tf": "# a\r" + strings.ReplaceAll(kindModule, "\n", "\r") + "\n"}, "main.tf: the file's lines end in CR"},
		"Latin-1 in file":     {tree{"main.tf": object("x", `file("a")`), "a": "caf\xe9"}, "a: the file is not UTF-8"},
		"UTF-16 template":     {tree{"main.tf": object("x", `templatefile("a", {})`), "a": "\xff\xfea\x00"}, "a: the file is not UTF-8"},
	} {
		if errors := run(t, lint.Options{Dir: test.files.write(t)}).Errors; len(errors) != 1 || !strings.HasPrefix(errors[0].File+": "+errors[0].Message, test.want) {
			t.Errorf("%s: got %v, want %q", name, errors, test.want)
		}
	}
	expect(t, run(t, lint.Options{Dir: tree{"main.tf": object("x", `try(file("a"), "Secret")`), "a": "caf\xe9"}.write(t)}))
}

func TestChartsAsPeopleSaveThem(t *testing.T) {
	files := withChart("", "")
	files["bad/c/templates/a.yaml"] = "\uFEFFapiVersion: apiextensions.k8s.io/v1\r\nkind: CustomResourceDefinition\r\n{{/* caf\xe9 */}}\r\n" +
		"metadata: {name: widgets.example.com}\r\nspec:\r\n  group: example.com\r\n  scope: Namespaced\r\n" +
		"  names:\r\n    kind: Widget0\r\n    plural: widgets\r\n" +
		"  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]\r\n"
	expect(t, run(t, lint.Options{Dir: files.write(t)}), "manifest-crd-same-apply bad/main.tf:5")
}

func TestBrokenFilesCauseNoFindings(t *testing.T) {
	report := run(t, lint.Options{Dir: tree{
		"prod/main.tf": call("m", "../m", `kind = "ConfigMap"`) + misspelt + "resource {{",
		"m/main.tf":    kindModule + misspelt,
	}.write(t)})
	// The module is still checked, but not with the default that its caller replaces.
	if got := places(report); len(report.Errors) != 1 || !slices.Equal(got, []string{"manifest-unknown-kind m/main.tf:3"}) {
		t.Errorf("got %v and %v", got, report.Errors)
	}
}

func TestNothingToCheckIsAnError(t *testing.T) {
	dir := tree{"empty/readme.md": "", "other/main.tf": ""}.write(t)
	for path, want := range map[string]string{"missing": "no such file", "empty": "no Terraform files", "empty/readme.md": "not a Terraform file"} {
		if report := run(t, lint.Options{Dir: dir, Paths: []string{path}}); len(report.Errors) != 1 || !strings.Contains(report.Errors[0].Message, want) {
			t.Errorf("%s: got %v, want %q", path, report.Errors, want)
		}
	}
}

func TestColumnUnits(t *testing.T) {
	result := run(t, lint.Options{Dir: tree{"main.tf": "\xef\xbb\xbf/* e\u0301 😀 */" + misspelt}.write(t)})
	ascii := strings.Index(misspelt, `"ConfigMaps"`)
	want := report.Position{Line: 1, Column: 11 + ascii, Byte: 17 + ascii, ByteColumn: 18 + ascii, UTF16Column: 12 + ascii}
	if got := result.Findings[0].Range.Start; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTraceReachesTheLineOfYAML(t *testing.T) {
	const first, second = "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n---\n", "apiVersion: v1\nmetadata: {name: ${name}}\n\nkind: Namespaces\n"
	for manifest, text := range map[string]string{
		`yamldecode(templatefile("a.yaml", { name = "a" }))`:                "%{ if true ~}\n# one\n%{ endif ~}\n# two\n" + second,
		`yamldecode(split("---", file("a.yaml"))[1])`:                       first + strings.Replace(second, "${name}", "a", 1),
		`provider::kubernetes::manifest_decode_multi(file("a.yaml"))[1]`:    first + strings.Replace(second, "${name}", "a", 1),
		`yamldecode(templatefile("a.yaml", { name = var.name }))`:           "\n\n\n\n" + second,
		`merge(yamldecode(replace(file("a.yaml"), "$${name}", "a")), null)`: "\n\n\n\n" + second,
	} {
		report := run(t, lint.Options{Dir: tree{
			"main.tf": "variable \"name\" {}\nresource \"kubernetes_manifest\" \"a\" {\n  manifest = " + manifest + "\n}\n", "a.yaml": text,
		}.write(t)})
		expect(t, report, "manifest-unknown-kind main.tf:3")
		for _, found := range report.Findings {
			if n := len(found.Trace); n == 0 || found.Trace[n-1].File != "a.yaml" || found.Trace[n-1].Range.Start.Line != 8 {
				t.Errorf("%s: the trace is %v", manifest, found.Trace)
			}
		}
	}
}

func TestJSONSyntax(t *testing.T) {
	expect(t, run(t, lint.Options{Dir: tree{"main.tf.json": `{
  "variable": {"secrets": {"type": "list(object({name = optional(string)}))", "default": [{}]}},
  "resource": {"kubernetes_pod_v1": {"a": {
    "metadata": {"name": "a"},
    "spec": [{
      "container": {"name": "a", "image": "a"},
      "dynamic": {"image_pull_secrets": {"for_each": "${var.secrets}", "content": {"name": "${image_pull_secrets.value.name}"}}},
      "volume": [{}]
    }]
  }}}
}`}.write(t)}), "block-empty main.tf.json:7", "block-empty main.tf.json:8")
}

func TestWorkspaceFollowsEdits(t *testing.T) {
	dir := tree{"m/main.tf": kindModule, "a/main.tf": call("m", "../m", `kind = file("kind")`), "a/kind": "ConfigMap", "b/main.tf": misspelt}.write(t)
	options := withRules(t, lint.Options{Dir: dir})
	checked := 0
	options.Rules.Rules, options.Workers = append(options.Rules.Rules, lint.Rule{ID: "counter", Check: func(*lint.Pass) { checked++ }}), 1
	workspace := lint.NewWorkspace(options)
	check := func(roots int, want ...string) {
		t.Helper()
		checked = 0
		report, err := workspace.Check(t.Context())
		if err != nil || checked != roots {
			t.Fatalf("checked %d roots, want %d: %v", checked, roots, err)
		}
		expect(t, report, want...)
	}
	const inB, inModule = "manifest-unknown-kind b/main.tf:1", "manifest-unknown-kind m/main.tf:2"
	check(2, inB)
	check(0, inB)
	workspace.SetBuffer(filepath.Join(dir, "a/kind"), []byte("Pods"))
	check(1, inB, inModule)
	workspace.Reload("a/kind")
	check(1, inB)
	workspace.SetBuffer("a/main.tf", nil) // the module is now uncalled, and so a root
	check(2, inB, inModule)
	workspace.SetBuffer("b/main.tf", nil)
	workspace.SetBuffer("b/new.tf", []byte("\n"+misspelt))
	check(1, "manifest-unknown-kind b/new.tf:2", inModule)
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	options := withRules(t, lint.Options{Dir: tree{"a/main.tf": misspelt, "b/main.tf": misspelt}.write(t), Workers: 1})
	options.Progress = func(int, int) { cancel() }
	workspace := lint.NewWorkspace(options)
	if _, err := workspace.Check(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if report, err := workspace.Check(t.Context()); err != nil || len(report.Findings) != 2 {
		t.Errorf("the next check gives %v, %v", report, err)
	}
}

func TestWorkspaceFollowsTerragruntAndCRDFiles(t *testing.T) {
	crd := func(scope string) []byte {
		return []byte("apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  group: example.com\n  scope: " + scope +
			"\n  names: {kind: Widget0}\n  versions: [{name: v1, served: true}]\n")
	}
	dir := tree{
		"modules/m/main.tf": kindModule + widget, "crd.yaml": string(crd("Namespaced")),
		"live/terragrunt.hcl": "terraform { source = \"../modules//m\" }\ninputs = yamldecode(file(\"inputs.yaml\"))", "live/inputs.yaml": "kind: Secret",
	}.write(t)
	set, _ := rules.New(rules.Settings{})
	workspace := lint.NewWorkspace(lint.Options{Dir: dir, Rules: set})
	check := func(want ...string) {
		t.Helper()
		report, err := workspace.Check(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		expect(t, report, want...)
	}
	check()
	workspace.SetBuffer("live/inputs.yaml", []byte("kind: Secrets"))
	check("manifest-unknown-kind modules/m/main.tf:2")
	workspace.SetBuffer("modules/m/main.tf", []byte(widget))
	check()
	workspace.SetBuffer("crd.yaml", crd("Cluster"))
	check("manifest-namespace modules/m/main.tf:1")
}
