package helm

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/module"
	"github.com/tfk8slint/tfk8slint/lint/report"
	"github.com/tfk8slint/tfk8slint/lint/spelling"
	"github.com/tfk8slint/tfk8slint/lint/value"
	"github.com/tfk8slint/tfk8slint/rules/internal/chart"
	"github.com/tfk8slint/tfk8slint/rules/internal/cluster"
	"github.com/tfk8slint/tfk8slint/rules/internal/message"
	"github.com/tfk8slint/tfk8slint/rules/internal/object"
)

func namespaceProblems(pass *lint.Pass, resource *eval.Resource) []lint.Problem {
	argument := resource.Body().Attr("namespace")
	name, known := argument.Text()
	if !known || name == "" || resource.Mode() != module.Managed {
		return nil
	}
	inventory := cluster.InventoryOf(pass)
	createNamespace := chart.StateOf(resource.Body().Attr("create_namespace"), false)
	namespace := cluster.Identity{Cluster: cluster.KeyOf(pass, resource), Kind: "Namespace", Name: name}
	makers := inventory.Created(namespace)
	shown := message.Quote(argument, name)
	problem := lint.Problem{
		Value:    argument,
		Subject:  "namespace",
		Fault:    "metadata.namespace",
		When:     report.AtApply,
		Predicts: "namespaces " + shown + " not found",
	}
	switch {
	case namespace.InEveryCluster():
		return nil
	case len(makers) == 1 && isMadeByChartOf(resource, makers[0]):
		return ownNamespaceProblems(problem, makers[0], createNamespace)
	case len(makers) > 0:
		return nil // If anything is wrong, the other maker has the finding.
	case chart.IsInvalidNamespace(name):
		problem.Message = "goes into the namespace " + shown + ", which is not a valid name: " +
			"use up to 63 lower-case letters, digits and -, with a letter or digit at each end"
		problem.Help = cleanNameHelp
		if createNamespace != chart.Off {
			problem.Predicts = "is invalid: metadata.name"
		}
		return []lint.Problem{problem}
	case createNamespace == chart.Off && len(name) >= lettersPerSlip:
		return misspeltNamespaceProblems(problem, inventory, namespace)
	}
	return nil
}

// isMadeByChartOf reports whether a release's chart creates an object, in a way that fails if it is there already.
func isMadeByChartOf(release *eval.Resource, entry *cluster.Entry) bool {
	return entry.Resource == release && entry.By(object.ByChart) && !entry.ToleratesExisting()
}

// ownNamespaceProblems is for a chart that has the release's own namespace among its objects.
// Helm stores the release in that namespace before it creates any of them.
func ownNamespaceProblems(problem lint.Problem, own *cluster.Entry, createNamespace chart.State) []lint.Problem {
	document := own.Object.Document
	shown := message.Quote(problem.Value, own.Name)
	inChart := own.Object.Release.TemplateStep(document.Template, document.Line([]string{"kind"}), "has the Namespace")
	problem.Trace = append(problem.Value.Trace(), inChart)
	problem.Help = "Remove or disable the Namespace in the chart. " +
		"Create it with create_namespace or with a separate resource."
	// A chart that calls lookup may leave out a namespace that is there already.
	mayLookFirst := document.Blind
	switch {
	case createNamespace == chart.On:
		problem.Message = "creates the namespace " + shown + " with create_namespace, and so does its chart"
		problem.Predicts = "namespaces " + shown + " already exists"
		problem.Doubts.Add(lint.Undecided.If(mayLookFirst))
	case mayLookFirst:
		return nil
	default:
		problem.Message = "goes into the namespace " + shown +
			", which only its chart creates; Helm needs the namespace before it installs the chart"
		problem.Doubts.Add(lint.Rescuable)
	}
	return []lint.Problem{problem}
}

// misspeltNamespaceProblems finds a namespace that is a letter or two from one which the root creates and never uses.
func misspeltNamespaceProblems(
	problem lint.Problem, inventory *cluster.Inventory, namespace cluster.Identity,
) []lint.Problem {
	for _, meant := range inventory.Namespaces() {
		meantName, isKnown := meant.NameValue.Text()
		if !isKnown || meant.Cluster != namespace.Cluster || !isSlipFor(namespace.Name, meantName) {
			continue
		}
		if isEitherIntended(inventory, namespace.Name, meantName) {
			continue
		}
		shownMeant := message.Quote(meant.NameValue, meantName)
		problem.Message = fmt.Sprintf("goes into the namespace %s, which this root does not create; "+
			"it creates %s, which stays empty", message.Quote(problem.Value, namespace.Name), shownMeant)
		problem.Help = "Did you mean " + shownMeant + "?"
		problem.Doubts.Add(lint.Rescuable)
		creates := value.Step{Message: meant.Label() + " creates that one", Range: meant.Resource.Range()}
		problem.Trace = append(problem.Value.Trace(), creates)
		return []lint.Problem{problem}
	}
	return nil
}

// A misspelt namespace has one slip for each five letters, and two at most.
const (
	lettersPerSlip = 5
	maxSlips       = 2
)

func isSlipFor(name, meant string) bool {
	if digitsOf(name) != digitsOf(meant) {
		return false // team-1 is no slip for team-2.
	}
	return spelling.Nearest(name, []string{meant}, min(len(name)/lettersPerSlip, maxSlips)) != ""
}

func digitsOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

// isEitherIntended reports whether something goes into the namespace that seems to be meant,
// or another release may create the one that is written.
func isEitherIntended(inventory *cluster.Inventory, written, meant string) bool {
	return slices.ContainsFunc(inventory.Entries, func(entry *cluster.Entry) bool {
		mayCreate, _ := entry.CreatesNamespace()
		return entry.Namespace == meant || (mayCreate && entry.Namespace == written)
	})
}
