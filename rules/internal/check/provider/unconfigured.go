package provider

import (
	"fmt"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/connection"
	"github.com/tfk8slint/tfk8slint/rules/internal/release"
	"github.com/tfk8slint/tfk8slint/rules/internal/signature"
)

var providerUnconfigured = lint.Rule{
	ID:         "provider-unconfigured",
	Severity:   lint.Warning,
	Summary:    "a resource lands on an empty default provider, although that provider is configured elsewhere",
	Signatures: []lint.Signature{signature.DialledLocalhost, signature.NoConfiguration, signature.NoClientConfig},
	Check: func(pass *lint.Pass) {
		connections := connection.All(pass)
		for _, empty := range connections {
			// kubectl reads ~/.kube/config by itself, as the others did before their second major release.
			if len(empty.Users) == 0 || empty.Provider.Alias() != "" || isConfigured(empty) || empty.Family == release.Kubectl || empty.Release().Below("2.0.0") {
				continue
			}
			// The default block may be in a file that could not be read.
			if pass.Root.Incomplete() {
				lint.PassOver(pass, empty.Users[0], "its provider may be configured in a file that could not be read")
				continue
			}
			// With no other configuration, the empty one is meant, and the environment fills it.
			at := slices.IndexFunc(connections, func(other *connection.Connection) bool {
				return other.Provider.Source() == empty.Provider.Source() && isConfigured(other)
			})
			for i := 0; at >= 0 && i < len(empty.Users); i++ {
				pass.Report(unconfiguredProblem(empty, connections[at], empty.Users[i]))
			}
		}
	},
}

// isConfigured goes by what is written: a setting that is null here is meant to be given.
func isConfigured(conn *connection.Connection) bool {
	return conn.Body.Open() || slices.ContainsFunc(conn.Body.Names(), func(name string) bool {
		return name == "exec" || slices.Contains(connection.SettingNames, name)
	})
}

func unconfiguredProblem(empty, configured *connection.Connection, user *lint.Resource) lint.Problem {
	// The mistake is in the module that owns the empty provider: on the resource, or the call that leads to it.
	block := user
	for block.Caller() != empty.Provider.Caller() && block.Caller() != nil {
		block = block.Caller()
	}
	name := empty.Provider.Name()
	problem := lint.Problem{
		In: block, Affects: []*lint.Resource{user}, Subject: name, Trace: []lint.Step{}, Predicts: empty.Unconfigured(user), When: lint.AtApply,
		Message: fmt.Sprintf("%s uses the default %s provider, which has no settings; they are on %s", block.BlockAddress(), name, configured.Provider.BlockAddress()),
	}
	if connection.ConnectsAtPlan(user) {
		problem.When = lint.AtPlan
	}
	if block != user {
		problem.Trace = append(problem.Trace, lint.Step{Message: user.BlockAddress() + " connects through it", Range: user.Range()})
	}
	switch {
	case empty.Provider.Caller() != nil:
		problem.Trace = append(problem.Trace, lint.Step{Message: "this empty block hides the caller's configuration", Range: empty.Provider.Range()})
		problem.Help = "Delete the module's empty provider block, so that it inherits the caller's."
	case configured.Provider.Caller() != nil:
		problem.Help = "Move the provider block to the root module: providers pass down to modules, never up or across."
	case block.Mode() == lint.ModuleCall:
		problem.Help = fmt.Sprintf("Pass the configured one: `providers = { %s = %s }`.", name, configured.Provider.Name())
	default:
		problem.Help = "Name the configured one: provider = " + configured.Provider.Name() + "."
	}
	problem.Trace = append(problem.Trace, lint.Step{Message: configured.Provider.BlockAddress() + " is configured here", Range: configured.Provider.Range()})
	return problem
}
