package eval

import (
	"slices"

	"github.com/tfk8slint/tfk8slint/lint/internal/value"
)

// ResourceOf returns the block that a value or step refers to, or nil.
func ResourceOf(block value.Block) *Resource {
	resource, _ := block.(*Resource)
	return resource
}

// TraceOf leads from the value that has an origin to the origin itself.
func TraceOf(origin value.Origin) []value.Step {
	steps, resource := origin.Steps(), ResourceOf(origin.Resource)
	if resource == nil {
		return steps
	}
	address, at := resource.Address(), resource.Range()
	switch {
	case !origin.AtPlan:
		return append(steps, value.Step{Message: address + " is declared here", Range: at})
	case resource.Deferral() == nil, slices.Contains(CausesOf(origin), resource):
		return append(steps, value.Step{Message: origin.Name() + " is unknown until " + address + " is created", Range: at})
	}
	return append(steps, resource.Deferral().Trace()...)
}

// CausesOf returns what must be applied before Terraform knows a value with an origin.
func CausesOf(origin value.Origin) []*Resource {
	switch resource := ResourceOf(origin.Resource); {
	case !origin.AtPlan || resource == nil:
		return nil
	case resource.Mode() == Data || resource.Mode() == Ephemeral,
		resource.Mode() == ModuleCall && resource.timing(origin.Path) == KnownOnRead:
		return resource.Deferral().Causes
	default:
		return []*Resource{resource}
	}
}
