package run

import (
	"context"

	"github.com/tfk8slint/tfk8slint/lint/internal/report"
	"github.com/tfk8slint/tfk8slint/lint/internal/stages"
)

// Stages works out, for each root, the fewest applies that bring it up from empty state.
// Ignore comments and disabled rules do not change what Terraform does, so they do not count.
func Stages(ctx context.Context, options Options) (*report.StageReport, error) {
	w := NewWorkspace(options)
	w.staging = true
	needed, err := w.refresh(ctx)
	if err != nil {
		return nil, err
	}
	result := &report.StageReport{Version: report.Version, Roots: []report.RootStages{}, Errors: w.errors(needed), Notices: w.notices(needed)}
	for _, f := range needed {
		result.Roots = append(result.Roots, w.outcomes[f].stages...)
	}
	return result, nil
}

func (c *unitCheck) stages() *report.RootStages {
	result := stages.Solve(c.root, c.orderings)
	result.Path = c.workspace.relative(c.unit.Folder.Dir)
	result.Environment, result.Workspace, result.Terragrunt = c.unit.Name, c.unit.Workspace, c.unit.Terragrunt != nil
	for _, file := range c.unit.VarFiles {
		result.VarFiles = append(result.VarFiles, c.workspace.relative(c.workspace.absolute(file)))
	}
	for _, at := range c.seen {
		if c.outcome.findings[at].Severity == report.Error {
			result.OtherErrors++
		}
	}
	return result
}
