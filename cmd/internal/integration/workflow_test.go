//go:build integration

package integration

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type workflow struct {
	Jobs map[string]struct{ Steps []workflowStep }
}

type workflowStep struct {
	ID, If, Run, Uses string
	Env, With         map[string]string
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

func TestGitLabJob(t *testing.T) {
	job := decodeYAML[map[string]struct {
		Variables map[string]string
		Script    []string
		Artifacts struct{ Reports struct{ CodeQuality string } }
	}](t, "docs/examples/gitlab-ci.yml")["tfk8slint"]
	if depth := job.Variables["GIT_DEPTH"]; depth != "0" {
		t.Errorf("GIT_DEPTH is %q, so the clone may lack the merge base", depth)
	}
	pull, runner, source := newPullRequest(t), newFolder(t), sourceRepository(t)
	for _, pipeline := range []struct {
		name, commit string
		variables    []string
		status       int
		want         []string
	}{
		{"merge request", pull.head, []string{"CI_MERGE_REQUEST_DIFF_BASE_SHA=" + pull.fork}, 1, []string{"new/main.tf"}},
		{"merged result", pull.merge, []string{"CI_MERGE_REQUEST_DIFF_BASE_SHA=" + pull.fork, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA=" + pull.target}, 1, []string{"new/main.tf"}},
		{"default branch", pull.target, nil, 0, nil},
	} {
		project := pull.checkOut(pipeline.commit, 0)
		project.env = append(project.env, "TFK8SLINT_REPOSITORY=file://"+source.dir, "GOBIN="+runner.dir, "TMPDIR="+runner.dir,
			"CI_MERGE_REQUEST_DIFF_BASE_SHA=", "CI_MERGE_REQUEST_TARGET_BRANCH_SHA=")
		project.env = append(project.env, pipeline.variables...)
		project.searchFirst(runner.path("tfk8slint"))

		wantText(t, project.bash(pipeline.status, strings.Join(job.Script, "\n")), " already in ")
		var issues []struct{ Location struct{ Path string } }
		must(t, json.Unmarshal([]byte(project.read(job.Artifacts.Reports.CodeQuality)), &issues))
		var got []string
		for _, issue := range issues {
			got = append(got, issue.Location.Path)
		}
		if !slices.Equal(got, pipeline.want) {
			t.Errorf("%s: got issues in %q, want %q", pipeline.name, got, pipeline.want)
		}
	}
}
