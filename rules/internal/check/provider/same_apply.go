package provider

import (
	"fmt"
	"strings"

	"github.com/tfk8slint/tfk8slint/rules/internal/deployed"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/connection"
	"github.com/tfk8slint/tfk8slint/rules/internal/facts"
	"github.com/tfk8slint/tfk8slint/rules/internal/signature"
	"github.com/tfk8slint/tfk8slint/rules/internal/words"
)

var providerSameApply = lint.Rule{
	ID:       "provider-same-apply",
	Severity: lint.Warning,
	Summary:  "a provider's connection comes from a cluster that the same configuration creates",
	Signatures: signature.Unconnected(signature.Deferred, signature.Weak(signature.Unauthorized), signature.NoServer, signature.Anonymous, signature.UnknownAuthority, signature.Weak(signature.ReleaseExists), signature.ClusterNotFound, lint.Signature{
		Pattern: `could not find a ready tiller pod`,
		Meaning: "Helm 2 connected before Tiller was ready.",
		Weak:    true,
	}),
	Check: func(pass *lint.Pass) {
		for _, conn := range connection.InUse(pass) {
			var problem lint.Problem
			switch wait := conn.Wait(); {
			case wait.Early != nil && (!wait.Early.Conditional || len(wait.Unknowns) == 0):
				problem = connection.EarlyLookupProblem(conn, wait.Early)
			case len(wait.Unknowns) > 0:
				problem = unknownSettingProblem(conn, wait.Unknowns[0])
			default:
				continue
			}
			if problem.Cause = conn.Cause(); problem.When == lint.AtPlan {
				problem.Settled = deployed.Connects(pass, conn)
			}
			conn.Report(pass, problem)
		}
	},
	Compare: checkReplacedClusters,
	Order:   orderAfterCluster,
}

func mayBeCluster(resource *lint.Resource) bool {
	_, known := facts.ClusterOf(resource.Type())
	return known || resource.Mode() == lint.ModuleCall || strings.Contains(resource.BlockAddress(), "cluster")
}

func splitHelp(origin lint.Origin) string {
	switch cause := connection.MainCause(origin.Causes()); {
	case !mayBeCluster(cause):
		return "Apply " + cause.BlockAddress() + " from an earlier root, so that its values exist before this plan." + words.StagesHint
	case origin.Resource.Mode() == lint.Data:
		return fmt.Sprintf("Apply %s from its own root, and keep %s here with nothing to wait for: no depends_on, and no argument that is unknown at plan.%s",
			cause.BlockAddress(), origin.Resource.BlockAddress(), words.StagesHint)
	}
	return "Apply the cluster from its own root, and read it here with a data source." + words.StagesHint
}

func unknownSettingProblem(conn *connection.Connection, unknown connection.Unknown) lint.Problem {
	problem := lint.Problem{
		Value: unknown.Value, Secret: strings.HasPrefix(unknown.Name, "exec."), Trace: unknown.Origin.Trace(), Conditional: unknown.Origin.Conditional,
		Message:  fmt.Sprintf("%s takes %s from %s", conn.Label(), unknown.Name, connection.SourceOfUnknown(unknown.Origin)),
		Predicts: conn.WhileUnknown(nil), When: lint.AtClusterChange, Help: splitHelp(unknown.Origin),
	}
	user := conn.PlanUser()
	eager, certainlyEager := conn.StartsEagerly()
	if eager {
		problem.Help += " Setting `lazy_load = true`, from alekc/kubectl 2.4.0, also lets the first plan pass."
	}
	switch {
	case certainlyEager:
		problem.Message += ", and " + releaseName(conn.Family, conn.Release()) + " does not start without a host"
		problem.Severity, problem.Predicts, problem.When = lint.Error, "no configuration has been provided", lint.AtPlan
		return problem
	case conn.LacksServer():
		problem.Message += ", and a known CA or insecure flag beside an unknown host stops the provider from starting"
	case user != nil && !conn.HasKubeconfig():
		problem.Message += ", but " + user.BlockAddress() + " needs the cluster during the first plan"
		problem.Trace = append(problem.Trace, lint.Step{Message: user.BlockAddress() + " connects during plan", Range: user.Range()})
	case eager:
		problem.Message += "; with no lock file, init selects " + releaseName(conn.Family, conn.Release()) + ", which fails the first plan too"
		return problem
	default:
		return problem
	}
	problem.Severity, problem.Predicts, problem.When = lint.Error, conn.WhileUnknown(user), lint.AtPlan
	return problem
}

func orderAfterCluster(pass *lint.Pass) []lint.Ordering {
	var orderings []lint.Ordering
	for _, conn := range connection.InUse(pass) {
		for _, unknown := range conn.Wait().Unknowns {
			causes := unknown.Origin.Causes()
			nodes := connection.Nodes(pass, causes)
			_, eager := conn.StartsEagerly()
			_, _, replaced := deployed.ReplacementBehind(pass, conn)
			exists := deployed.Exists(pass, causes...)()
			for _, user := range conn.Users {
				ordering := lint.Ordering{
					Blocked: user, First: causes, Along: nodes,
					Reason:   fmt.Sprintf("connects during plan through %s, which needs %s", conn.Label(), connection.MainCause(causes).BlockAddress()),
					Advisory: exists || !eager && !conn.LacksServer() && (!conn.ConnectsAtPlan(user) || conn.HasKubeconfig()),
				}
				if replaced && deployed.Earlier(pass, user) != nil {
					ordering.Reason, ordering.Advisory = fmt.Sprintf("is refreshed through %s, whose cluster this change replaces", conn.Label()), false
				}
				orderings = append(orderings, ordering)
			}
		}
	}
	for _, lookup := range pass.Root.Resources(func(mode lint.Mode, _ string) bool { return mode != lint.Managed }) {
		if early := connection.LooksUpEarly(pass, lookup); early != nil {
			first := []*lint.Resource{early.Cluster}
			orderings = append(orderings, lint.Ordering{
				Blocked: lookup, First: first, Along: connection.Nodes(pass, first),
				Reason: "looks up, during plan, the cluster that " + early.Cluster.BlockAddress() + " creates", Advisory: deployed.Exists(pass, first...)(),
			})
		}
	}
	return orderings
}
