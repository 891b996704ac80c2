package source

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// outline lists every node of a body with its place.
func outline(body *hclsyntax.Body) (nodes []string) {
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case hclsyntax.Attributes, hclsyntax.Blocks:
		case *hclsyntax.LiteralValueExpr:
			nodes = append(nodes, fmt.Sprintf("%#v %#v", node.Val, node.Range()))
		case *hclsyntax.Body:
			// The file's own body starts at its first token, which may be a comment.
			if node != body {
				nodes = append(nodes, fmt.Sprintf("body %#v", node.Range()))
			}
		default:
			nodes = append(nodes, fmt.Sprintf("%T %#v", node, node.Range()))
		}
		return nil
	})
	slices.Sort(nodes) // Arguments come in no order.
	return append(nodes, fmt.Sprint(body.SrcRange.End.Byte, body.EndRange.End.Byte))
}

func TestPartsParseAsTheWholeDoes(t *testing.T) {
	block := "# é\nresource \"a\" \"b\" {\n  text = <<EOT\n}\n${x}\nEOT\n}\n" +
		"/*\n}\n*/\nlocals {\n  list = [{\n}\n]\n}\n\n"
	many := strings.Repeat(block, 1000)
	for name, test := range map[string]struct {
		text  string
		isCut bool
	}{
		"plain":          {many, true},
		"CRLF and BOM":   {byteOrderMark + strings.ReplaceAll(many, "\n", "\r\n"), true},
		"a late mistake": {many + "resource {{\n}\n}\n", true},
		"an argument":    {"a = 1\n" + many + "a = 2\n", true},
		"two arguments":  {"a = 1\n" + many + "b = {\n}\n" + many, true},
		"never closed":   {"x {\n" + many, false},
	} {
		t.Run(name, func(t *testing.T) {
			text := []byte(test.text)
			if isCut := len(partsOf(text, layoutOf(text).ends)) > 1; isCut != test.isCut {
				t.Errorf("cut into parts: %v", isCut)
			}
			requireSameAsHCL(t, text)
		})
	}
}

func FuzzProse(f *testing.F) {
	const long = `"a sentence that is long enough to be left out of the parse"`
	for _, text := range []string{
		"/*\n * licence\n */\n# é\nvariable \"a\" { // b\n  description = " + long + "\n}\n",
		"a = " + long + "\r\nb = { # c\r\n  \"é\" = " + long + "\r\n}\r\n",
		"a = " + long + " == b\nc = (d == " + long + "\n)\ne = 1 /*\n*/ + 2\n" +
			"f = \"${ # g\n{ h = " + long + "\n} }\"\n",
		"a = <<EOT\n# text\nb = " + long + "\n${ # c\nd }\nEOT\n",
		"a = " + long + "\na = 1 # twice\n",
		"a = [\n  " + long + ",\n  b ? c : " + long + ",\r\n  f(" + long + ",\n  ),\n  d[\n" + long + "\n],\n]\n",
	} {
		if len(layoutOf([]byte(text+"# end")).prose) == 0 {
			f.Errorf("no prose is found in %q", text)
		}
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if layoutOf(text).isPlain {
			requireSameAsHCL(t, text)
		}
	})
}

func requireSameAsHCL(t *testing.T, text []byte) {
	t.Helper()
	whole, want := hclsyntax.ParseConfig(text, "main.tf", hcl.InitialPos)
	body, got := parseNative(text, "main.tf", layoutOf(text))
	if got.Error() != want.Error() {
		t.Fatalf("got %v, want %v", got, want)
	}
	if want.HasErrors() {
		return
	}
	if diff := cmp.Diff(outline(whole.Body.(*hclsyntax.Body)), outline(body)); diff != "" {
		t.Error(diff)
	}
}
