package provider

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/edit"
)

// removeLoadConfigFile keeps what the argument did. A value that another run may set otherwise has no one translation.
func removeLoadConfigFile(root *lint.Root, body *lint.Body, argument *hclsyntax.Attribute) []lint.Change {
	loads, _ := body.Attr(argument.Name).Text()
	hasPath := body.Attr("config_path").Exists() || body.Attr("config_paths").Exists()
	switch {
	case !edit.IsNative(argument.SrcRange) || loads == "" || len(argument.Expr.Variables()) > 0 || loads == "false" && hasPath:
		return nil
	case loads == "true" && !hasPath:
		return []lint.Change{{Range: argument.SrcRange, Text: `config_path = "~/.kube/config"`}}
	}
	return []lint.Change{edit.Removal(root, argument.SrcRange)}
}
