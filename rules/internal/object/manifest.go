// Package object is the view of the Kubernetes objects that a root applies or looks up,
// however they are written.
package object

import (
	"cmp"
	"path"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/facts"
	"github.com/tfk8slint/tfk8slint/rules/internal/words"
)

// Route is the way by which an object reaches the server.
type Route int

const (
	ByManifest Route = iota // kubernetes_manifest
	ByKubectl               // kubectl_manifest
	ByLookup                // the kubernetes_resource and kubernetes_resources data sources
	ByPatch                 // kubernetes_labels and others that change an object which exists
)

// Manifest is one object. A resource gives one for each side of its undecided conditions.
type Manifest struct {
	Resource *lint.Resource
	Route    Route
	// Argument is the resource's manifest or yaml_body.
	Argument lint.Value
	// Object is the decoded object, as far as it can be told even if Terraform does not know it at plan.
	Object lint.Value
	// Further holds the documents after the first, which kubectl_manifest never applies.
	Further []lint.Value

	APIVersion, Kind lint.Value
	// Named is true when the three fields below are known.
	Named                    bool
	Group, Version, KindName string
}

var routes = map[string]Route{
	"kubernetes_manifest": ByManifest, "kubectl_manifest": ByKubectl, "kubernetes_resource": ByLookup, "kubernetes_resources": ByLookup,
	"kubernetes_labels": ByPatch, "kubernetes_annotations": ByPatch, "kubernetes_env": ByPatch,
}

var all = lint.Shared[[]*Manifest]{Analyse: func(pass *lint.Pass) []*Manifest {
	var manifests []*Manifest
	for _, resource := range pass.Root.Resources(func(mode lint.Mode, resourceType string) bool {
		route, known := routes[resourceType]
		return known && (mode == lint.Managed) == (route != ByLookup) && mode != lint.ModuleCall
	}) {
		for _, m := range read(pass.Root, resource) {
			manifests = append(manifests, m.named()...)
		}
	}
	for _, m := range manifests {
		if why := cmp.Or(lint.WhyUnknown(m.Kind), lint.WhyUnknown(m.APIVersion)); why != "" {
			lint.PassOver(pass, m.Resource, "its kind is unknown, because "+why)
		}
	}
	return manifests
}}

// All returns the objects of a root.
func All(pass *lint.Pass) []*Manifest { return all.Of(pass) }

func read(root *lint.Root, resource *lint.Resource) []Manifest {
	m, body := Manifest{Resource: resource, Route: routes[resource.Type()]}, resource.Body()
	if m.Route == ByLookup || m.Route == ByPatch {
		m.APIVersion, m.Kind = body.Attr("api_version"), body.Attr("kind")
		return []Manifest{m}
	}
	argument := body.Attr("manifest")
	if m.Route == ByKubectl {
		argument = body.Attr("yaml_body")
	}
	var manifests []Manifest
	for side := range argument.Alternatives() {
		m.Argument, m.Object, m.Further = side, side.Shape(), nil
		if m.Route == ByKubectl {
			documents := append(root.Documents(m.Object), lint.Value{})
			m.Object = documents[0]
			for _, document := range documents[1:] {
				if document.Kind() == lint.Map {
					m.Further = append(m.Further, document)
				}
			}
		}
		m.APIVersion, m.Kind = root.Get(m.Object, "apiVersion"), root.Get(m.Object, "kind")
		manifests = append(manifests, m)
	}
	return manifests
}

// named returns the manifest for each apiVersion or kind that a condition picks.
func (m Manifest) named() []*Manifest {
	if m.APIVersion.Kind() == lint.Unknown && m.Kind.Kind() == lint.Unknown {
		// If both are undecided, which goes with which cannot be told.
		return []*Manifest{&m}
	}
	var manifests []*Manifest
	for apiVersion := range m.APIVersion.Alternatives() {
		for kind := range m.Kind.Alternatives() {
			one := m
			one.APIVersion, one.Kind = apiVersion, kind
			written, _ := apiVersion.Text()
			one.KindName, _ = kind.Text()
			one.Named = written != "" && one.KindName != ""
			slash := strings.LastIndexByte(written, '/')
			one.Group, one.Version = written[:max(slash, 0)], written[slash+1:]
			manifests = append(manifests, &one)
		}
	}
	return manifests
}

// Conditional reports whether the object is of this kind on only one side of an undecided condition.
func (m *Manifest) Conditional() bool { return m.APIVersion.Conditional() || m.Kind.Conditional() }

// Known returns the facts of the object's kind, built-in or from a known group.
func (m *Manifest) Known() (facts.Kind, bool) {
	if !m.Named {
		return facts.Kind{}, false
	}
	group, _ := facts.GroupOf(m.Group)
	return group.Find(m.Version, m.KindName)
}

// Subject tells apart the same mistake in several files that one block applies, so that each has
// its own finding and fix, and a baseline does not hide a new one.
func (m *Manifest) Subject(mistake string) string {
	read, _ := m.Argument.FileRead()
	if name, named := read.Path.Text(); named {
		return mistake + " in " + path.Base(name)
	}
	return mistake
}

// Label names the resource in a message.
func (m *Manifest) Label() string { return Label(m.Resource) }

// Label names a resource with its for_each key, since one block often applies many different objects.
func Label(resource *lint.Resource) string {
	if address := resource.Address(); strings.HasSuffix(address, `"]`) && !strings.Contains(address, "[*]") {
		return address
	}
	return resource.BlockAddress()
}

// NotServed returns how and when the resource fails if the server lacks its kind.
// versionOnly says that the group has the kind at another version.
func (m *Manifest) NotServed(versionOnly bool) (string, lint.When) {
	kind, group := words.Quote(m.Kind, m.KindName), words.Quote(m.APIVersion, m.Group)
	switch {
	case m.Route == ByKubectl:
		return "isn't valid for cluster, check the APIVersion and Kind fields are valid", lint.AtApply
	case m.Route == ByPatch, m.Route == ByLookup && m.Resource.Deferral() != nil:
		return "no matches for kind " + kind, lint.AtApply
	case m.Route == ByLookup:
		return "no matches for kind " + kind, lint.AtPlan
	case versionOnly:
		return "cannot select exact GV from REST mapper", lint.AtPlan
	}
	return "no matches for kind " + kind + " in group " + group, lint.AtPlan
}
