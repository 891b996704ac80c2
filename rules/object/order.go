package object

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/report"
	"github.com/tfk8slint/tfk8slint/lint/value"
	"github.com/tfk8slint/tfk8slint/rules/internal/cluster"
	"github.com/tfk8slint/tfk8slint/rules/internal/diff"
	"github.com/tfk8slint/tfk8slint/rules/internal/message"
	"github.com/tfk8slint/tfk8slint/rules/internal/object"
	"github.com/tfk8slint/tfk8slint/rules/internal/signature"
)

var objectOrder = lint.Rule{
	ID:       "object-order",
	Severity: report.Warning,
	Summary:  "an object needs another object of this root, but does not depend on it",
	Signatures: []lint.Signature{
		signature.Weak(signature.KindNotServed),
		signature.NamespaceMissing,
		signature.Weak(signature.AlreadyExists),
		signature.NullValue,
		signature.NotRolledOut,
		signature.DeadlineExceeded,
		signature.ObjectMissing,
		signature.WebhookUnreachable,
	},
	Check: checkOrder,
}

func checkOrder(pass *lint.Pass) {
	inv := cluster.InventoryOf(pass)
	reportUnmet(pass, slices.Concat(
		namespaceNeeds(pass, inv),
		accountNeeds(inv),
		definitionNeeds(pass, inv),
		patchNeeds(inv),
	))
	// These are judged apart, since a release needs no namespace to exist, and only must not create it first.
	reportUnmet(pass, createNamespaceNeeds(inv))
	checkLookups(pass, inv)
	checkWaits(pass, inv)
	checkWebhooks(pass)
}

// needKind says what is needed. It is the subject of the finding, so baselines depend on its text.
type needKind string

const (
	needsNamespace   needKind = "namespace"
	needsAccount     needKind = "account"
	needsDefinition  needKind = "definition"
	needsPatchTarget needKind = "patched"
	// needsNamespaceFirst is a release with create_namespace, whose namespace has a resource of its own too.
	needsNamespaceFirst needKind = "create_namespace"
)

// need is something that must exist before an entry is applied.
type need struct {
	kind needKind
	user *cluster.Entry
	// what names it in a message, and value is where the user names it.
	what  string
	value value.Value
	// makers create it. Waiting for any one of them is enough.
	makers   []*eval.Resource
	predicts string
	// namespace is set if what is needed is a namespace, and this entry is its only maker.
	namespace *cluster.Entry
}

func reportUnmet(pass *lint.Pass, needs []need) {
	for _, n := range unmet(needs) {
		pass.Report(n.problem(pass))
	}
}

// maxCompared bounds the users of one maker that unmet compares with each other, which is quadratic.
const maxCompared = 64

// unmet returns the needs that no dependency provides for. One that waits for another such is
// left out, since curing that one cures both.
func unmet(needs []need) []need {
	var found []need
	usersOf := map[*eval.Resource][]*eval.Resource{}
	for _, n := range needs {
		n.makers = slices.DeleteFunc(slices.Clone(n.makers), n.user.Resource.Excludes)
		if len(n.makers) == 0 || slices.ContainsFunc(n.makers, n.isMetBy) {
			continue
		}
		found = append(found, n)
		if maker := n.makers[0]; len(usersOf[maker]) < maxCompared {
			usersOf[maker] = append(usersOf[maker], n.user.Resource)
		}
	}
	return slices.DeleteFunc(withoutNamespacesThatComeWithCRDs(found), func(n need) bool {
		others := usersOf[n.makers[0]]
		return slices.ContainsFunc(others, func(other *eval.Resource) bool { return n.user.Resource.DependsOn(other) })
	})
}

// withoutNamespacesThatComeWithCRDs leaves out the namespace of a custom resource, if the release that makes it
// installs the CRD too. One dependency cures both.
func withoutNamespacesThatComeWithCRDs(needs []need) []need {
	type wait struct{ user, maker *eval.Resource }
	isForDefinition := map[wait]bool{}
	for _, n := range needs {
		if n.kind == needsDefinition {
			isForDefinition[wait{n.user.Resource, n.makers[0]}] = true
		}
	}
	return slices.DeleteFunc(needs, func(n need) bool {
		return n.kind == needsNamespace && isForDefinition[wait{n.user.Resource, n.makers[0]}]
	})
}

func (n need) isMetBy(maker *eval.Resource) bool {
	if maker == n.user.Resource {
		return true // Helm orders the objects of one release by itself.
	}
	if maker.Imported() {
		return true // It exists before the apply.
	}
	return n.user.Resource.DependsOn(maker)
}

func (n need) problem(pass *lint.Pass) lint.Problem {
	maker := n.makers[0]
	isReversed := maker.DependsOn(n.user.Resource)
	problem := lint.Problem{
		In:       n.user.Resource,
		Value:    n.value,
		Subject:  subjectOfEntry(n.user, string(n.kind)),
		Fault:    "depends_on",
		About:    report.About{Objects: n.user.About()},
		Message:  n.message(maker, isReversed),
		Trace:    append(n.value.Trace(), creationStep(maker)),
		Predicts: n.predicts,
		When:     report.AtApply,
		Help:     n.help(maker, isReversed),
		Cause:    "waits for " + maker.BlockAddress().String(),
		Settled:  diff.ExistedInBase(pass, maker),
	}
	if n.kind == needsDefinition {
		problem.Cause = "crds of " + maker.BlockAddress().String()
		problem.Settled = diff.DefinedInBase(pass, n.user.Object.GroupKind())
	}
	if isReversed {
		// This is no race: the wrong order is certain.
		if n.namespace != nil && isCertainlyNew(n.namespace) {
			problem.Severity = report.Error
			problem.Doubts.Add(lint.Undecided.If(n.user.Undecided()))
		}
		return problem
	}
	if n.namespace != nil {
		// A namespace takes one request, which is over long before a release or a sleep is.
		problem.Doubts.Add(lint.HeadStart.If(hasHeadStart(pass, maker, n.user.Resource)))
	}
	if n.canReferToNamespace(pass.Root) {
		reference := maker.LocalAddress().String() + ".metadata[0].name"
		problem.Help = fmt.Sprintf("Write %s in place of the name, so that Terraform waits for it.", reference)
		problem.FixTitle = "Refer to " + maker.LocalAddress().String()
		problem.FixDependsOnRoot = true
		problem.Changes = []lint.Edit{{Range: n.value.Range(), Text: reference}}
	} else if !n.isMadeByRelease(maker) {
		problem.Suggestion = object.DependencySuggestion(pass.Root, n.user.Resource, maker)
	}
	return problem
}

// message describes the missing dependency. isReversed says that the maker waits for the user instead.
func (n need) message(maker *eval.Resource, isReversed bool) string {
	switch {
	case n.kind == needsNamespaceFirst:
		return fmt.Sprintf("%s may create %s before %s does, which then fails",
			n.user.Label(), n.what, n.namespace.Label())
	case isReversed:
		return fmt.Sprintf("%s needs %s, but %s, which creates it, waits for this resource",
			n.user.Label(), n.what, object.Label(maker))
	}
	return fmt.Sprintf("%s needs %s, but does not wait for %s, which creates it",
		n.user.Label(), n.what, object.Label(maker))
}

func (n need) help(maker *eval.Resource, isReversed bool) string {
	if n.isMadeByRelease(maker) {
		// Waiting for the release would time out if its pods need this object.
		return "Create the namespace with a kubernetes_namespace_v1, in place of create_namespace, " +
			"and refer to it from both. If the release is deployed, import that namespace."
	}
	addDependency := object.DependencyAdvice(n.user.Resource, maker)
	if isReversed {
		return fmt.Sprintf("Turn the order round: remove what makes %s depend on this resource. %s",
			maker.LocalAddress(), addDependency)
	}
	return addDependency
}

// isMadeByRelease is true for a namespace that a release creates.
func (n need) isMadeByRelease(maker *eval.Resource) bool {
	return n.kind == needsNamespace && maker.Type() == "helm_release"
}

// isCertainlyNew reports whether a namespace cannot be there before its resource is applied.
// A kubectl_manifest may only update one that exists.
func isCertainlyNew(namespace *cluster.Entry) bool {
	return !namespace.Undecided() && !namespace.By(object.ByKubectl) && !namespace.Resource.Imported()
}

// canReferToNamespace reports whether a reference to the namespace's resource can replace its name, and have
// the same value whatever the variables say.
func (n need) canReferToNamespace(root lint.Root) bool {
	namespace := n.namespace
	if namespace == nil || !namespace.By(object.ByTyped) {
		return false
	}
	if namespace.Resource.Caller() != n.user.Resource.Caller() {
		return false // A reference does not reach into another module.
	}
	if n.user.By(object.ByKubectl) || n.user.By(object.ByChart) {
		return false // The name lies in YAML.
	}
	block := namespace.Resource.Body().Syntax()
	if block == nil || isRepeated(block) {
		return false // The reference would need an instance key.
	}
	return isLiteral(root, n.value) && isLiteral(root, namespace.NameValue)
}

// isLiteral is true for a value that is written as a plain quoted string, in Terraform's own syntax.
func isLiteral(root lint.Root, v value.Value) bool {
	text, known := v.Text()
	at := v.Range()
	if !known || !message.IsNative(at) {
		return false
	}
	return string(at.SliceBytes(root.Source(at.Filename))) == strconv.Quote(text)
}
