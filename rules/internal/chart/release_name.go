package chart

import (
	"regexp"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

// NameFault is why Helm refuses the name of a release.
type NameFault int

// The faults.
const (
	NoNameFault NameFault = iota
	NameTooLong
	NameMalformed
)

// MaxNameLength is Helm's limit for the name of a release.
const MaxNameLength = 53

var validReleaseName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)
})

// FaultOfName returns the fault that a name has whatever its unknown parts are.
func FaultOfName(root lint.Root, name value.Value) NameFault {
	if !name.IsText() {
		return NoNameFault
	}
	switch shortest, plainest := bestCases(root, name); {
	case len(shortest) > MaxNameLength:
		return NameTooLong
	case plainest != "" && !validReleaseName().MatchString(plainest):
		return NameMalformed
	}
	return NoNameFault
}

// bestCases returns a name with nothing for each unknown part, and with one letter for each.
// If the first is too long, or the second is malformed, the real name is too.
func bestCases(root lint.Root, name value.Value) (shortest, plainest string) {
	for _, piece := range root.Pieces(name) {
		text, known := piece.Text()
		shortest += text
		plainest += text
		if !known {
			plainest += "a"
		}
	}
	return shortest, plainest
}

// nameToRender puts an unknown in place of a name that Helm refuses. That name has a finding of its own, and would
// otherwise give another for each object that is named after it.
func (r *Release) nameToRender() string {
	hasOwnFinding := !r.IsDelegated() && FaultOfName(r.pass.Root, r.name) != NoNameFault
	if hasOwnFinding {
		return value.Hole(r.name.Identity())
	}
	return r.pass.Root.Sketch(r.name)
}

// IsInvalidNamespace reports whether the server refuses a name for a namespace.
func IsInvalidNamespace(name string) bool { return len(validation.IsDNS1123Label(name)) > 0 }

// namespaceToRender puts an unknown in place of a namespace whose name the server refuses. That name has a finding
// of its own, and would otherwise give another for each object in it.
func (r *Release) namespaceToRender() string {
	name, isKnown := r.namespace.Text()
	switch {
	case r.namespace.Kind() == value.Null, isKnown && name == "":
		return "default"
	case isKnown && !r.IsDelegated() && IsInvalidNamespace(name):
		return value.Hole(r.namespace.Identity())
	}
	return r.pass.Root.Sketch(r.namespace)
}
