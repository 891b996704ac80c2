package discover

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint/internal/module"
	"github.com/tfk8slint/tfk8slint/lint/internal/source"
)

// resolve returns the folder that a source leads to, reading it if the search did not.
func (x *Index) resolve(dir string, boundary source.Boundary) *Folder {
	if f := x.folders[dir]; f != nil {
		return f
	}
	resolved, seen := x.realPaths[dir]
	if !seen {
		resolved = x.FS.Real(dir)
		x.realPaths[dir] = resolved
	}
	if f := x.folders[resolved]; f != nil || seen || !boundary.AllowsModule(resolved) {
		return f
	}
	entries, _ := x.FS.List(resolved) // a source that leads nowhere is an unread module
	return x.add(resolved, boundary, entries)
}

// Link sets the edges among the folders, and returns those that the run needs in path order: the
// ones in scope and all that may call them.
func (x *Index) Link() (needed []*Folder) {
	all := slices.SortedFunc(maps.Values(x.folders), byDir)
	edges, incoming := map[*Folder][]*Folder{}, map[*Folder]bool{}
	for i := 0; i < len(all); i++ {
		f := all[i]
		f.Callees, f.Callers = nil, nil
		for _, dir := range f.sources {
			known := len(x.folders)
			if callee := x.resolve(dir, f.Boundary); callee != nil {
				edges[f], incoming[callee] = append(edges[f], callee), true
				if len(x.folders) > known {
					all = append(all, callee)
				}
			}
		}
	}
	// Dropping the edge that closes a cycle makes one member a root, which then reports the cycle.
	const open, closed = 1, 2
	state := make(map[*Folder]int, len(all))
	var descend func(*Folder)
	descend = func(f *Folder) {
		state[f] = open
		for _, callee := range edges[f] {
			if state[callee] != open && !slices.Contains(f.Callees, callee) {
				f.Callees, callee.Callers = append(f.Callees, callee), append(callee.Callers, f)
			}
			if state[callee] == 0 {
				descend(callee)
			}
		}
		state[f] = closed
	}
	for _, hasCaller := range []bool{false, true} {
		for _, f := range all {
			if state[f] == 0 && incoming[f] == hasCaller {
				descend(f)
			}
		}
	}
	return x.withCallers(all)
}

func (x *Index) withCallers(all []*Folder) (needed []*Folder) {
	included := map[*Folder]bool{}
	var include func(*Folder)
	include = func(f *Folder) {
		if included[f] {
			return
		}
		included[f], needed = true, append(needed, f)
		for _, caller := range f.Callers {
			include(caller)
		}
	}
	for _, f := range all {
		if x.searched(f.Dir) {
			include(f)
		}
	}
	slices.SortFunc(needed, byDir)
	return needed
}

func byDir(a, b *Folder) int { return strings.Compare(a.Dir, b.Dir) }

// Calls returns the folders that a parsed module really calls.
func (x *Index) Calls(m *module.Module) []string {
	var calls []string
	for _, object := range m.Objects {
		if object.Mode != module.Call {
			continue
		}
		if dir, local := m.Folder.LocalDir(module.Literal(object.Block.Body, "source")); local {
			if resolved, linked := x.realPaths[dir]; linked {
				dir = resolved
			}
			calls = append(calls, dir)
		}
	}
	return calls
}
