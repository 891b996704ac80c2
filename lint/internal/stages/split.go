package stages

import (
	"slices"

	"github.com/tfk8slint/tfk8slint/lint/internal/eval"
	"github.com/tfk8slint/tfk8slint/lint/internal/report"
	"github.com/tfk8slint/tfk8slint/lint/internal/view"
)

// roots gives each level a root of its own. A resource moves to an earlier root only if
// something there needs it, so that as little as possible moves.
func (l *levels) roots(all []*view.Resource, orderings []Ordering) []report.SplitRoot {
	if l.highest == 0 {
		return []report.SplitRoot{}
	}
	home := map[*view.Resource]int{}
	var pull func(*view.Resource, int)
	pull = func(resource *view.Resource, level int) {
		if current, moved := home[resource]; moved && current <= level {
			return
		}
		home[resource] = level
		for _, dependency := range resource.Dependencies() {
			pull(dependency, level)
		}
	}
	// A module moves whole if it can, as it would be targeted.
	modules, pulled := map[*view.Resource]int{}, map[*view.Resource]bool{}
	byBlock := map[string][]*view.Resource{}
	for _, resource := range all {
		byBlock[resource.BlockAddress()] = append(byBlock[resource.BlockAddress()], resource)
	}
	for _, ordering := range orderings {
		for _, first := range ordering.First {
			// A block cannot be in two roots, so its instances move together where they can.
			siblings := byBlock[first.BlockAddress()]
			for i := 0; i < len(siblings) && !pulled[first]; i++ {
				if l.of[siblings[i]] <= l.of[first] {
					pull(siblings[i], l.of[first])
				}
			}
			pulled[first] = true
			for _, along := range ordering.Along {
				pull(along, max(l.of[first], l.of[along]))
			}
			for call := first.Caller(); call != nil && l.contents[call] <= l.of[first]; call = call.Caller() {
				modules[call] = l.of[first]
			}
		}
	}
	for _, resource := range all {
		for call := resource.Caller(); call != nil; call = call.Caller() {
			if level, moves := modules[call]; moves {
				pull(resource, level)
			}
		}
	}
	return listRoots(all, home, l.highest)
}

// listRoots names each root's managed resources, by their module where all of it is together.
func listRoots(all []*view.Resource, home map[*view.Resource]int, last int) []report.SplitRoot {
	all = slices.DeleteFunc(slices.Clone(all), func(r *view.Resource) bool { return r.Mode() == eval.Data || r.Mode() == eval.Ephemeral })
	const divided = -1
	moduleHome := map[string]int{}
	for _, resource := range all {
		if _, moved := home[resource]; !moved {
			home[resource] = last
		}
		for block := resource; block != nil; block = block.Caller() {
			if current, seen := moduleHome[block.BlockAddress()]; !seen {
				moduleHome[block.BlockAddress()] = home[resource]
			} else if current != home[resource] {
				moduleHome[block.BlockAddress()] = divided
			}
		}
	}
	roots := make([]report.SplitRoot, last+1)
	for _, resource := range all {
		address := resource.Address()
		for block := resource; block != nil && moduleHome[block.BlockAddress()] != divided; block = block.Caller() {
			address = block.BlockAddress()
		}
		roots[home[resource]].Resources = append(roots[home[resource]].Resources, address)
	}
	for i := range roots {
		roots[i].Resources = outermost(roots[i].Resources)
	}
	return slices.DeleteFunc(roots, func(root report.SplitRoot) bool { return len(root.Resources) == 0 })
}
