//go:build integration

package integration

import (
	"strconv"
	"strings"
	"testing"
)

// targetBranch has a name that a shell would expand.
const targetBranch = "release/$HOME;1"

// pullRequest is a hosted repository with a branch that adds a fault in new/. The fault in old/ was there
// before. The target has since gained a fault and a namespace, which a wrong base would blame on the branch.
type pullRequest struct {
	origin *folder
	// These are commits. merge is the service's own merge of head into target.
	fork, head, target, merge string
}

func newPullRequest(t *testing.T) pullRequest {
	origin := newFolder(t)
	pull := pullRequest{origin: origin}
	origin.write("old/main.tf", manifest(wrongKind))
	origin.write("new/main.tf", manifest(rightKind))
	pull.fork = origin.commit()

	origin.git("switch", "--quiet", "--create", targetBranch)
	origin.write("old/namespace.tf", namespace("later"))
	origin.write("later/main.tf", manifest(wrongKind))
	pull.target = origin.commit()

	origin.git("switch", "--quiet", "--create", "feature", pull.fork)
	origin.write("new/main.tf", manifest(wrongKind))
	origin.commit()
	origin.write("README.md", "A second commit, so that the head's parent is not the merge base.\n")
	pull.head = origin.commit()

	origin.git("switch", "--quiet", "--create", "test-merge", pull.target)
	origin.git("merge", "--quiet", "--no-edit", pull.head)
	pull.merge = strings.TrimSpace(origin.git("rev-parse", "HEAD"))
	return pull
}

func (p pullRequest) event() expressions {
	return expressions{"github.event.pull_request.head.sha": p.head, "github.event.pull_request.base.ref": targetBranch}
}

func (p pullRequest) checkOut(commit string, depth int) *folder {
	return checkOut(p.origin, commit, depth)
}

// checkOut does what actions/checkout does. A depth of 0 brings all branches and their history.
func checkOut(origin *folder, commit string, depth int) *folder {
	workspace := newFolder(origin.t)
	workspace.git("init", "--quiet")
	workspace.git("remote", "add", "origin", "file://"+origin.dir)
	if depth == 0 {
		workspace.git("fetch", "--quiet", "origin")
	} else {
		workspace.git("fetch", "--quiet", "--depth="+strconv.Itoa(depth), "origin", commit)
	}
	workspace.git("switch", "--quiet", "--detach", commit)
	return workspace
}

// exampleSteps returns the steps of docs/examples/github-NAME.yml.
func exampleSteps(t *testing.T, name string) []workflowStep {
	t.Helper()
	return decodeYAML[workflow](t, "docs/examples/github-"+name+".yml").Jobs["tfk8slint"].Steps
}

func fetchDepth(t *testing.T, checkoutStep workflowStep) int {
	t.Helper()
	depth, err := strconv.Atoi(checkoutStep.With["fetch-depth"])
	must(t, err)
	return depth
}
