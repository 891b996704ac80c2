package provider

import (
	"slices"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/module"
	"github.com/tfk8slint/tfk8slint/lint/value"
	"github.com/tfk8slint/tfk8slint/rules/internal/facts"
)

// transparentFunctions leave an encoding or a host as it is.
var transparentFunctions = []string{"trimspace", "chomp", "join", "compact", "try"}

// changesForm reports whether a step that is applied to a value may change its encoding or its scheme.
func changesForm(step string) bool { return !slices.Contains(transparentFunctions, step) }

// withConclusion returns a trace that leads to the block that an origin reads, and says there what
// matters about it. When and why that block is read is beside the point.
func withConclusion(origin eval.Origin, conclusion string) []value.Step {
	origin.AtPlan = false
	trace := origin.Trace()
	trace[len(trace)-1].Message = conclusion
	return trace
}

// isCertainlySet reports whether one side of a setting's value is certain to be neither null nor empty.
func isCertainlySet(pass *lint.Pass, side value.Value) bool {
	if text, isKnown := side.Text(); isKnown {
		return text != ""
	}
	_, isFromFile := side.FileRead()
	return isFromFile || isIssued(pass, side)
}

// isIssued reports whether a credential is unknown, and comes from something that never gives a blank.
func isIssued(pass *lint.Pass, credential value.Value) bool {
	return slices.ContainsFunc(pass.TokenOrigins(credential), func(origin eval.Origin) bool {
		switch resource := origin.Resource; {
		case origin.Conditional && !credential.Conditional():
			return false // The value has another side, which may be blank.
		case resource == nil || resource.Type() == "terraform_remote_state":
			// A variable or remote state may be null, but base64decode() would fail on that.
			return slices.Contains(origin.Applied, "base64decode")
		case resource.Mode() == module.Call:
			// So may a module's output that we have no facts about.
			moduleFacts, _ := facts.Of(pass).ModuleOf(resource)
			return moduleFacts.Outputs[origin.Path].Known != ""
		}
		return !mayNotBeIssued(pass, origin)
	})
}

// mayNotBeIssued reports whether an origin is a credential that its cluster may leave blank.
func mayNotBeIssued(pass *lint.Pass, origin eval.Origin) bool {
	credential := facts.Of(pass).CredentialOf(origin)
	if !credential.MayBeEmpty {
		return false
	}
	body := origin.Resource.Body()
	if credential.EmptyWith != "" && origin.Resource.Mode() == module.Managed {
		return body.Block(credential.EmptyWith) != nil
	}
	isAskedFor, _ := body.AttrAt(credential.IssuedIf).Truth()
	return !isAskedFor
}
