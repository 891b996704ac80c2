package crd

import (
	"encoding/json"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/value"
	"github.com/tfk8slint/tfk8slint/rules/internal/chart/render"
	"github.com/tfk8slint/tfk8slint/rules/internal/facts"
	"github.com/tfk8slint/tfk8slint/rules/internal/fleet"
	"github.com/tfk8slint/tfk8slint/rules/internal/object"
)

// Sources holds the definitions that an object may meet in its cluster.
type Sources struct {
	Definitions []*Definition
	// Certain is true when the root or another of its cluster installs them, or the user has named them.
	// Others are those of a root that may share the cluster, or merely lie in the repository.
	Certain bool
	// Sibling is set when another root installs the first of them.
	Sibling *Installed
	// unread holds the CRDs of the other roots on the cluster, if one of them cannot be read.
	unread []*Installed
	// IsCatalogue is true for the schema that FromCatalogue gives.
	IsCatalogue bool
}

// Settings is what this package needs of Pass.Settings.
type Settings interface {
	// NamedCRDs returns the definitions that the user's configuration names.
	NamedCRDs() []*Definition
	Catalogues() *Catalogues
}

// sourcesByKind remembers the answers of SourcesOf for one root.
var sourcesByKind = lint.Shared[map[kindOnCluster]Sources]{
	Analyse: func(*lint.Pass) map[kindOnCluster]Sources { return map[kindOnCluster]Sources{} },
}

type kindOnCluster struct {
	object.GroupKind
	link *fleet.Link
}

// SourcesOf returns the definitions of an object's kind. There are none if the root installs one that we cannot read.
func SourcesOf(pass *lint.Pass, obj *object.Object) Sources {
	group, _ := facts.GroupOf(obj.Group)
	isCustom := obj.Named && !group.Builtin && obj.Route != object.ByTyped
	if !isCustom {
		return Sources{}
	}
	known := sourcesByKind.Of(pass)
	kind := kindOnCluster{obj.GroupKind(), fleet.LinkOf(pass, obj.Resource)}
	if _, done := known[kind]; !done {
		known[kind] = findSources(pass, obj)
	}
	return known[kind]
}

func findSources(pass *lint.Pass, obj *object.Object) Sources {
	found := ofKind(pass.Settings.(Settings).NamedCRDs(), obj.GroupKind())
	isNamedByUser := len(found) > 0
	for _, installed := range object.Definitions(pass, obj) {
		definitions := decoderOf(installed)()
		// The user's own files stand for a chart that is not on disk.
		hasSubstitute := isNamedByUser && installed.Chart != ""
		if len(definitions) == 0 && !hasSubstitute {
			return Sources{}
		}
		found = append(found, definitions...)
	}
	if len(found) > 0 {
		return Sources{Definitions: found, Certain: true}
	}
	return fromOtherRoots(pass, fleet.LinkOf(pass, obj.Resource), obj.GroupKind())
}

func ofKind(definitions []*Definition, kind object.GroupKind) (found []*Definition) {
	for _, definition := range definitions {
		if definition.GroupKind == kind {
			found = append(found, definition)
		}
	}
	return found
}

// decoderOf returns a function that decodes a CRD which a root installs, and gives nothing if its spec is not all
// known. The function holds no part of the root.
func decoderOf(installed object.Definition) func() []*Definition {
	switch {
	case installed.Document != nil:
		key := renderedKey{installed.Document.Template.Path}
		rendered, results := installed.Document.Object, installed.Document.Results
		return func() []*Definition {
			found, isDecoded := results.Load(key)
			if !isDecoded {
				found, _ = results.LoadOrStore(key, decodeRendered(key.file, rendered))
			}
			return slices.Clone(found.([]*Definition))
		}
	case installed.Object != nil && installed.Object.Tree().Get("spec").Certain():
		file, encoded := installed.Evidence.Range().Filename, encodeManifest(installed.Object.Tree())
		return func() []*Definition { return decode(file, encoded) }
	}
	return func() []*Definition { return nil }
}

// renderedKey is where a rendered document keeps its CRDs.
type renderedKey struct{ file string }

func decodeRendered(file string, rendered render.Table) []*Definition {
	// What cannot be encoded, or is partly unknown, is no schema.
	encoded, _ := json.Marshal(render.Table{
		"apiVersion": rendered["apiVersion"],
		"kind":       definitionKind,
		"spec":       rendered["spec"],
	})
	if value.HasHole(string(encoded)) {
		return nil
	}
	return decode(file, encoded)
}

func encodeManifest(tree *object.Node) []byte {
	// The metadata is not needed, and may be unknown.
	withoutMetadata := func(node *object.Node) string {
		if node.Key == "metadata" && node.Parent == tree {
			return "{}"
		}
		return ""
	}
	return tree.AppendJSON(nil, withoutMetadata)
}

// Scope reports whether the kind is namespaced, if all the definitions agree.
func (s Sources) Scope() (namespaced, known bool) {
	if len(s.Definitions) == 0 {
		return false, false
	}
	namespaced = s.Definitions[0].Namespaced
	disagrees := func(other *Definition) bool { return other.Namespaced != namespaced }
	return namespaced, !slices.ContainsFunc(s.Definitions, disagrees)
}
