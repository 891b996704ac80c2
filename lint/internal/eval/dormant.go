package eval

import "github.com/tfk8slint/tfk8slint/lint/internal/value"

// Dormant returns a stand-in for each matching block that has no instances, by its own count or by
// that of a call around it. Terraform still validates such a block, so a stand-in is good for its
// syntax, and for nothing else.
func (r *Root) Dormant(match func(mode Mode, resourceType string) bool) []*Resource {
	var found []*Resource
	var visit func(m *instance, asleep bool)
	visit = func(m *instance, asleep bool) {
		for _, g := range m.groups() {
			callee := g.callee()
			if callee == nil && !match(g.mode(), g.resourceType()) || !asleep && len(g.instances()) > 0 || !r.Spend(instanceCost) {
				continue
			}
			standIn := &Resource{group: g, undecided: true, id: r.UnknownToUs(value.Because(value.NoValue, "an instance of a block that has none")).Identity(), body: newBody(m.scope(), g.object.Block)}
			if callee == nil {
				found = append(found, standIn)
				continue
			}
			standIn.enter()
			if standIn.child != nil {
				visit(standIn.child, true)
			}
		}
	}
	for _, m := range r.instances() {
		visit(m, false)
	}
	return found
}
