package view

import (
	"iter"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfk8slint/tfk8slint/lint/internal/value"
)

// Value is a value, known or not, with the way by which it came. The zero Value is an absent argument, and null.
type Value value.Value

func (v Value) inner() value.Value { return value.Value(v) }

func values(all []value.Value) []Value {
	return convert(all, func(v value.Value) Value { return Value(v) })
}

// Kind returns what the value is. One that an undecided condition picks is Unknown; see Alternatives.
func (v Value) Kind() value.Kind {
	switch kind := v.inner().Kind(); kind {
	case value.Choice:
		return value.Unknown
	case value.Lazy:
		return value.Map
	default:
		return kind
	}
}

// Alternatives yields the values that undecided conditions pick from, marked as Conditional,
// or else the value itself.
func (v Value) Alternatives() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for side := range v.inner().Alternatives() {
			if !yield(Value(side)) {
				return
			}
		}
	}
}

// FileRead is a file that a value was read from.
type FileRead struct {
	// Path is the path as the configuration gives it.
	Path Value
	// Missing is true when no such file exists.
	Missing bool
}

// FileRead returns the first file that the value was read from.
func (v Value) FileRead() (FileRead, bool) {
	read, found := v.inner().FileRead()
	return FileRead{Value(read.Path), read.Missing}, found
}

// Exists reports whether an argument or key is written at all, even as null.
func (v Value) Exists() bool { return v.inner().Exists() }

// Text returns a known string, number or bool as Terraform would convert it to a string.
func (v Value) Text() (string, bool) { return v.inner().Text() }

// Keys returns the keys of a Map, in order.
func (v Value) Keys() []string { return v.inner().Expanded().Keys() }

// Items returns the elements of a List, or the values of a Map in the order of its keys.
func (v Value) Items() []Value { return values(v.inner().Expanded().Members()) }

// Open reports whether a List or Map may have further members that are unknown to us.
func (v Value) Open() bool { return v.inner().Expanded().Open() }

// Secret reports whether the value, or a part, is sensitive, so that no message may show it.
func (v Value) Secret() bool { return v.inner().Secret() }

// Sensitive reports whether the value as a whole, and so its keys too, is sensitive.
func (v Value) Sensitive() bool { return v.inner().Sensitive() }

// UnknownAtPlan reports whether the value as a whole is certain to be unknown to Terraform.
func (v Value) UnknownAtPlan() bool { return v.inner().UnknownAtPlan() }

// IsText reports whether the value is certain to be a string, known or not.
func (v Value) IsText() bool { return v.inner().IsText() }

// Conditional reports whether the value holds on only one side of an undecided condition.
func (v Value) Conditional() bool { return v.inner().Conditional() }

// Same reports whether two values are certain to be equal, whether or not they are known.
func (v Value) Same(other Value) bool { return v.inner().Same(other.inner()) }

// Shape returns what a value that is unknown at plan will look like after apply, where that can
// be told, and otherwise the value itself.
func (v Value) Shape() Value { return Value(v.inner().Shape()) }

// Failure returns the reason why a Failed value fails.
func (v Value) Failure() value.Failure { return v.inner().Failure() }

// Range returns the narrowest expression that gives the value, inside the block that it was read from.
func (v Value) Range() hcl.Range { return v.inner().Range() }

// Written returns where the value is spelt out: an expression, or a line of YAML.
func (v Value) Written() (hcl.Range, bool) { return v.inner().Written() }

// FromText reports whether the value was decoded from a line of text, such as YAML.
func (v Value) FromText() bool { return v.inner().FromText() }

// Trace leads from the value's use to where it is written.
func (v Value) Trace() []Step { return steps(v.inner().Trace()) }
