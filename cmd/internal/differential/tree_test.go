//go:build conformance

package differential

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
)

// node is a decoded JSON value. Nodes are never changed in place, so mutants share most of theirs.
type node = any

type (
	mapping = map[string]node
	list    = []node
)

// absent is the replacement that deletes a field or an element.
type absent struct{}

// place is one node of a tree.
type place struct {
	// path is as the API server writes it, such as "spec.ports[0].name".
	path string
	// key is the node's name in its parent, or "" for an element.
	key           string
	value, parent node
	// replace returns the whole tree with another node here.
	replace func(node) node
}

var index = regexp.MustCompile(`\[\d+\]`)

// field is the same for the places that differ only in their lists' indexes.
func (p place) field() string { return index.ReplaceAllString(p.path, "[]") }

// places lists every node below the root, in a fixed order.
func places(root node) []place {
	return place{value: root, replace: func(n node) node { return n }}.descendants()
}

func (p place) descendants() (all []place) {
	for _, child := range p.children() {
		all = append(append(all, child), child.descendants()...)
	}
	return all
}

func (p place) children() (all []place) {
	switch parent := p.value.(type) {
	case mapping:
		prefix := ""
		if p.path != "" {
			prefix = p.path + "."
		}
		for _, key := range sortedKeys(parent) {
			replace := func(n node) node { return p.replace(withField(parent, key, n)) }
			all = append(all, place{prefix + key, key, parent[key], parent, replace})
		}
	case list:
		for i, element := range parent {
			replace := func(n node) node { return p.replace(withElement(parent, i, n)) }
			all = append(all, place{p.path + "[" + strconv.Itoa(i) + "]", "", element, parent, replace})
		}
	}
	return all
}

func withField(m mapping, key string, n node) mapping {
	changed := maps.Clone(m)
	changed[key] = n
	if n == (absent{}) {
		delete(changed, key)
	}
	return changed
}

func withElement(l list, i int, n node) list {
	changed := slices.Clone(l)
	if n == (absent{}) {
		return slices.Delete(changed, i, i+1)
	}
	changed[i] = n
	return changed
}

func sortedKeys(m mapping) []string { return slices.Sorted(maps.Keys(m)) }

func isScalar(n node) bool {
	switch n.(type) {
	case string, int, float64, bool:
		return true
	}
	return false
}

// textAt returns "" unless the keys lead to a string.
func textAt(n node, keys ...string) string {
	for _, key := range keys {
		parent, _ := n.(mapping)
		n = parent[key]
	}
	text, _ := n.(string)
	return text
}
