package view

import (
	"iter"
	"maps"
	"slices"
)

// InstancesWaitOn returns the origins of a block's own count or for_each, if that is unknown at plan.
func InstancesWaitOn(r *Resource) []Origin { return Origins(r.inner().InstancesWaitOn()) }

// Failures yields the parts of a block's arguments that Terraform cannot evaluate, with their dotted paths.
func Failures(r *Resource) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		found := r.inner().Failures()
		for _, path := range slices.Sorted(maps.Keys(found)) {
			if !yield(path, Value(found[path])) {
				return
			}
		}
	}
}
