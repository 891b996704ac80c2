package manifest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/rules/internal/deployed"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/connection"
	"github.com/tfk8slint/tfk8slint/rules/internal/object"
	"github.com/tfk8slint/tfk8slint/rules/internal/signature"
	"github.com/tfk8slint/tfk8slint/rules/internal/words"
)

var manifestCRDSameApply = lint.Rule{
	ID:         "manifest-crd-same-apply",
	Severity:   lint.Error,
	Summary:    "a custom resource is planned before the same apply has installed its CRD",
	Signatures: []lint.Signature{signature.KindNotServed},
	Check: func(pass *lint.Pass) {
		for _, m := range object.Manifests(pass) {
			definition, tooLate := lateDefinition(pass, m)
			if !tooLate {
				continue
			}
			installer := object.Label(definition.Installer)
			installs := installer + " installs the CRD"
			if definition.Chart != "" {
				installs += " with the chart " + words.Quote(lint.Value{}, definition.Chart)
			}
			trace := append(m.Kind.Trace(), lint.Step{Message: installs, Range: definition.Installer.Range()})
			problem := lint.Problem{
				In: m.Resource, Value: m.Kind, Subject: m.KindName, Conditional: definition.Undecided || m.Conditional(),
				Cause: "crds of " + definition.Installer.BlockAddress(), Settled: deployed.Defines(pass, m.GroupKind()),
				Trace: append(trace, definition.Trace()...),
				Message: fmt.Sprintf("%s looks up the kind %s during plan, but %s installs its CRD in the same apply",
					m.Label(), words.Quote(m.Kind, m.KindName), installer),
				Help: "depends_on does not delay the lookup. Install the CRD from an earlier root, or apply this object with kubectl_manifest or a chart." + words.StagesHint,
			}
			problem.Predicts, problem.When = m.NotServed(false)
			if problem.When == lint.AtApply {
				problem.Message = fmt.Sprintf("%s looks up the kind %s in a list that the provider cached before %s installed its CRD",
					m.Label(), words.Quote(m.Kind, m.KindName), installer)
			}
			pass.Report(problem)
		}
	},
	Order: func(pass *lint.Pass) []lint.Ordering {
		var orderings []lint.Ordering
		namespaces := map[*lint.Resource][]*lint.Resource{}
		for _, m := range object.Manifests(pass) {
			if definition, tooLate := lateDefinition(pass, m); tooLate {
				if _, done := namespaces[definition.Installer]; !done {
					namespaces[definition.Installer] = namespacesOf(pass, definition.Installer)
				}
				orderings = append(orderings, lint.Ordering{
					Blocked: m.Resource, First: []*lint.Resource{definition.Installer}, Along: namespaces[definition.Installer],
					Reason: "needs, during plan, a CRD that " + object.Label(definition.Installer) + " installs", Advisory: deployed.Defines(pass, m.GroupKind())() && deployed.VersionAdder(pass, m) == nil,
				})
			}
		}
		return orderings
	},
}

// lateDefinition returns what installs a manifest's CRD too late for it, a certain installer if there is one.
func lateDefinition(pass *lint.Pass, m *object.Object) (object.Definition, bool) {
	// kubectl_manifest and patches look the kind up only at apply, and an imported object's CRD exists.
	if m.Route == object.ByKubectl || m.Route == object.ByPatch || m.Resource.Imported() {
		return object.Definition{}, false
	}
	var late object.Definition
	for _, d := range object.Definitions(pass, m) {
		if (late.Installer == nil || !d.Undecided) && installsTooLate(pass, d.Installer, m) {
			late = d
			if !d.Undecided {
				break
			}
		}
	}
	return late, late.Installer != nil && !gatedByLookup(m.Resource)
}

func installsTooLate(pass *lint.Pass, installer *lint.Resource, m *object.Object) bool {
	// A deferred read works, unless this same provider cached the kinds while it applied the CRD.
	if m.Route == object.ByLookup && !connection.ReadsAtPlan(m.Resource) && (installer.Type() != "kubernetes_manifest" || installer.Provider() != m.Resource.Provider()) {
		return false
	}
	return !m.Resource.Excludes(installer) &&
		(installer.Mode() == lint.ModuleCall || !connection.Apart(pass.Root, connection.Of(pass, m.Resource), connection.Of(pass, installer)))
}

// namespacesOf returns the resources that create a release's namespace. A target brings them along
// only if the release refers to them.
func namespacesOf(pass *lint.Pass, installer *lint.Resource) []*lint.Resource {
	namespaces := pass.Root.Resources(func(mode lint.Mode, resourceType string) bool {
		return mode == lint.Managed && strings.TrimSuffix(resourceType, "_v1") == "kubernetes_namespace"
	})
	return slices.DeleteFunc(namespaces, func(namespace *lint.Resource) bool {
		return !namespace.Body().Block("metadata").Attr("name").Same(installer.Body().Attr("namespace")) ||
			slices.Contains(installer.Dependencies(), namespace)
	})
}

// gatedByLookup is true for the usual workaround: a count that is 0 until a data source finds the CRD.
func gatedByLookup(resource *lint.Resource) bool {
	return resource.Undecided() && slices.ContainsFunc(resource.Dependencies(), func(dependency *lint.Resource) bool {
		return dependency.Mode() == lint.Data && strings.HasPrefix(dependency.Type(), "kubernetes_resource")
	})
}
