package lint

import (
	"github.com/tfk8slint/tfk8slint/lint/internal/eval"
	"github.com/tfk8slint/tfk8slint/lint/internal/value"
	"github.com/tfk8slint/tfk8slint/lint/internal/view"
)

// The read-only view of a root that rules query. docs/architecture.md gives a tour.
type (
	// Root is one configuration as Terraform would plan it from empty state.
	Root = view.Root
	// Resource is one instance of a resource, a data source or a module call.
	Resource = view.Resource
	// Provider is one configuration of a provider.
	Provider = view.Provider
	// Body is the contents of a block, with dynamic blocks expanded.
	Body = view.Body
	// Value is a value, known or not, with the way by which it came.
	Value = view.Value
	// Origin is a place that an unknown value comes from.
	Origin = view.Origin
	// Step is one line of a trace.
	Step = view.Step
	// Facts tells the evaluator what providers and unread modules do.
	Facts = view.Facts
	// Kind is what a Value is at its top level.
	Kind = value.Kind
	// Mode is the kind of block that a Resource is an instance of.
	Mode = eval.Mode
	// AttributeFact says when an attribute becomes known.
	AttributeFact = eval.AttributeFact
)

// The kinds of Value.
const (
	Null    = value.Null
	String  = value.String
	Number  = value.Number
	Bool    = value.Bool
	List    = value.List
	Map     = value.Map
	Unknown = value.Unknown
	Failed  = value.Failed
)

// The modes of Resource.
const (
	Managed    = eval.Managed
	Data       = eval.Data
	Ephemeral  = eval.Ephemeral
	ModuleCall = eval.ModuleCall
)

// The timings of an AttributeFact. The zero timing is the usual one for the resource's mode.
const (
	KnownAtPlan     = eval.KnownAtPlan
	KnownAfterApply = eval.KnownAfterApply
	KnownOnRead     = eval.KnownOnRead
)
