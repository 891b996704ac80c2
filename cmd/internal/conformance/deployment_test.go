//go:build conformance

package conformance

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// deployment is a workspace in which the first revision of a change has been applied.
type deployment struct {
	*workspace
	before files
	// deployed is what that has left in the cluster, and state what it has left in Terraform's file.
	deployed objects
	state    string
}

const stateFile = "terraform.tfstate"

// needsControllers matches what cannot be deleted, or bound, without them.
var needsControllers = regexp.MustCompile(`(?i)"kubernetes_(namespace|service|job|deployment|daemon)|persistent_?volume|stateful_?set`)

func deploy(t *testing.T, c change) *deployment {
	t.Helper()
	e := example{files: c.before}
	for name, value := range c.Variables {
		e.environment = append(e.environment, "TF_VAR_"+name+"="+value)
	}
	d := &deployment{workspace: newWorkspace(t, e), before: c.before}
	for _, text := range c.before {
		if needsControllers.MatchString(text) {
			stop, err := d.cluster.StartControllers(t.Context())
			must(t, err)
			t.Cleanup(stop)
			break
		}
	}
	d.succeed("init")
	d.applyStages(tfk8slint(t, c.before.checkOut(t), "stages"))
	d.bindClaims()
	state, err := os.ReadFile(filepath.Join(d.dir, stateFile))
	must(t, err)
	d.deployed, d.state = d.objects(), string(state)
	return d
}

var applyCommand = regexp.MustCompile(`(?m)^  terraform apply(?: -target=.*)?$`)

// applies returns the commands of the stages that tfk8slint has printed.
func applies(t *testing.T, printed []byte) []string {
	t.Helper()
	commands := applyCommand.FindAllString(string(printed), -1)
	if len(commands) == 0 {
		t.Fatalf("no apply is printed:\n%s", printed)
	}
	return commands
}

func (d *deployment) applyStages(printed []byte) {
	d.t.Helper()
	d.paste(strings.Join(applies(d.t, printed), " &&\n"))
}

// checkOutRevision puts a revision beside the state that was deployed. So several can be tried, until one harms an object.
func (d *deployment) checkOutRevision(revision files) {
	d.t.Helper()
	d.edit(revision)
	files{stateFile: d.state}.write(d.t, d.dir)
	d.succeed("init")
}

// requireHarmless requires that a revision has no finding, applies, settles, and keeps every object's UID.
func (d *deployment) requireHarmless(revision files) {
	d.t.Helper()
	if all := (change{before: d.before, after: revision}).findings(d.t); len(all) > 0 {
		d.t.Fatalf("unexpected [%s] in %v", describe(all), revision)
	}
	d.checkOutRevision(revision)
	d.succeed("apply", "-auto-approve")
	d.succeed("plan", "-detailed-exitcode")
	d.requireLosses(d.deployed)
}
