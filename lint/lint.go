// Package lint checks Terraform configurations offline: it finds the roots, works out what
// Terraform will know when it plans each from empty state, and runs rules on the answer.
//
// Its types are aliases. Their fields and methods are documented where they are declared, as in
// `go doc ./lint/internal/report Finding`, and keep working in every later release.
package lint

import (
	"context"

	"github.com/tfk8slint/tfk8slint/lint/internal/report"
	"github.com/tfk8slint/tfk8slint/lint/internal/run"
	"github.com/tfk8slint/tfk8slint/lint/internal/source"
)

// What a run is given.
type (
	// Options says what to check. Only Rules is required.
	Options = run.Options
	// Variable is either one -var or one -var-file.
	Variable = run.Variable
	// RootOptions holds what may differ from root to root.
	RootOptions = run.RootOptions
	// Environment is one way in which a root is applied.
	Environment = run.Environment
	// Occurrence is a root, in one of its environments, in which a finding holds.
	Occurrence = report.Occurrence
	// Workspace checks the same paths again and again, as an editor does.
	Workspace = run.Workspace
	// SharedReads lets several workspaces of one repository read each file once.
	SharedReads = source.SharedReads
)

// Run checks once. What cannot be checked is in the report's Errors, and the rest is still
// checked; the error is that of the context.
func Run(ctx context.Context, options Options) (*Report, error) {
	return NewWorkspace(options).Check(ctx)
}

// NewWorkspace returns a workspace that has read nothing yet.
func NewWorkspace(options Options) *Workspace { return run.NewWorkspace(options) }

// Stages works out, for each root, the fewest applies that bring it up from empty state.
func Stages(ctx context.Context, options Options) (*StageReport, error) {
	return run.Stages(ctx, options)
}
