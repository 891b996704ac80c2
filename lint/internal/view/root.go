// Package view is what rules see of a root. It is the released API, and so holds the evaluator at
// arm's length: nothing that is exported there becomes a promise by accident.
package view

import (
	"context"
	"path/filepath"

	"github.com/tfk8slint/tfk8slint/lint/internal/eval"
	"github.com/tfk8slint/tfk8slint/lint/internal/module"
)

// Root is one configuration as Terraform would plan it from empty state: a tree of module instances.
type Root struct {
	root  *eval.Root
	facts Facts
}

// Facts tells the evaluator what providers and unread modules do, which the configuration does not say.
type Facts interface {
	// Attribute describes an attribute that a resource's configuration does not set, named by its
	// dotted path without indexes, or an output of a module that is not on disk. For a module, the
	// path "" asks whether it creates anything (KnownAfterApply) or nothing (KnownAtPlan).
	Attribute(resource *Resource, path string) eval.AttributeFact
}

// NewRoot prepares a module for evaluation as a root.
func NewRoot(ctx context.Context, top *module.Module, setup eval.Setup, facts Facts) *Root {
	if facts != nil {
		setup.Facts = func(resource *eval.Resource, path string) eval.AttributeFact {
			return facts.Attribute((*Resource)(resource), path)
		}
	}
	return &Root{eval.NewRoot(ctx, top, setup), facts}
}

// Evaluator returns what lies behind a root, for the engine.
func Evaluator(r *Root) *eval.Root { return r.root }

func convert[From, To any](items []From, one func(From) To) []To {
	if items == nil {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = one(item)
	}
	return converted
}

// Resources returns every instance of the blocks that match. A module call matches only when its
// module is not on disk, with its source as its type. Nothing else is evaluated.
func (r *Root) Resources(match func(mode eval.Mode, resourceType string) bool) []*Resource {
	return Resources(r.root.Resources(match))
}

// Dormant returns a stand-in for each matching block that has no instances. It is good for its syntax alone.
func (r *Root) Dormant(match func(mode eval.Mode, resourceType string) bool) []*Resource {
	return Resources(r.root.Dormant(match))
}

// Provisioned returns every instance of the resources that have a provisioner.
func (r *Root) Provisioned() []*Resource { return Resources(r.root.Provisioned()) }

// Providers returns the configurations that provider blocks make, in every module instance.
func (r *Root) Providers() []*Provider { return providers(r.root.Providers()) }

// Dir returns the root module's folder, as path.cwd gives it.
func (r *Root) Dir() string { return filepath.ToSlash(r.root.Dir) }

// Facts returns the facts that the root is evaluated with.
func (r *Root) Facts() Facts { return r.facts }

// Incomplete reports whether some file could not be read, so that absence proves nothing.
func (r *Root) Incomplete() bool { return r.root.Incomplete() }

// Requirement returns the release that the lock file selects for a provider source, such as
// "hashicorp/helm", and the version constraints of all modules on disk.
func (r *Root) Requirement(providerSource string) (locked string, constraints []string) {
	return r.root.Requirement(providerSource)
}

// Source returns the text of a file that a range of this root lies in. The caller must not change it.
func (r *Root) Source(path string) []byte { return r.root.Source(path) }

// ReadFile returns the text of a file of the repository. It minds neither a byte order mark nor stray bytes.
func (r *Root) ReadFile(path string) Value { return Value(r.root.ReadFile(path)) }

// ListFiles returns the files below a folder of the repository that match a pattern, as fileset()
// does. It is false when they cannot be told.
func (r *Root) ListFiles(dir, pattern string) ([]string, bool) { return r.root.ListFiles(dir, pattern) }

// Get follows keys into a Map. A key that is certain to be absent gives the zero Value.
func (r *Root) Get(v Value, keys ...string) Value { return Value(r.root.Get(v.inner(), keys...)) }

// Origins returns where the value, or any part of it, is unknown from. Those that are certainly
// unknown at plan come first.
func (r *Root) Origins(v Value) []Origin { return Origins(r.root.AppendOrigins(nil, v.inner())) }

// Sketch returns a string with a placeholder word for each unknown part. Equal unknowns get equal
// words, so sketches can be compared and searched, but must not be shown.
func (r *Root) Sketch(v Value) string { return r.root.Sketch(v.inner()) }

// Pieces splits a string into its known runs and unknown parts, in order.
func (r *Root) Pieces(v Value) []Value { return values(r.root.Pieces(v.inner())) }

// Documents decodes text as a stream of YAML documents, empty ones included as null. Parts of the
// text may be unknown. A text that is not YAML gives one Failed value; one that cannot be told gives one Unknown.
func (r *Root) Documents(v Value) []Value { return values(r.root.Documents(v.inner())) }
