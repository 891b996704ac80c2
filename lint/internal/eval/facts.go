package eval

// Facts describes an attribute that a resource's configuration does not set, or an output of a
// module that is not on disk.
type Facts func(resource *Resource, path string) AttributeFact

// AttributeFact says when an attribute becomes known.
type AttributeFact struct {
	Timing Timing
	// SameAs names the argument whose value an output repeats, if any.
	SameAs string
}

// Timing is when an attribute becomes known.
type Timing int

// The timings.
const (
	// Usual is after apply for a managed resource, on reading for a data source, and unknown to us for a module.
	Usual Timing = iota
	KnownAtPlan
	KnownAfterApply
	// KnownOnRead is for a module's output that comes from a data source fed by the module's inputs.
	KnownOnRead
)
