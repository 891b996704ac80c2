package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// An edit is a difference between a state and a configuration, at some paths of one resource type.
// A plan names every path that forces replacement, so one edit can try many.
type edit struct {
	resource string
	kind     editKind
	paths    []string
	// config is the new configuration, and prior the one whose plan becomes the state.
	config, prior *body
}

type editKind int

const (
	changeAttributes editKind = iota
	addBlocks
	removeBlocks
)

// descendants returns the members below m that a state can record from a configuration, by dotted path.
func (m *member) descendants() map[string]*member {
	found := map[string]*member{}
	for name, child := range m.children {
		if child.settable() && !child.writeOnly {
			found[name] = child
			for path, below := range child.descendants() {
				found[name+"."+path] = below
			}
		}
	}
	return found
}

// fixed is true of a block that is written exactly once.
func (m *member) fixed() bool { return m.nested() && m.is("required") && !m.repeats }

// editsOf tries every member of a type: attributes together, and blocks by depth, so that none holds another.
func editsOf(resource string, root *member) []edit {
	type batch struct {
		kind  editKind
		depth int
		alone string
	}
	batches, members := map[batch][]string{}, root.descendants()
	for path, m := range members {
		top, _, _ := strings.Cut(path, ".")
		// What immutable does depends on its earlier value, and it would make the data replace too.
		if top == "id" || top == "timeouts" || top == "immutable" || m.fixed() {
			continue
		}
		var key batch
		// A plan's paths stop at a set.
		if inSet(root, path) {
			key.alone = path
		}
		if m.nested() {
			key.kind, key.depth = addBlocks, strings.Count(path, ".")
		}
		batches[key] = append(batches[key], path)
		if m.nested() && !m.is("required") {
			key.kind = removeBlocks
			batches[key] = append(batches[key], path)
		}
	}
	var edits []edit
	for key, paths := range batches {
		slices.Sort(paths)
		with, without := bareBody(resource, root), bareBody(resource, root)
		with.add(oneRequired[resource])
		without.add(oneRequired[resource])
		for _, path := range paths {
			holder, name := with.reach(path), lastName(path)
			without.reach(path)
			switch {
			// The provider fails to plan a volume's new source if that has a default of false.
			case strings.HasSuffix(holder.address, ".persistent_volume_source"):
				holder.open(name).add("read_only")
			case members[path].nested():
				holder.open(name)
			// Any other attribute differs from the state by being left out, which needs no valid value.
			case members[path].is("computed"):
				holder.add(name)
			}
		}
		one := edit{resource, key.kind, paths, with, with}
		if key.kind == removeBlocks {
			one.config = without
		}
		edits = append(edits, one)
	}
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.kind, b.kind), slices.Compare(a.paths, b.paths)) })
	return edits
}

func inSet(root *member, path string) bool {
	for at := range path {
		if path[at] == '.' && root.at(path[:at]).hashed {
			return true
		}
	}
	return false
}

// bareBody has only what the schema requires.
func bareBody(address string, of *member) *body {
	b := newBody(address, of)
	for name, child := range of.children {
		if child.is("required") && child.nested() {
			b.open(name)
		} else if child.is("required") {
			b.add(name)
		}
	}
	return b
}

// open returns the first block of a name, and adds a bare one if there is none.
func (b *body) open(name string) *body {
	if !b.has(name) {
		b.blocks[name] = []*body{bareBody(b.address+"."+name, b.schema.children[name])}
	}
	return b.blocks[name][0]
}

// reach opens the blocks above a path, and returns the innermost.
func (b *body) reach(path string) *body {
	if name, rest, deeper := strings.Cut(path, "."); deeper {
		return b.open(name).reach(rest)
	}
	return b
}

// alter turns the planned values of the prior configuration into the state that the edit starts from.
func (e edit) alter(values map[string]any) {
	for _, path := range e.paths {
		holder, name := holderOf(values, path), lastName(path)
		switch e.kind {
		case changeAttributes:
			holder[name] = otherValue(e.prior.schema.at(path), holder[name])
		case addBlocks:
			delete(holder, name)
		// The provider overlooks the loss of a block that has only defaults, as it does that of a computed one.
		case removeBlocks:
			for attribute, m := range e.prior.schema.at(path).children {
				if m.settable() && !m.nested() {
					block := holderOf(values, path+"."+attribute)
					block[attribute] = otherValue(m, block[attribute])
				}
			}
		}
	}
}

// holderOf returns the object that holds a path. A plan may give a block with nothing in it as null.
func holderOf(values map[string]any, path string) map[string]any {
	name, rest, deeper := strings.Cut(path, ".")
	if !deeper {
		return values
	}
	inner, single := values[name].(map[string]any)
	if list, _ := values[name].([]any); !single && len(list) > 0 {
		inner, _ = list[0].(map[string]any)
	}
	if inner == nil {
		inner = map[string]any{}
		values[name] = []any{inner}
	}
	return holderOf(inner, rest)
}

// otherValue differs from a planned value. Nothing validates a state, but the provider does parse
// quantities, and replaces a claim that shrinks: "7" is one that is less than any sample of storage.
func otherValue(of *member, planned any) any {
	scalar := func(kind string) any {
		switch kind {
		case "bool":
			return planned != true
		case "number":
			return 7
		}
		return "7"
	}
	switch of.kind {
	case "list", "set":
		return []any{scalar(of.element)}
	case "map":
		other := map[string]any{"a": nil}
		if written, _ := planned.(map[string]any); len(written) > 0 {
			other = maps.Clone(written)
		}
		for key := range other {
			other[key] = scalar(of.element)
		}
		return other
	}
	return scalar(of.kind)
}

// blamed returns the paths of the edit at or below which a plan found a reason to replace.
func (e edit) blamed(replacePaths [][]any) []string {
	if len(e.paths) == 1 && len(replacePaths) > 0 {
		return e.paths
	}
	named := map[string]bool{}
	for _, steps := range replacePaths {
		var names []string
		for _, step := range steps {
			if name, isName := step.(string); isName {
				names = append(names, name)
				named[strings.Join(names, ".")] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(e.paths), func(path string) bool { return !named[path] })
}
