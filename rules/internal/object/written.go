package object

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/facts"
)

// written fills in a node for a value of kubernetes_manifest or kubectl_manifest.
func (m *Object) written(n *Node, v lint.Value) *Node {
	n.Value, n.Type, n.Open = v, v.Kind(), v.Open()
	n.text, _ = v.Text()
	n.Maybe = v.Conditional() && n.Parent != nil && !n.Parent.Value.Conditional()
	switch n.Type {
	case lint.Failed:
		n.Type = lint.Unknown
	case lint.Unknown:
		if sides := slices.Collect(v.Alternatives()); len(sides) > 1 {
			for _, side := range sides {
				one := *n
				one.sides = nil
				n.sides = append(n.sides, m.written(&one, side))
			}
		}
	case lint.Null:
	default:
		n.Type, n.Wanted = Converted(n, n.Shape)
	}
	return n
}

func (m *Object) writtenChildren(n *Node) []*Node {
	if n.Type != lint.List && n.Type != lint.Map {
		return nil
	}
	element, isList := strings.CutPrefix(n.Shape, "[]")
	entry, isMap := strings.CutPrefix(n.Shape, "map[]")
	var fields map[string]facts.Field
	isStruct := !isList && !isMap && strings.Contains(n.Shape, ".")
	if isStruct {
		fields = facts.FieldsOf(n.Shape)
	}
	keys, items := n.Value.Keys(), n.Value.Items()
	if !lint.Spend(m.pass.Root, len(items)/2) {
		n.Open = true
		return nil
	}
	children := make([]*Node, len(items))
	for i, item := range items {
		child := &Node{Parent: n, owner: m, index: i}
		switch {
		case n.Type == lint.List && isList:
			child.Shape = element
		case n.Type == lint.List:
		case isMap:
			child.Key, child.Shape, child.InMap = keys[i], entry, true
		default:
			child.Key, child.Field = keys[i], fields[keys[i]]
			child.Stray = isStruct && child.Shape == ""
		}
		children[i] = m.written(child, item)
	}
	return children
}

// Converted returns the type that a known value is sent as, in a field of some shape. If it cannot be
// sent, that is Unknown, and wanted names what the field needs. kubernetes_manifest converts among
// strings, numbers and bools, and nothing converts for kubectl.
func Converted(n *Node, shape string) (sent lint.Kind, wanted string) {
	converts := n.owner.Route == ByManifest
	isScalar := n.Type != lint.List && n.Type != lint.Map
	_, notWhole := strconv.ParseInt(n.text, 10, 64)
	need := func(fits bool, as lint.Kind, name string) (lint.Kind, string) {
		if fits {
			return as, ""
		}
		return lint.Unknown, name
	}
	switch {
	case shape == "string" || shape == "bytes" || shape == "time":
		return need(n.Type == lint.String || converts && isScalar, lint.String, "a string")
	case shape == "bool":
		return need(n.Type == lint.Bool || converts && (n.text == "true" || n.text == "false"), lint.Bool, "true or false")
	case shape == "int":
		return need(notWhole == nil && (n.Type == lint.Number || converts), lint.Number, "a whole number")
	case shape == "number":
		_, notNumber := strconv.ParseFloat(n.text, 64)
		return need(notNumber == nil && (n.Type == lint.Number || converts), lint.Number, "a number")
	case shape == "intorstring" && notWhole == nil && (converts || n.Type == lint.Number):
		return lint.Number, ""
	case shape == "intorstring":
		return need(n.Type == lint.String || converts && isScalar, lint.String, "a whole number or a string")
	case shape == "quantity":
		return need(n.Type == lint.String || n.Type == lint.Number, lint.String, "a quantity")
	case strings.HasPrefix(shape, "[]"):
		return need(n.Type == lint.List, lint.List, "a list")
	case strings.HasPrefix(shape, "map[]") || strings.Contains(shape, "."):
		return need(n.Type == lint.Map, lint.Map, "a mapping")
	}
	return n.Type, ""
}
