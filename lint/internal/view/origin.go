package view

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfk8slint/tfk8slint/lint/internal/eval"
	"github.com/tfk8slint/tfk8slint/lint/internal/value"
)

// Origin is a place that an unknown value comes from.
type Origin struct {
	// Resource is the resource, data source or unread module that the value is read from, if any.
	Resource *Resource
	// Path is the attribute read, as in "kube_config[0].token". With no Resource it names the
	// variable or function.
	Path string
	// Applied lists what happened to the value afterwards: function names, "template",
	// and accessors such as ".users" and "[0]".
	Applied []string
	// AtPlan is true when Terraform itself does not know the value during the first plan.
	// Otherwise it is unknown only to us, which is no evidence of anything.
	AtPlan bool
	// Conditional is true when the value has this origin on only one side of an undecided condition.
	Conditional bool

	found value.Origin
}

// Origins returns the evaluator's origins as rules see them.
func Origins(all []value.Origin) []Origin {
	return convert(all, func(o value.Origin) Origin {
		return Origin{(*Resource)(eval.ResourceOf(o.Resource)), o.Path, slices.Clone(o.Applied), o.AtPlan, o.Conditional, o}
	})
}

// inner honours the changes that a rule has made to its copy.
func (o Origin) inner() value.Origin {
	origin := o.found
	origin.Resource, origin.Path, origin.AtPlan = nil, o.Path, o.AtPlan
	if o.Resource != nil {
		origin.Resource = o.Resource.inner()
	}
	return origin
}

// Name returns the address that is read, with its attribute.
func (o Origin) Name() string { return o.inner().Name() }

// Trace leads from the value that has this origin to the origin itself.
func (o Origin) Trace() []Step { return steps(eval.TraceOf(o.inner())) }

// Causes returns what must be applied before Terraform knows a value with this origin.
func (o Origin) Causes() []*Resource { return Resources(eval.CausesOf(o.inner())) }

// Step is one line of a trace.
type Step struct {
	Message string
	Range   hcl.Range
	// Resource is set when the step reads an argument of a resource, or of a module that is not on disk.
	Resource *Resource
}

func steps(all []value.Step) []Step {
	return convert(all, func(s value.Step) Step { return Step{s.Message, s.Range, (*Resource)(eval.ResourceOf(s.Resource))} })
}
