package object

import (
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint/value"
	"github.com/tfk8slint/tfk8slint/rules/internal/facts"
)

// setWritten fills in a node for a value that is written as the API has it: in a manifest, or by a chart.
func (n *Node) setWritten(v value.Value) {
	n.Value = v
	n.Type = v.Kind()
	n.Open = v.Open()
	n.text, _ = v.Text()
	// All that lies in a conditional value is conditional too, so only the outermost is marked.
	n.Maybe = v.Conditional() && n.Parent != nil && !n.Parent.Value.Conditional()
	switch {
	case n.Type == value.Failed:
		n.Type = value.Unknown
	case n.Type == value.Unknown:
		n.addWrittenSides()
	case n.Type != value.Null:
		n.Type, n.Wanted = Converted(n, n.Shape)
	}
}

// addWrittenSides adds a node for each value that an undecided condition picks from.
func (n *Node) addWrittenSides() {
	alternatives := slices.Collect(n.Value.Alternatives())
	if len(alternatives) < 2 {
		return
	}
	var sides []*Node
	for _, alternative := range alternatives {
		side := *n
		side.setWritten(alternative)
		sides = append(sides, &side)
	}
	n.sides = &sides
}

// writtenChildren makes the nodes for the members of a list or map, each with the shape that it should have.
func (o *Object) writtenChildren(n *Node) []*Node {
	if !n.isCollection() {
		return nil
	}
	elementShape, isList := strings.CutPrefix(n.Shape, "[]")
	entryShape, isMap := strings.CutPrefix(n.Shape, "map[]")
	isStruct := !isList && !isMap && namesType(n.Shape)
	var fields map[string]facts.Field
	if isStruct {
		fields = facts.FieldsOf(n.Shape)
	}

	const membersPerStep = 2
	collection := n.Value.Expanded()
	if !o.pass.Root.Spend(collection.Len() / membersPerStep) {
		n.Open = true
		return nil
	}
	children := make([]*Node, collection.Len())
	for i := range children {
		child := &Node{Parent: n, owner: o, index: i}
		switch {
		case n.Type == value.List:
			if isList {
				child.Shape = elementShape
			}
		case isMap:
			child.Key = collection.Key(i)
			child.Shape = entryShape
			child.InMap = true
		default:
			child.Key = collection.Key(i)
			child.Field = fields[child.Key]
			child.Stray = isStruct && o.lacks(child.Field)
		}
		child.setWritten(collection.Member(i))
		children[i] = child
	}
	return children
}

// namesType is true for a shape such as apps.v1.Deployment, and false for one such as string.
func namesType(shape string) bool { return strings.Contains(shape, ".") }
