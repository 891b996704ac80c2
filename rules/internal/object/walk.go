package object

import (
	"strconv"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/facts"
	"github.com/tfk8slint/tfk8slint/rules/internal/words"
)

// Node is one value inside an object, with what the server's schema says of it.
type Node struct {
	Value  lint.Value
	Parent *Node
	// Key is the node's name in its parent, and "" for an element of a list.
	Key   string
	index int
	// Field has no Shape where the schema says nothing: in custom resources and free-form values.
	facts.Field
	// Stray is true for a key that the parent's type does not have.
	Stray bool
	// InMap is true for an entry of a map, as against a field.
	InMap bool
}

// Walk visits the values in a manifest, and goes below those for which visit is true.
func (m *Manifest) Walk(visit func(*Node) bool) {
	kind, _ := m.Known()
	(&Node{Value: m.Object, Field: facts.Field{Shape: kind.Type}}).descend(visit)
}

func (n *Node) descend(visit func(*Node) bool) {
	element, isList := strings.CutPrefix(n.Shape, "[]")
	entry, isMap := strings.CutPrefix(n.Shape, "map[]")
	var fields map[string]facts.Field
	isStruct := !isList && !isMap && strings.Contains(n.Shape, ".")
	if isStruct {
		fields = facts.FieldsOf(n.Shape)
	}
	keys := n.Value.Keys()
	for i, item := range n.Value.Items() {
		child := Node{Parent: n, index: i}
		switch {
		case n.Value.Kind() == lint.List && isList:
			child.Shape = element
		case n.Value.Kind() == lint.List:
		case isMap:
			child.Key, child.Shape, child.InMap = keys[i], entry, true
		default:
			child.Key, child.Field = keys[i], fields[keys[i]]
			child.Stray = isStruct && child.Shape == ""
		}
		for value := range item.Alternatives() {
			one := child
			one.Value = value
			if visit(&one) && (value.Kind() == lint.Map || value.Kind() == lint.List) {
				one.descend(visit)
			}
		}
	}
}

// Path returns the node's place as computed_fields spells it, as in spec.containers[0].env.
func (n *Node) Path() string { return n.path(words.Quote) }

// Subject returns the node's place for a fingerprint.
func (n *Node) Subject() string { return n.path(words.SubjectName) }

func (n *Node) path(quote func(lint.Value, string) string) string {
	switch {
	case n.Parent == nil:
		return ""
	case n.Parent.Value.Kind() == lint.List:
		return n.Parent.path(quote) + "[" + strconv.Itoa(n.index) + "]"
	}
	// A sensitive value's keys are hidden when the whole of its parent is.
	from := lint.Value{}
	if n.Parent.Value.Sensitive() && (n.InMap || n.Shape == "") {
		from = n.Parent.Value
	}
	if quoted := quote(from, n.Key); n.InMap || quoted != `"`+n.Key+`"` {
		return n.Parent.path(quote) + "[" + quoted + "]"
	}
	return strings.TrimPrefix(n.Parent.path(quote)+"."+n.Key, ".")
}

// InList reports whether the node lies in an element of a list.
func (n *Node) InList() bool {
	return n.Parent != nil && (n.Parent.Value.Kind() == lint.List || n.Parent.InList())
}
