package facts

import (
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
)

// Set is the embedded facts, with a team's own in front of them.
type Set struct {
	// KubernetesMinor is the 1.x release that manifests are judged against; 0 means the newest.
	KubernetesMinor int
	Modules         []Module
	Issuers         []Issuer
	Charts          []Chart
}

var bound = lint.Shared[*Set]{Analyse: func(*lint.Pass) *Set { return &Set{} }}

// Bind gives a root the facts that its rules were made with, for when its own are wrapped in another type.
func (s *Set) Bind(pass *lint.Pass) { *bound.Of(pass) = *s }

// Of returns the facts that a root is checked with.
func Of(pass *lint.Pass) *Set {
	if set, ours := pass.Root.Facts().(*Set); ours {
		return set
	}
	return bound.Of(pass)
}

// Attribute implements lint.Facts.
func (s *Set) Attribute(resource *lint.Resource, path string) lint.AttributeFact {
	resourceType := resource.Type()
	switch {
	case resource.Mode() == lint.ModuleCall:
		return s.outputFact(resource, path)
	case resource.Mode() != lint.Managed:
		return lint.AttributeFact{}
	case resourceType == "kubectl_manifest" && path != "id" && !strings.HasSuffix(path, "uid") && !strings.Contains(path, "incluster"),
		slices.Contains(Lists().SettledAtPlan, resourceType+"."+path):
		return lint.AttributeFact{Timing: lint.KnownAtPlan}
	}
	schema, described := SchemaOf(resourceType)
	if field, listed := schema.Field(path); described && listed && (!field.Computed || field.HasDefault) ||
		!listed && slices.Contains(Lists().SettledAtPlan, path) {
		return lint.AttributeFact{Timing: lint.KnownAtPlan}
	}
	return lint.AttributeFact{}
}

// WithoutIndexes turns "kube_config[0].token" into "kube_config.token", the form that facts use.
func WithoutIndexes(path string) string {
	for {
		before, rest, found := strings.Cut(path, "[")
		if !found {
			return path
		}
		_, after, _ := strings.Cut(rest, "]")
		path = before + after
	}
}
