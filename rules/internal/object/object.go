// Package object is the view of the Kubernetes objects that a root applies or looks up,
// however they are written.
package object

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/report"
	"github.com/tfk8slint/tfk8slint/lint/value"
	"github.com/tfk8slint/tfk8slint/rules/internal/chart"
	"github.com/tfk8slint/tfk8slint/rules/internal/chart/render"
	"github.com/tfk8slint/tfk8slint/rules/internal/facts"
	"github.com/tfk8slint/tfk8slint/rules/internal/fleet"
)

// Route is the way by which an object reaches the server.
type Route int

// The routes.
const (
	ByManifest Route = iota // kubernetes_manifest
	ByKubectl               // kubectl_manifest
	ByLookup                // a data source, such as kubernetes_resource or kubernetes_secret_v1
	ByTyped                 // a resource with a schema of its own, such as kubernetes_service_v1
	ByPatch                 // kubernetes_labels and others that change an object which exists
	ByChart                 // a helm_release whose chart is on disk
)

// Object is one object. A resource gives one for each side of its undecided conditions.
type Object struct {
	Resource *eval.Resource
	Route    Route
	// Argument is the resource's manifest or yaml_body.
	Argument value.Value
	// Content is the decoded object, as far as it can be told even if Terraform does not know it at plan.
	Content value.Value
	// Further holds the documents after the first, which kubectl_manifest never applies.
	Further []value.Value

	APIVersion, Kind value.Value
	// Named is true when the three fields below are known.
	Named                    bool
	Group, Version, KindName string

	// Release and Document are set for an object that a chart renders.
	Release  *chart.Release
	Document *render.Document

	pass *lint.Pass
	tree *Node
	// refusals are found while the tree of a typed resource is built.
	refusals []Refusal
	// isPassedOver is true once some of the object could not be judged.
	isPassedOver bool
	// spare is a node that building the tree has dropped, or nil.
	spare *Node
}

// All returns the objects of a root, by every route.
func All(pass *lint.Pass) []*Object { return all.Of(pass) }

var all = lint.Shared[[]*Object]{
	Analyse: func(pass *lint.Pass) []*Object { return slices.Concat(typedObjects(pass), Untyped(pass)) },
}

// Untyped returns the objects that have no schema in their provider: manifests, and what charts render.
func Untyped(pass *lint.Pass) []*Object { return slices.Concat(Manifests(pass), Rendered(pass)) }

// Tree returns the object as its provider sends it. For a patch or a lookup, that is its metadata.
func (o *Object) Tree() *Node {
	if o.tree != nil {
		return o.tree
	}
	switch o.Route {
	case ByTyped:
		o.tree = o.buildTyped()
	case ByPatch, ByLookup:
		o.tree = o.buildTarget()
	default:
		kind, _ := o.KindFacts()
		o.tree = &Node{owner: o, Field: facts.Field{Shape: kind.Type}}
		o.tree.setWritten(o.Content)
	}
	return o.tree
}

// Creates reports whether applying the block makes the object, and does not just read or patch it.
func (o *Object) Creates() bool { return o.Route != ByLookup && o.Route != ByPatch }

// GroupKind returns the object's type, whatever its version.
func (o *Object) GroupKind() GroupKind { return GroupKind{o.Group, o.KindName} }

// Is reports whether the object is of one of some built-in kinds.
func (o *Object) Is(kinds ...string) bool {
	return slices.Contains(kinds, o.KindName) && o.InKubernetesGroup()
}

// InKubernetesGroup reports whether the object's group is named as Kubernetes names its own.
func (o *Object) InKubernetesGroup() bool { return IsKubernetesGroup(o.Group) }

// IsKubernetesGroup is true for an API group such as apps or networking.k8s.io.
func IsKubernetesGroup(group string) bool {
	return !strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io")
}

// KindFacts returns the facts of the object's kind, built-in or from a known group.
func (o *Object) KindFacts() (facts.Kind, bool) {
	if !o.Named {
		return facts.Kind{}, false
	}
	group, _ := facts.GroupOf(o.Group)
	return group.Find(o.Version, o.KindName)
}

// PossibleMinors returns the Kubernetes releases that the object's cluster may run.
func (o *Object) PossibleMinors() facts.Minors { return fleet.PossibleMinors(o.pass, o.Resource) }

// HasStatedRelease reports whether the configuration says which Kubernetes the object's cluster runs.
func (o *Object) HasStatedRelease() bool { return fleet.KubernetesMinor(o.pass, o.Resource) != 0 }

// MayRunNewerThan reports whether the object's cluster may run a later release than some 1.x.
func (o *Object) MayRunNewerThan(minor int) bool {
	return !o.HasStatedRelease() || o.PossibleMinors().Newest() > minor
}

// AppliedServerSide reports whether the request is a server-side apply, which is stricter than a create.
func (o *Object) AppliedServerSide() bool {
	asked, _ := o.Resource.Body().Attr("server_side_apply").Text()
	if o.Route == ByKubectl {
		return asked == "true"
	}
	return o.Route == ByManifest
}

// Undecided reports whether the object is there, as it is, only if something unknown to us says so.
func (o *Object) Undecided() bool {
	return o.Resource.Undecided() || o.Conditional() || o.Content.Conditional()
}

// Conditional reports whether the object is of this kind on only one side of an undecided condition.
func (o *Object) Conditional() bool { return o.APIVersion.Conditional() || o.Kind.Conditional() }

// IgnoresChanges reports whether the resource leaves some of its arguments to others, who may add to the object.
func (o *Object) IgnoresChanges() bool {
	body := o.Resource.Body()
	block := body.Syntax()
	if block == nil {
		return true // Its lifecycle cannot be seen.
	}
	if body.Attr("ignore_fields").Exists() {
		return true
	}
	return slices.ContainsFunc(block.Body.Blocks, func(inner *hclsyntax.Block) bool {
		return inner.Type == "lifecycle" && inner.Body.Attributes["ignore_changes"] != nil
	})
}

// splitAPIVersion cuts apps/v1 in two. The group of a bare v1 is "".
func splitAPIVersion(apiVersion string) (group, version string) {
	slash := strings.LastIndexByte(apiVersion, '/')
	if slash < 0 {
		return "", apiVersion
	}
	return apiVersion[:slash], apiVersion[slash+1:]
}

// MetadataTree returns the object with nothing but its metadata, which has the same fields in every kind.
func (o *Object) MetadataTree() *Node {
	top := o.blockNode(nil, "", "")
	top.Value = o.Content
	top.Open = o.Tree().Open
	if written := o.Tree().Child("metadata"); written != nil {
		metadata := &Node{owner: o, Parent: top, Key: "metadata", Field: facts.Field{Shape: "meta.v1.ObjectMeta"}}
		metadata.setWritten(written.Value)
		top.children = []*Node{metadata}
	}
	return top
}

// IsNamespaced reports whether the object's kind is known to lie in a namespace.
func (o *Object) IsNamespaced() bool {
	namespaced, _ := Scope(o.pass, o)
	return namespaced
}

// PassOver tells coverage that some of the object could not be judged.
func (o *Object) PassOver(reason report.Reason) {
	o.isPassedOver = true
	o.pass.PassOver(o.Resource, reason, "")
}
