//go:build conformance

package differential

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// terraform returns a sample's resource, and the variables that it needs.
func (s sample) terraform() string {
	var source strings.Builder
	for _, v := range variablesIn(s.object) {
		source.WriteString("\n" + v.declaration())
	}
	fmt.Fprintf(&source, "\n# %s\nresource \"kubectl_manifest\" %q {\n  yaml_body = yamlencode(%s)\n}\n",
		oneLine(s.String()), s.label, render(s.object))
	return source.String()
}

// render writes a node as an HCL expression.
func render(n node) string {
	var parts []string
	switch n := n.(type) {
	case nil:
		return "null"
	case string:
		return `"` + escape(n) + `"`
	case variable:
		if n.before == "" && n.after == "" {
			return "var." + n.name
		}
		return `"` + escape(n.before) + "${var." + n.name + "}" + escape(n.after) + `"`
	case mapping:
		for _, key := range sortedKeys(n) {
			parts = append(parts, render(key)+" = "+render(n[key])+"\n")
		}
		return "{\n" + strings.Join(parts, "") + "}"
	case list:
		for _, element := range n {
			parts = append(parts, render(element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return fmt.Sprint(n)
}

var templateEscaper = strings.NewReplacer("${", "$${", "%{", "%%{")

func escape(text string) string {
	quoted := strconv.Quote(text)
	return templateEscaper.Replace(quoted[1 : len(quoted)-1])
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// The comparison means nothing unless the linter and the server are given the same object.
func TestRenderingKeepsTheObject(t *testing.T) {
	t.Parallel()
	samples := makeSamples(readOriginals(t), *seed)
	for i, s := range obscured(samples, *seed) {
		inputs := map[string]cty.Value{}
		for _, v := range variablesIn(s.object) {
			inputs[v.name] = evaluate(t, v.hidden, nil)
		}
		value := evaluate(t, s.object, &hcl.EvalContext{Variables: map[string]cty.Value{"var": cty.ObjectVal(inputs)}})
		got, err := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
		must(t, err)
		want, err := json.Marshal(samples[i].object)
		must(t, err)
		if string(got) != string(want) {
			t.Fatalf("%s evaluates to\n%s\nand not\n%s", s, got, want)
		}
	}
}

func evaluate(t *testing.T, n node, scope *hcl.EvalContext) cty.Value {
	t.Helper()
	expression, diagnostics := hclsyntax.ParseExpression([]byte(render(n)), "sample.tf", hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	value, diagnostics := expression.Value(scope)
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	return value
}
