//go:build integration

package integration

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type workflow struct {
	Jobs map[string]struct{ Steps []workflowStep }
}

type workflowStep struct {
	If, Run string
	Env     map[string]string
}

type compositeAction struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []workflowStep }
}

func TestActionlintAcceptsTheExamples(t *testing.T) {
	examples, err := fs.Glob(os.DirFS(checkout), "docs/examples/github-*.yml")
	if err != nil || len(examples) == 0 {
		t.Fatal("no examples", err)
	}
	repository := newFolder(t)
	repository.write("action/action.yml", readCheckout(t, "action.yml"))
	repository.write(".github/workflows/ci.yml", readCheckout(t, ".github/workflows/ci.yml"))
	for _, example := range examples {
		name, text := filepath.Base(example), readCheckout(t, example)
		repository.write(".github/workflows/"+name, text)
		// Given a local action, actionlint also checks its metadata and the inputs passed to it.
		repository.write(".github/workflows/local-"+name, strings.ReplaceAll(text, "YOUR-ORG/tfk8slint@main", "./action"))
	}
	repository.commit()
	repository.exits(0, tool(t, "actionlint"))
}

// runAction runs the composite action's shell steps as a runner would, and returns the last one's output.
func runAction(t *testing.T, workspace, runner *folder, status int, with map[string]string) (output string) {
	t.Helper()
	action := decodeYAML[compositeAction](t, "action.yml")
	var substitutions []string
	for name, input := range action.Inputs {
		value, ok := with[name]
		if !ok {
			value = input.Default
		}
		substitutions = append(substitutions, "${{ inputs."+name+" }}", value)
	}
	runner.write("path", "")
	workspace.env = append(workspace.env, "GITHUB_ACTION_PATH="+checkout, "RUNNER_TEMP="+runner.dir, "GITHUB_PATH="+runner.path("path"))
	for i, step := range action.Runs.Steps {
		if step.Run == "" {
			continue
		}
		if strings.Contains(step.Run, "${{") {
			t.Errorf("an expression would be run as shell code:\n%s", step.Run)
		}
		for name, value := range step.Env {
			workspace.env = append(workspace.env, name+"="+strings.NewReplacer(substitutions...).Replace(value))
		}
		if i < len(action.Runs.Steps)-1 {
			workspace.bash(0, step.Run)
			workspace.searchFirst(filepath.Join(strings.TrimSpace(runner.read("path")), "tfk8slint"))
		} else {
			output = workspace.bash(status, step.Run)
		}
	}
	return output
}

func TestCompositeAction(t *testing.T) {
	workspace, runner := newFolder(t), newFolder(t)
	workspace.write("bad $HOME/main.tf", manifest(wrongKind))
	workspace.write("good/main.tf", manifest(rightKind))

	wantText(t, runAction(t, workspace, runner, 1, nil), "::error file=bad $HOME/main.tf,line=4,")
	runAction(t, workspace, runner, 0, map[string]string{"paths": "good"})
	runAction(t, workspace, runner, 0, map[string]string{"args": "--disable-rule\nmanifest-unknown-kind\n"})
	runAction(t, workspace, runner, 0, map[string]string{"paths": "good\nbad $HOME\n", "fail-on": "never", "format": "sarif", "output": "out.sarif"})
	wantText(t, workspace.read("out.sarif"), `"ruleId": "manifest-unknown-kind"`)
}

func TestGitLabJob(t *testing.T) {
	job := decodeYAML[map[string]struct {
		Script    []string
		Artifacts struct{ Reports struct{ CodeQuality string } }
	}](t, "docs/examples/gitlab-ci.yml")["tfk8slint"]
	project, runner := newFolder(t), newFolder(t)
	project.write("main.tf", manifest(wrongKind))
	project.env = append(project.env, "TFK8SLINT_REPOSITORY=file://"+sourceRepository(t).dir, "GOBIN="+runner.dir, "TMPDIR="+runner.dir)
	project.searchFirst(runner.path("tfk8slint"))

	wantText(t, project.bash(1, strings.Join(job.Script, "\n")), "error[manifest-unknown-kind]")
	var issues []struct{ Location struct{ Path string } }
	must(t, json.Unmarshal([]byte(project.read(job.Artifacts.Reports.CodeQuality)), &issues))
	if len(issues) != 1 || issues[0].Location.Path != "main.tf" {
		t.Errorf("got %+v", issues)
	}
}
