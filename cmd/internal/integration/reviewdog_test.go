//go:build integration

package integration

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
)

const nonASCII = "/* 日本語 é 🙂 */ "

// changed returns a repository of two commits: the files in before, and then the edits in after, where
// an empty text deletes its file.
func changed(t *testing.T, before, after map[string]string) *folder {
	repository := newFolder(t)
	repository.searchFirst(tool(t, "reviewdog"), linter)
	for name, text := range before {
		repository.write(name, text)
	}
	repository.commit()
	repository.git("switch", "--quiet", "--create", "feature")
	for name, text := range after {
		repository.write(name, text)
		if text == "" {
			must(t, os.Remove(repository.path(name)))
		}
	}
	repository.commit()
	return repository
}

func TestReviewdogPlacesAFinding(t *testing.T) {
	repository := changed(t,
		map[string]string{"infra/main.tf": manifest(rightKind), "old/main.tf": manifest(wrongKind)},
		map[string]string{"infra/main.tf": manifest(nonASCII + wrongKind)})
	type span struct{ Start, End struct{ Line, Column int } }
	line := strings.Split(repository.read("infra/main.tf"), "\n")[3]
	for _, format := range []string{"rdjson", "rdjsonl"} {
		var result struct {
			Diagnostics []struct {
				Code     struct{ Value string }
				Location struct {
					Path  string
					Range span
				}
				Suggestions []struct {
					Range span
					Text  string
				}
			}
		}
		output := repository.bash(0, fmt.Sprintf(`tfk8slint -f %s --fail-on never | reviewdog -f=%[1]s -diff="git diff main" -reporter=rdjson`, format))
		must(t, json.Unmarshal([]byte(output), &result))
		if len(result.Diagnostics) != 1 || len(result.Diagnostics[0].Suggestions) != 1 {
			t.Fatalf("%s: want only the changed file's finding, with a suggestion:\n%s", format, output)
		}
		got := result.Diagnostics[0]
		place, suggestion := got.Location.Range, got.Suggestions[0]
		if got.Code.Value != "manifest-unknown-kind" || got.Location.Path != "infra/main.tf" || place.Start.Line != 4 ||
			line[place.Start.Column-1:place.End.Column-1] != `"ConfigMaps"` {
			t.Errorf("%s: misplaced:\n%s", format, output)
		}
		if fixed := line[:suggestion.Range.Start.Column-1] + suggestion.Text + line[suggestion.Range.End.Column-1:]; fixed != "    "+nonASCII+rightKind {
			t.Errorf("%s: the suggestion gives %q", format, fixed)
		}
	}
}

type reviewComment struct {
	Path, Body string
	Line       int
}

// review runs the example workflow's recipe against a stand-in for GitHub, and expects it to fail.
// It returns the comments that were posted, and the job's log.
func review(t *testing.T, repository *folder) (comments []reviewComment, log string) {
	diff := repository.git("diff", "main")
	api := http.NewServeMux()
	for pattern, answer := range map[string]string{
		"GET /repos/o/r":                  `{"html_url": "https://github.example/o/r"}`,
		"GET /repos/o/r/pulls/1":          diff,
		"GET /repos/o/r/pulls/1/comments": "[]",
	} {
		api.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, answer) })
	}
	api.HandleFunc("POST /repos/o/r/pulls/1/reviews", func(w http.ResponseWriter, r *http.Request) {
		var posted struct{ Comments []reviewComment }
		if err := json.NewDecoder(r.Body).Decode(&posted); err != nil {
			t.Error(err)
		}
		comments = append(comments, posted.Comments...)
		fmt.Fprint(w, "{}")
	})
	server := httptest.NewServer(api)
	defer server.Close()

	runner := newFolder(t)
	runner.write("event.json", `{"repository": {"owner": {"login": "o"}, "name": "r"}, "pull_request": {"number": 1, "head": {"sha": "0"}}}`)
	repository.env = append(repository.env,
		"GITHUB_ACTIONS=true", "GITHUB_EVENT_PATH="+runner.path("event.json"),
		"GITHUB_API="+server.URL+"/")
	steps := exampleSteps(t, "reviewdog")
	install, context := steps[1], expressions{"secrets.GITHUB_TOKEN": "unused"}
	repository.git("update-ref", "refs/remotes/origin/main", "main")
	event := expressions{"github.event.pull_request.head.sha": "0", "github.event.pull_request.base.ref": "main"}
	_, outputs := runActionFor(t, event, repository, runner, 0, install.With)
	context["steps."+install.ID+".outputs.base"] = outputs["base"]
	repository.searchFirst(tool(t, "reviewdog"), linter)
	log, status := runStep(repository, steps[len(steps)-1], context)
	if status != 1 {
		t.Fatalf("the review exits with %d, want 1\n%s", status, log)
	}
	return comments, log
}

func TestReviewdogPostsASuggestion(t *testing.T) {
	comments, log := review(t, changed(t,
		map[string]string{"main.tf": manifest(rightKind)},
		map[string]string{"main.tf": manifest(nonASCII + wrongKind)}))
	if len(comments) != 1 || comments[0].Path != "main.tf" || comments[0].Line != 4 {
		t.Fatalf("got %+v\n%s", comments, log)
	}
	wantText(t, comments[0].Body, "manifest-unknown-kind", "```suggestion\n    "+nonASCII+rightKind+"\n```")
}

func TestReviewdogPostsSuggestionsForWholeBlocks(t *testing.T) {
	const provider = "provider \"kubernetes\" {\n%s}\n"
	const release = "provider \"helm\" {}\n\nresource \"helm_release\" \"web\" {\n  name  = \"web\"\n  chart = \"web\"\n%s}\n"
	comments, log := review(t, changed(t,
		map[string]string{"a.tf": fmt.Sprintf(provider, ""), "b.tf": fmt.Sprintf(release, "")},
		map[string]string{
			"a.tf": fmt.Sprintf(provider, "  load_config_file = false\n"),
			"b.tf": fmt.Sprintf(release, "  set {\n    name  = \"é\"\n    value = 1\n  }\n"),
		}))
	if len(comments) != 2 || comments[0].Line != 2 || comments[1].Line != 9 {
		t.Fatalf("got %+v\n%s", comments, log)
	}
	wantText(t, comments[0].Body, "```suggestion\n```")
	wantText(t, comments[1].Body, "```suggestion\n  set = [\n    {\n      name  = \"é\"\n      value = 1\n    },\n  ]\n```")
}

func TestRecipeCatchesAFindingInAnUntouchedFile(t *testing.T) {
	repository := changed(t, map[string]string{
		"locals.tf":    "locals {\n  host = \"https://cluster.example.com\"\n}\n",
		"providers.tf": "provider \"kubernetes\" {\n  host = local.host\n}\n",
		"main.tf": `resource "aws_eks_cluster" "main" {}

resource "kubernetes_namespace_v1" "app" {
  metadata {
    name = "app"
  }
}
`,
	}, map[string]string{
		"locals.tf": "locals {\n  host = aws_eks_cluster.main.endpoint\n}\n",
	})
	const filtered = `tfk8slint -f rdjsonl --fail-on never | reviewdog -f=rdjsonl -diff="git diff main" -reporter=local -fail-level=warning`
	if output := repository.bash(0, filtered); output != "" {
		t.Errorf("the default filter no longer hides the finding, so the manual is out of date:\n%s", output)
	}
	_, log := review(t, repository)
	wantText(t, log, "::warning ", "file=providers.tf", "line=2", "provider-same-apply")
}

func TestRecipeFailsOnASyntaxError(t *testing.T) {
	comments, log := review(t, changed(t,
		map[string]string{"main.tf": manifest(rightKind)},
		map[string]string{"main.tf": manifest("kind = = 1")}))
	if len(comments) != 1 {
		t.Fatalf("got %+v\n%s", comments, log)
	}
	wantText(t, comments[0].Body, "not-checked")
}

func TestReviewdogReportsOnlyTheNewFinding(t *testing.T) {
	old := func(name string) string { return strings.ReplaceAll(manifest(wrongKind), "settings", name) }
	comments, log := review(t, changed(t,
		map[string]string{"main.tf": old("shifted"), "before.tf": old("renamed"), "other/main.tf": old("untouched")},
		map[string]string{"main.tf": old("added") + "\n" + old("shifted"), "before.tf": "", "after.tf": old("renamed")}))
	if len(comments) != 1 || comments[0].Path != "main.tf" || comments[0].Line != 4 {
		t.Fatalf("got %+v\n%s", comments, log)
	}
	wantText(t, comments[0].Body, "manifest-unknown-kind", "added")
	wantText(t, log, "3 findings already in ")
	for _, name := range []string{"shifted", "renamed", "untouched"} {
		if strings.Contains(log+comments[0].Body, name) {
			t.Errorf("the old finding %q is reported:\n%s", name, log)
		}
	}
}

func TestReviewdogCommentsOnADeletedBlock(t *testing.T) {
	comments, log := review(t, changed(t,
		map[string]string{"main.tf": namespace("first") + "\n" + namespace("deleted") + "\n" + manifest(rightKind)},
		map[string]string{"main.tf": namespace("first") + "\n" + manifest(rightKind)}))
	if len(comments) != 1 || comments[0].Path != "main.tf" || comments[0].Line != 7 {
		t.Fatalf("got %+v\n%s", comments, log)
	}
	wantText(t, comments[0].Body, "change-destroys-data", "kubernetes_namespace_v1.deleted", "removed {")
}

func TestReviewdogAnnotatesADeletedFile(t *testing.T) {
	_, log := review(t, changed(t,
		map[string]string{"main.tf": manifest(rightKind), "namespace.tf": namespace("deleted")},
		map[string]string{"namespace.tf": ""}))
	wantText(t, log, "::warning ", "file=main.tf", "change-destroys-data", "kubernetes_namespace_v1.deleted")
}
