// Package helm holds the rules about Helm releases.
package helm

import (
	"cmp"
	"embed"

	"github.com/tfk8slint/tfk8slint/rules/internal/object"
	"github.com/tfk8slint/tfk8slint/rules/internal/words"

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
		helmReleaseInvalid,
		helmRenderFails,
		helmValueUnused,
		helmCRDOrder,
	}
}

// whenInstalled returns the moment at which a release renders its chart.
func whenInstalled(resource *lint.Resource) lint.When {
	if resource.Mode() == lint.Data && resource.Deferral() == nil {
		return lint.AtPlan
	}
	return lint.AtApply
}

// report lowers a problem that rests on an empty default, which whoever applies the root may always replace.
func report(pass *lint.Pass, resource *lint.Resource, problem lint.Problem) {
	problem.In, problem.Message = resource, object.Label(resource)+" "+problem.Message
	text, _ := problem.Value.Text()
	switch {
	case lint.RestsOnPlaceholder(pass.Root, problem.Value) || words.IsPlaceholder(text) && len(problem.Value.Trace()) > 0:
		problem.Severity = lint.Info
		problem.Message += " (with a value that looks yet to be filled in)"
	case lint.RestsOnEmptyDefault(pass.Root, problem.Value):
		problem.Severity = min(cmp.Or(problem.Severity, lint.Warning), lint.Warning)
	}
	pass.Report(problem)
}
