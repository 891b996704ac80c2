// Package helm holds the rules about Helm releases.
package helm

import (
	"embed"

	"github.com/tfk8slint/tfk8slint/lint"
)

// Pages holds the manual page of each rule, named by its id.
//
//go:embed *.md
var Pages embed.FS

func Rules() []lint.Rule {
	return []lint.Rule{
		helmSetSyntax,
		helmValuesNotYAML,
	}
}
