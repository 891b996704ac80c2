package value

import (
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint/module"
)

// Block is an instance of a resource, data source or module call.
type Block interface {
	Address() module.Address
	Type() string
}

// Origin is a place that an unknown value comes from.
type Origin struct {
	// Resource is the resource, data source or unread module that the value is read from, if any.
	Resource Block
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

	// loose marks an origin that lies somewhere inside the value, and may not concern a given part.
	loose bool
	trail *trail
}

// Name returns the address that is read, with its attribute.
func (o Origin) Name() string {
	if o.Resource == nil {
		return o.Path
	}
	return strings.TrimSuffix(o.Resource.Address().String()+"."+o.Path, ".")
}

// maxOrigins bounds the origins that one value keeps.
const maxOrigins = 12

// AppendOrigins adds to a list the origins of everything that is unknown in v. The list has the strongest
// evidence first.
func (o *Ops) AppendOrigins(found []Origin, v Value) []Origin {
	if v.WhollyKnown() || !o.Spend(1) {
		return found
	}
	v = v.Expanded()
	if !v.Is(Unknown) && v.Size() < sizeWorthRemembering {
		return o.appendOriginsOfParts(found, v)
	}
	if each, hasEach := v.EachMember(); hasEach {
		// What has an undecided number of instances counts as existing.
		return o.AppendOrigins(found, each)
	}
	for _, origin := range o.originsOfContent(v) {
		origin.Conditional = origin.Conditional || v.conditional
		if at, isNew := rankAmong(origin, found); isNew {
			origin.trail = v.trail.then(origin.trail)
			found = insertOrigin(found, at, origin)
		}
	}
	return found
}

// One large value is often a side of many choices, so its origins are remembered.
const (
	sizeWorthRemembering = 16
	maxRememberedOrigins = 4096
)

// originsKey is the content of a value. Its members leave waypoints only if the value has a trail.
type originsKey struct {
	content  Content
	hasTrail bool
}

// originsOfContent returns the origins that a value has whatever its history is. The list must not be changed.
func (o *Ops) originsOfContent(v Value) []Origin {
	if v.Is(Unknown) {
		return v.n.unknown.origins
	}
	key := originsKey{v.Content(), v.HasTrail()}
	if origins, isKnown := o.origins[key]; isKnown {
		return origins
	}
	content := v.WithoutHistory()
	if v.HasTrail() {
		content.trail = &trail{} // It has no waypoint, and only makes the members leave theirs.
	}
	origins := o.appendOriginsOfParts(nil, content)
	if len(o.origins) >= maxRememberedOrigins {
		clear(o.origins) // They would keep values alive that nothing else needs.
	}
	// A list that a limit has cut short is not the real one.
	if o.Spend(0) {
		o.origins[key] = origins
	}
	return origins
}

func (o *Ops) appendOriginsOfParts(found []Origin, v Value) []Origin {
	if v.Is(Choice) {
		return o.appendOriginsOfSides(found, v.Sides())
	}
	for i, item := range v.n.items {
		if !item.WhollyKnown() {
			found = o.AppendOrigins(found, v.Member(i))
		}
	}
	if v.Open() {
		found = o.AppendOrigins(found, v.LendHistory(v.n.rest, ""))
	}
	return found
}

func (o *Ops) appendOriginsOfSides(found []Origin, sides [2]Value) []Origin {
	whenTrue := o.AppendOrigins(nil, sides[trueSide])
	whenFalse := o.AppendOrigins(nil, sides[falseSide])
	// A side that fails is never taken, and what holds on both sides is certain.
	oneSideFails := sides[trueSide].Is(Failed) || sides[falseSide].Is(Failed)
	atPlanEitherWay := CertainlyAtPlan(whenTrue) && CertainlyAtPlan(whenFalse)
	certain := oneSideFails || atPlanEitherWay
	for _, origin := range append(whenTrue, whenFalse...) {
		origin.Conditional = origin.Conditional || !certain
		found = addOrigin(found, origin)
	}
	return found
}

// evidence ranks how much an origin tells a rule, from least to most.
type evidence int

const (
	namesNoResource evidence = iota
	namesResource
	possiblyAtPlan
	definitelyAtPlan
)

func (o Origin) evidence() evidence {
	switch {
	case o.AtPlan && !o.Conditional:
		return definitelyAtPlan
	case o.AtPlan:
		return possiblyAtPlan
	case o.Resource != nil:
		return namesResource
	}
	return namesNoResource
}

// addOrigin inserts an origin in a list that has the strongest evidence first, and drops the weakest past the limit.
func addOrigin(found []Origin, origin Origin) []Origin {
	if at, isNew := rankAmong(origin, found); isNew {
		return insertOrigin(found, at, origin)
	}
	return found
}

// rankAmong is false for an origin that adds nothing to such a list.
func rankAmong(origin Origin, found []Origin) (at int, isNew bool) {
	at = len(found)
	for i := range found {
		other := &found[i]
		if other.evidence() < origin.evidence() {
			at = min(at, i)
		} else if other.Resource == origin.Resource && other.Path == origin.Path {
			return 0, false // It is listed already, with evidence that is as strong.
		}
	}
	return at, at < maxOrigins
}

func insertOrigin(found []Origin, at int, origin Origin) []Origin {
	found = slices.Insert(found, at, origin)
	return found[:min(len(found), maxOrigins)]
}

// loosen marks origins, in place, as ones that may not concern the value or a given part of it.
func loosen(origins []Origin) {
	for i := range origins {
		origins[i].Conditional = true
		origins[i].loose = true
	}
}

// CertainlyAtPlan reports whether a list from AppendOrigins has an origin that is unknown at plan on every side.
func CertainlyAtPlan(origins []Origin) bool {
	return len(origins) > 0 && origins[0].evidence() == definitelyAtPlan
}

// maxApplied bounds the operations that an origin remembers.
const maxApplied = 24

// applying returns the origin with one more operation, and leaves the list that its copies share alone.
func (o Origin) applying(operation string) Origin {
	if len(o.Applied) < maxApplied {
		o.Applied = append(slices.Clip(o.Applied), operation)
	}
	return o
}

// Steps leads from the value that has this origin to the reference that reads it.
func (o Origin) Steps() []Step { return o.trail.steps(o.Name()) }

// Loose reports whether the origin lies somewhere inside the value, and may not concern a given part.
func (o Origin) Loose() bool { return o.loose }

// TracedTo returns an origin that reads another root's state, with the block and attribute that the state has it from.
func (o Origin) TracedTo(source Origin) Origin {
	o.Resource = source.Resource
	o.Path = source.Path
	return o
}
