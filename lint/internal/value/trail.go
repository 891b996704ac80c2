package value

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
)

// waypoint is one move from a symptom towards its cause.
type waypoint struct {
	// isMember marks taking a part out of a larger value. Other hops pass through something that
	// users can refer to: a local, variable or output.
	isMember bool
	name     string
	at       Place
	// resource is set when the hop reads a resource's configured argument.
	resource Block
	read     *FileRead
}

// FileRead is a file that a value was read from.
type FileRead struct {
	// Path is the path as the configuration gives it.
	Path Value
	// Missing is true when no such file exists.
	Missing bool
}

// trail is a list of hops, as a rope, so that joining two costs nothing.
type trail struct {
	waypoint    *waypoint
	first, next *trail
	read        *FileRead
}

func (t *trail) then(next *trail) *trail {
	if t == nil {
		return next
	}
	if next == nil {
		return t
	}
	joined := &trail{first: t, next: next, read: t.read}
	if joined.read == nil {
		joined.read = next.read
	}
	return joined
}

// after returns the trail with a hop in front.
func (t *trail) after(h *waypoint) *trail {
	joined := &trail{waypoint: h, next: t, read: h.read}
	if joined.read == nil && t != nil {
		joined.read = t.read
	}
	return joined
}

// Via notes that the value has come through something that users can refer to: a local, variable or output.
func (v Value) Via(name string, at Place) Value { return v.via(&waypoint{name: name, at: at}) }

// ViaArgument notes that the value is read from a block's configured argument.
func (v Value) ViaArgument(name string, at Place, of Block) Value {
	return v.via(&waypoint{name: name, at: at, resource: of})
}

// ViaFile notes that the value was read from a file.
func (v Value) ViaFile(read FileRead) Value { return v.via(&waypoint{read: &read}) }

func (v Value) via(h *waypoint) Value {
	v.trail = v.trail.after(h)
	return v
}

const maxWaypoints = 200

func (t *trail) waypoints(found []*waypoint) []*waypoint {
	for ; t != nil && len(found) < maxWaypoints; t = t.next {
		if t.waypoint != nil {
			found = append(found, t.waypoint)
		} else {
			found = t.first.waypoints(found)
		}
	}
	return found
}

// Step is one line of a trace.
type Step struct {
	Message string
	Range   hcl.Range
	// Resource is set when the step reads an argument of a resource, or of a module that is not on disk.
	Resource Block
}

// steps words a trail. last names what its final hop reads, if anything.
func (t *trail) steps(last string) []Step {
	var hops []waypoint
	for _, h := range t.waypoints(nil) {
		if h.at == nil {
			continue
		}
		if !h.isMember {
			hops = append(hops, *h)
			continue
		}
		// A member narrows the hop before it: local.c becomes local.c.host, on the line of host.
		if n := len(hops) - 1; n >= 0 && Encloses(hops[n].at.Range(), h.at.Range()) {
			hops[n].at = h.at
			if isPlainKey(h.name) {
				hops[n].name += "." + h.name
			}
		}
	}
	steps := make([]Step, len(hops))
	for i, h := range hops {
		reads := last
		if i+1 < len(hops) {
			reads = hops[i+1].name
		}
		message := h.name + " is set here"
		if reads != "" {
			message = h.name + " reads " + reads
		}
		steps[i] = Step{message, h.at.Range(), h.resource}
	}
	return steps
}

// isPlainKey is true for keys that are safe and useful to show: a key may be a whole file's text.
func isPlainKey(key string) bool {
	for _, char := range key {
		if char <= ' ' {
			return false
		}
	}
	return key != "" && len(key) <= 80
}

// Trace leads from the value's use to where it is written.
func (v Value) Trace() []Step {
	steps := v.trail.steps("")
	if at, ok := v.Written(); ok && at != v.Range() && at.Start.Line > 0 {
		covered := Encloses(v.Range(), at) || slices.ContainsFunc(steps, func(step Step) bool { return Encloses(step.Range, at) })
		if v.FromText() || !covered {
			steps = append(steps, Step{Message: "it is written here", Range: at})
		}
	}
	return steps
}

// FileRead returns the first file that the value was read from.
func (v Value) FileRead() (FileRead, bool) {
	if v.trail != nil && v.trail.read != nil {
		return *v.trail.read, true
	}
	return FileRead{}, false
}
