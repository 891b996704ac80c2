package lint

import (
	"iter"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint/internal/eval"
	"github.com/tfk8slint/tfk8slint/lint/internal/run"
	"github.com/tfk8slint/tfk8slint/lint/internal/value"
	"github.com/tfk8slint/tfk8slint/lint/internal/view"
)

// WhyUnknown says why a value, or its first unknown part, is unknown. It is "" for a known value.
func WhyUnknown(v Value) string { return value.Value(v).Why().String() }

// Failures yields the parts of a block's arguments that Terraform cannot evaluate, with their dotted paths.
func Failures(r *Resource) iter.Seq2[string, Value] { return view.Failures(r) }

// InstancesWaitOn returns the origins of a block's own count or for_each, if that is unknown at plan.
func InstancesWaitOn(r *Resource) []Origin { return view.InstancesWaitOn(r) }

// Standalone reports whether a root shows signs of being applied as it is. One that does not may be a
// module for callers that are not in the repository.
func Standalone(root *Root) bool { return view.Evaluator(root).Standalone() }

// OnlyUse reports whether nothing else in a root reads the locals, variables and file that a value
// has come through, so that a fix may change it where it is written.
func OnlyUse(root *Root, v Value) bool { return view.Evaluator(root).OnlyUse(value.Value(v)) }

// FirstDocument decodes text as Helm decodes values: whatever follows the first YAML document is never looked at.
func FirstDocument(root *Root, v Value) Value {
	return Value(view.Evaluator(root).FirstDocument(value.Value(v)))
}

// Spend counts a rule's own work, in steps of about a microsecond, against the root's limit. It is false once the work must stop.
func Spend(root *Root, steps int) bool { return view.Evaluator(root).Spend(steps) }

// DependsOn reports whether Terraform applies the second block before the first, by any path.
func DependsOn(r, other *Resource) bool {
	return (*eval.Resource)(r).DependsOn((*eval.Resource)(other))
}

// Size counts a value's parts, and its text by the 32 bytes.
func Size(v Value) int { return value.Value(v).Size() }

// Survey is an analysis of the whole repository, which runs at most once for all of its roots.
type Survey[T any] = run.Survey[T]

// SurveyedFile is a file that a Survey is given.
type SurveyedFile = run.SurveyedFile

// Mock is what Terragrunt puts in place of a dependency's output while that has no state.
type Mock = run.Mock

// MockOf returns the mock of the dependency output that an origin is.
func MockOf(pass *Pass, origin Origin) (Mock, bool) { return run.MockOf(pass, origin) }

// RemoteUnit reports whether the root is a Terragrunt unit whose module is not on disk.
func RemoteUnit(pass *Pass) bool { return run.RemoteUnit(pass) }

// Neighbours is an analysis of other Terragrunt units, which runs at most once for each.
type Neighbours[T any] = run.Neighbours[T]

// IsUnit reports whether the root is a Terragrunt unit.
func IsUnit(pass *Pass) bool { return run.IsUnit(pass) }

// RestsOnEmptyDefault reports whether a value comes from the empty or null default of a root variable.
func RestsOnEmptyDefault(root *Root, v Value) bool {
	return slices.ContainsFunc(v.Trace(), func(step Step) bool {
		_, blank := view.Evaluator(root).BlankDefaultAt(step.Range)
		return blank
	})
}

// RestsOnPlaceholder is RestsOnEmptyDefault for a default that stands for "pass this": in a root that may
// be a module for callers elsewhere, or in one that has many such defaults.
func RestsOnPlaceholder(root *Root, v Value) bool {
	const many = 3
	return RestsOnEmptyDefault(root, v) && (!Standalone(root) || view.Evaluator(root).BlankDefaults() >= many)
}
