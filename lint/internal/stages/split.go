package stages

import (
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint/internal/eval"
	"github.com/tfk8slint/tfk8slint/lint/internal/report"
	"github.com/tfk8slint/tfk8slint/lint/internal/view"
)

// roots gives each level a root of its own. A resource moves to an earlier root only if
// something there needs it, so that as little as possible moves. It parts a module only if there is no other way.
func (l *levels) roots(all []*view.Resource, orderings []Ordering) []report.SplitRoot {
	if l.highest == 0 {
		return []report.SplitRoot{}
	}
	if home, last, possible := wholeModules(all, orderings); possible {
		return listRoots(all, home, last)
	}
	home, contents := map[*view.Resource]int{}, map[*view.Resource][]*view.Resource{}
	for _, resource := range all {
		for call := resource.Caller(); call != nil; call = call.Caller() {
			contents[call] = append(contents[call], resource)
		}
	}
	modules := map[*view.Resource]int{}
	var pull func(*view.Resource, int)
	pull = func(resource *view.Resource, level int) {
		if current, moved := home[resource]; moved && current <= level {
			return
		}
		home[resource] = level
		for _, dependency := range resource.Dependencies() {
			pull(dependency, level)
		}
		// A module moves whole if it can, as it would be targeted.
		for call := resource.Caller(); call != nil && l.contents[call] <= level; call = call.Caller() {
			if current, moved := modules[call]; !moved || current > level {
				modules[call] = level
				for _, other := range contents[call] {
					pull(other, level)
				}
			}
		}
	}
	pulled := map[*view.Resource]bool{}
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
		address, inState := resource.Address(), resource.Address()
		for block := resource; block != nil && moduleHome[block.BlockAddress()] != divided; block = block.Caller() {
			address, inState = block.BlockAddress(), stateAddress(block)
		}
		root := &roots[home[resource]]
		root.Resources, root.StateAddresses = append(root.Resources, address), append(root.StateAddresses, inState)
	}
	for i := range roots {
		roots[i].Resources, roots[i].StateAddresses = outermost(roots[i].Resources), outermost(roots[i].StateAddresses)
	}
	return slices.DeleteFunc(roots, func(root report.SplitRoot) bool { return len(root.Resources) == 0 })
}

// stateAddress keeps the keys of modules. A resource's instances move together without theirs.
func stateAddress(block *view.Resource) string {
	if block.Mode() == eval.ModuleCall {
		return block.Address()
	}
	if call := block.Caller(); call != nil {
		return call.Address() + strings.TrimPrefix(block.BlockAddress(), call.BlockAddress())
	}
	return block.BlockAddress()
}
