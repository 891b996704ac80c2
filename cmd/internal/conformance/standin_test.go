//go:build conformance

package conformance

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// standIns rewrites a configuration so that it needs no cloud, registry or kubelet. Replaced blocks
// leave blank lines behind, so that Terraform's errors still point into the original.
type standIns struct {
	// testdata is an absolute path.
	testdata   string
	cloudTypes []string
	reference  *regexp.Regexp
	// waits cuts waits short, in place of turning them off.
	waits bool
}

var (
	registryModules = map[string]string{`"terraform-aws-modules/eks/aws"`: "eks"}
	waitsForPods    = regexp.MustCompile(`^kubernetes_(deployment|stateful_set|daemon_?set)(_v1)?$`)
	canWait         = regexp.MustCompile(`^kubectl_manifest$|^kubernetes_(deployment|stateful_set|daemon_?set|job|pod|persistent_volume_claim)(_v1)?$`)
)

// anyChartSeries starts the version of charts/any. A release that asks for it keeps its version argument.
const anyChartSeries = "0.1."

// The type stands apart in the file name, which redirect would otherwise take for a reference.
const resourceStandIn = `resource "terraform_data" %q {
  input            = jsondecode(file(pathexpand("~/cloud/${%q}.json")))
  triggers_replace = %s
  provisioner "local-exec" {
    command = "sleep $${CLOUD_SECONDS:-0}"
  }
%s}
`

const lookupStandIn = `data "external" %q {
  program = ["cloud-lookup", %q]
  query   = { arguments = jsonencode(%s) }
%s}
`

func loadStandIns(t *testing.T) standIns {
	t.Helper()
	testdata, err := filepath.Abs("testdata")
	must(t, err)
	s := standIns{testdata: testdata}
	for name := range readFiles(t, "testdata/cloud") {
		s.cloudTypes = append(s.cloudTypes, strings.TrimSuffix(name, ".json"))
	}
	s.reference = regexp.MustCompile(`\b(data\.)?(` + strings.Join(s.cloudTypes, "|") + `)\.(\w+)(\[[^\]]*\])?(\.\w+)?`)
	return s
}

func (s standIns) apply(t *testing.T, original files) files {
	t.Helper()
	result := maps.Clone(original)
	for name, source := range original {
		if path.Ext(name) != ".tf" {
			continue
		}
		file, diagnostics := hclsyntax.ParseConfig([]byte(source), name, hcl.InitialPos)
		if diagnostics.HasErrors() {
			t.Fatal(diagnostics)
		}
		var edits []edit
		added := ""
		for _, block := range file.Body.(*hclsyntax.Body).Blocks {
			b := sourceBlock{block, file.Bytes}
			if replacement := s.replacement(b); replacement != "" || s.isCloudProvider(b) {
				span := block.Range()
				edits = append(edits, edit{span, strings.Repeat("\n", span.End.Line-span.Start.Line)})
				added += "\n" + replacement
			} else if block.Type == "resource" {
				edits = append(edits, s.adjustments(b)...)
			}
		}
		slices.SortFunc(edits, func(a, b edit) int { return b.span.Start.Byte - a.span.Start.Byte })
		for _, e := range edits {
			source = source[:e.span.Start.Byte] + e.text + source[e.span.End.Byte:]
		}
		result[name] = s.redirect(source + added)
	}
	return result
}

// isCloudProvider reports a provider block that the stand-ins do not need, and init could not install.
func (s standIns) isCloudProvider(b sourceBlock) bool {
	return b.Type == "provider" && slices.ContainsFunc(s.cloudTypes, func(cloudType string) bool {
		return strings.HasPrefix(cloudType, b.Labels[0]+"_")
	})
}

// replacement turns a cloud resource into terraform_data, whose output is unknown until it is
// applied, and a cloud lookup into data "external". Both keep the original's dependencies.
func (s standIns) replacement(b sourceBlock) string {
	if module, ok := registryModules[b.argument("source")]; ok && b.Type == "module" {
		return fmt.Sprintf("module %q {\nsource = %q\n%s}\n", b.Labels[0], filepath.Join(s.testdata, "modules", module), b.metaArguments())
	}
	if len(b.Labels) != 2 || !slices.Contains(s.cloudTypes, b.Labels[0]) {
		return ""
	}
	cloudType, name := b.Labels[0], strings.Join(b.Labels, "_")
	switch b.Type {
	case "resource":
		return fmt.Sprintf(resourceStandIn, name, cloudType, b.allValues(), b.metaArguments())
	case "data":
		return fmt.Sprintf(lookupStandIn, name, cloudType, b.allValues(), b.metaArguments())
	}
	return ""
}

// adjustments point a release of a public chart at a local one, and stop waits for pods. An override
// file would not do: with one, Terraform lets an unsupported block in the original pass.
func (s standIns) adjustments(b sourceBlock) (edits []edit) {
	if s.waits && canWait.MatchString(b.Labels[0]) {
		return []edit{{b.CloseBraceRange, "timeouts { create = \"3s\" }\n}"}}
	}
	if waitsForPods.MatchString(b.Labels[0]) && b.argument("wait_for_rollout") == "" {
		return []edit{{b.CloseBraceRange, "wait_for_rollout = false\n}"}}
	}
	repository := b.argument("repository")
	if b.Labels[0] != "helm_release" || repository == "" || strings.Contains(repository, repositoryAddress) || strings.HasPrefix(repository, `"file://`) {
		return nil
	}
	chart := filepath.Join(s.testdata, "charts", strings.Trim(b.argument("chart"), `"`))
	if _, err := os.Stat(filepath.Join(chart, "Chart.yaml")); err != nil {
		chart = filepath.Join(s.testdata, "charts", "any")
	}
	values := map[string]string{"chart": strconv.Quote(chart), "repository": "null"}
	if !strings.HasPrefix(b.argument("version"), `"`+anyChartSeries) {
		values["version"] = "null"
	}
	for name, value := range values {
		if attribute, ok := b.Body.Attributes[name]; ok {
			edits = append(edits, edit{attribute.Expr.Range(), value})
		}
	}
	return edits
}

// redirect points references and -target addresses at the stand-ins.
func (s standIns) redirect(text string) string {
	return s.reference.ReplaceAllStringFunc(text, func(reference string) string {
		part := s.reference.FindStringSubmatch(reference)
		isData, instance, attribute := part[1] != "", part[2]+"_"+part[3]+part[4], part[5]
		switch {
		case isData && attribute == "":
			return "data.external." + instance
		case isData:
			return "jsondecode(base64decode(data.external." + instance + ".result.attributes))" + attribute
		case attribute == "":
			return "terraform_data." + instance
		case attribute == ".name": // set in the configuration, so known at plan
			return "terraform_data." + instance + ".input.name"
		}
		return "terraform_data." + instance + ".output" + attribute
	})
}

type edit struct {
	span hcl.Range
	text string
}

type sourceBlock struct {
	*hclsyntax.Block
	source []byte
}

var metaArguments = []string{"count", "for_each", "depends_on"}

// argument returns the source text of an argument's value, or "".
func (b sourceBlock) argument(name string) string {
	if attribute, ok := b.Body.Attributes[name]; ok {
		return string(attribute.Expr.Range().SliceBytes(b.source))
	}
	return ""
}

func (b sourceBlock) metaArguments() (lines string) {
	for _, name := range metaArguments {
		if value := b.argument(name); value != "" {
			lines += name + " = " + value + "\n"
		}
	}
	for _, nested := range b.Body.Blocks {
		if value := (sourceBlock{nested, b.source}).argument("prevent_destroy"); nested.Type == "lifecycle" && value != "" {
			lines += "lifecycle { prevent_destroy = " + value + " }\n"
		}
	}
	return lines
}

// allValues returns a tuple of the values of the ordinary arguments, at any depth.
func (b sourceBlock) allValues() string {
	var values []string
	for _, name := range slices.Sorted(maps.Keys(b.Body.Attributes)) {
		if !slices.Contains(metaArguments, name) && name != "provider" {
			values = append(values, b.argument(name))
		}
	}
	for _, nested := range b.Body.Blocks {
		values = append(values, sourceBlock{nested, b.source}.allValues())
	}
	return "[" + strings.Join(values, ", ") + "]"
}
