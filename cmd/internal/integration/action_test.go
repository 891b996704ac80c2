//go:build integration

package integration

import (
	"os"
	"strings"
	"testing"
)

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

// helmStandIn records each pull, and has every chart but "absent". Real Helm runs in the conformance suite.
const helmStandIn = `#!/bin/sh
echo "$*" >>"$RUNNER_TEMP/pulls"
case $* in *absent) exit 1 ;; esac
tar -czf "$3/app.tgz" -C "$RUNNER_TEMP" app
`

func TestActionPullsCharts(t *testing.T) {
	const release = `variable "chart_version" {}
resource "helm_release" "app" {
  name       = "app"
  repository = "https://charts.example.invalid"
  chart      = "app"
  version    = var.chart_version
  set        = [{ name = "loglevel", value = "debug" }]
}
`
	runner := newFolder(t)
	runner.write("app/Chart.yaml", "apiVersion: v2\nname: app\nversion: 0.1.0\n")
	runner.write("app/values.yaml", "logLevel: info\n")
	// The action puts this folder first on PATH.
	runner.write("tfk8slint/helm", helmStandIn)
	must(t, os.Chmod(runner.path("tfk8slint/helm"), 0o755))
	job := func(status int, with map[string]string) (output, pulls string) {
		workspace := newFolder(t)
		workspace.write("app $HOME/main.tf", release)
		workspace.write("other/main.tf", strings.Replace(release, `chart      = "app"`, `chart = "absent"`, 1))
		workspace.write("broken/main.tf", "resource {")
		runner.write("pulls", "")
		return runAction(t, workspace, runner, status, with), runner.read("pulls")
	}
	with := map[string]string{"paths": "app $HOME", "args": "--kubernetes-version=1.33\n--disable-rule\nblock-empty\n--var\nchart_version=0.1.0\n--show-info\n"}
	if _, pulls := job(0, with); pulls != "" {
		t.Errorf("it pulls without being asked: %s", pulls)
	}

	with["pull-charts"] = "true"
	for _, wanted := range []int{1, 0} { // the second job has the cache
		output, pulls := job(1, with)
		wantText(t, output, "helm-value-unused")
		if strings.Count(pulls, "\n") != wanted || strings.Contains(output, "could not be pulled") {
			t.Errorf("want %d pulls and no failure, got\n%s%s", wanted, pulls, output)
		}
	}

	with["paths"], with["args"], with["fail-on"] = "other\napp $HOME", "--var=chart_version=0.1.0", "error"
	for range 2 { // a cache that lacks a chart does not stop another try
		output, _ := job(0, with)
		wantText(t, output, "::warning title=tfk8slint::Some charts could not be pulled", "helm-value-unused")
	}

	with["paths"] = "broken\napp $HOME"
	output, _ := job(2, with)
	wantText(t, output, "file=broken/main.tf", "helm-value-unused")
}

// wantOnlyNew checks that the annotations are those of a pullRequest's own fault.
func wantOnlyNew(t *testing.T, log, base string) {
	t.Helper()
	wantText(t, log, "new/main.tf,line=4,", " already in "+base)
	if strings.Count(log, "::error ") != 1 || strings.Contains(log, "::warning ") {
		t.Errorf("want one annotation, got:\n%s", log)
	}
}

func TestActionFindsTheMergeBase(t *testing.T) {
	pull, runner := newPullRequest(t), newFolder(t)
	for _, c := range []struct {
		name, commit string
		depth        int
		event        expressions
		want         string
	}{
		{"the default checkout", pull.merge, 1, pull.event(), pull.target},
		{"all history", pull.merge, 0, pull.event(), pull.target},
		{"the head alone", pull.head, 1, pull.event(), pull.fork},
		{"the head, with all history", pull.head, 0, pull.event(), pull.fork},
		{"a merge queue", pull.merge, 1, expressions{"github.event.merge_group.base_sha": pull.target}, pull.target},
	} {
		t.Log(c.name)
		log, _ := runActionFor(t, c.event, pull.checkOut(c.commit, c.depth), runner, 1, nil)
		wantOnlyNew(t, log, c.want)
	}

	workspace := newFolder(t)
	must(t, os.Rename(pull.checkOut(pull.merge, 1).dir, workspace.path("-my repo")))
	log, _ := runActionFor(t, pull.event(), workspace, runner, 1, map[string]string{"paths": "-my repo/new/main.tf\n-my repo/old"})
	wantOnlyNew(t, log, pull.target)
}

func TestActionWithoutCredentials(t *testing.T) {
	pull, runner := newPullRequest(t), newFolder(t)
	checkOut := func(depth int) *folder {
		workspace := pull.checkOut(pull.merge, depth)
		workspace.git("remote", "set-url", "origin", workspace.path("absent"))
		return workspace
	}
	for _, name := range []string{"annotations", "code-scanning", "reviewdog"} {
		log, _ := runActionFor(t, pull.event(), checkOut(fetchDepth(t, exampleSteps(t, name)[0])), runner, 1, nil)
		wantOnlyNew(t, log, pull.target)
	}

	log, _ := runActionFor(t, pull.event(), checkOut(1), runner, 2, nil)
	wantText(t, log, "::error title=tfk8slint::The merge base is not in this checkout", "fetch-depth: 0")
	log, outputs := runActionFor(t, pull.event(), checkOut(1), runner, 0, map[string]string{"install-only": "true"})
	wantText(t, log, "::warning title=tfk8slint::The merge base is not in this checkout")
	if outputs["base"] != "" {
		t.Errorf("got the base %q", outputs["base"])
	}
}

func TestActionTakesABase(t *testing.T) {
	pull, runner := newPullRequest(t), newFolder(t)
	workspace := pull.checkOut(pull.merge, 0)
	log, _ := runActionFor(t, pull.event(), workspace, runner, 1, map[string]string{"base": "none"})
	wantText(t, log, "file=old/main.tf", "file=new/main.tf")
	log = runAction(t, workspace, runner, 1, map[string]string{"base": "origin/" + targetBranch, "pull-charts": "true"})
	wantOnlyNew(t, log, "origin/"+targetBranch)
}
