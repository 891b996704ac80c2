package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfk8slint/tfk8slint/lint/value"
)

// scope is what an expression can refer to.
type scope struct {
	root *Root
	// module is nil where only bound names may be used: in templates and variable files.
	module *instance
	bound  *binding
	// wrapper is true in the configuration of a tool that runs Terraform.
	wrapper bool
	// assumed lists the conditions that hold wherever this scope exists at all.
	assumed *value.Assumption
}

type binding struct {
	name  string
	value value.Value
	outer *binding
	// depth counts the bindings up to this one.
	depth int
}

func (s scope) with(name string, value value.Value) scope {
	s.bound = &binding{name, value, s.bound, s.depth() + 1}
	return s
}

// splatItem is bound to the current element of a splat. It is no valid name, so it hides none.
const splatItem = "*"

func (s scope) eval(expr hclsyntax.Expression) value.Value {
	v := s.root.Evaluate(expr, func() value.Value { return s.root.Decided(s.evalShared(expr), s.assumed) })
	if v.Is(value.Failed) {
		v = v.WrittenAt(expr)
	}
	// A conditional hands back one of its own operands, which is the better place.
	if v.Site() == nil || !passesOperand(expr) || !value.Encloses(expr.Range(), v.Site().Range()) {
		v = v.At(expr)
	}
	return v
}

func passesOperand(expr hclsyntax.Expression) bool {
	_, conditional := expr.(*hclsyntax.ConditionalExpr)
	return conditional
}

func (s scope) evalNode(expr hclsyntax.Expression) value.Value {
	r := s.root
	switch expr := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return r.literal(r.FromCty(expr.Val), expr.SrcRange.Filename).WrittenAt(expr)
	case *hclsyntax.ScopeTraversalExpr:
		return s.reference(expr.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return r.Traverse(s.eval(expr.Source), expr.Traversal)
	case *hclsyntax.IndexExpr:
		return r.Index(s.eval(expr.Collection), s.eval(expr.Key))
	case *hclsyntax.ParenthesesExpr:
		return s.eval(expr.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return s.eval(expr.Wrapped)
	case *hclsyntax.TemplateExpr:
		return s.template(expr)
	case *hclsyntax.TemplateJoinExpr:
		return r.JoinLoop(s.eval(expr.Tuple))
	case *hclsyntax.TupleConsExpr:
		return value.OfList(value.Structural, s.evalAll(expr.Exprs)).WrittenAt(expr)
	case *hclsyntax.ObjectConsExpr:
		return s.object(expr)
	case *hclsyntax.ConditionalExpr:
		return s.conditional(expr)
	case *hclsyntax.BinaryOpExpr:
		return s.binary(expr)
	case *hclsyntax.UnaryOpExpr:
		return s.unary(expr)
	case *hclsyntax.ForExpr:
		return r.EachSide(s.eval(expr.CollExpr), func(over value.Value) value.Value {
			return s.loop(expr, over.Expanded())
		})
	case *hclsyntax.SplatExpr:
		return r.EachSide(s.eval(expr.Source), func(over value.Value) value.Value { return s.splat(expr, over) })
	case *hclsyntax.AnonSymbolExpr:
		item, _ := s.lookup(splatItem)
		return item
	case *hclsyntax.FunctionCallExpr:
		return s.call(expr)
	}
	return r.UnknownToUs(value.Because(value.NotUnderstood, "this kind of expression"))
}

// literal gives a literal of a generated file the unknown parts and the secrecy of what it was generated from.
func (r *Root) literal(v value.Value, file string) value.Value {
	return r.FillHoles(v).Conceal(r.SecretFiles[file])
}

func (s scope) evalAll(exprs []hclsyntax.Expression) []value.Value {
	values := make([]value.Value, len(exprs))
	for i, expr := range exprs {
		values[i] = s.eval(expr)
	}
	return values
}

func (s scope) object(expr *hclsyntax.ObjectConsExpr) value.Value {
	r := s.root
	members := make(value.Fields, 0, len(expr.Items))
	var rest value.Value
	keySecrecy := value.Public
	for _, item := range expr.Items {
		if name, isBare := bareKey(item.KeyExpr); isBare {
			members = append(members, value.Field{Key: name, Value: s.eval(item.ValueExpr)})
			continue
		}
		key := s.objectKey(item.KeyExpr)
		name, known := key.Text()
		keySecrecy = max(keySecrecy, key.Secrecy())
		switch {
		case known:
			members = append(members, value.Field{Key: name, Value: s.eval(item.ValueExpr)})
		case key.UnknownAtPlan():
			return s.unknownObject(expr, key)
		case key.Is(value.Failed):
			return key
		default:
			rest = r.UnknownToUs(key.Why()).WithEntries(s.entriesOf(expr))
			// The value is evaluated later, and may then read any binding. So instances cannot share this object.
			r.outermostUsed = 0
		}
	}
	result := members.Build(value.Structural, rest).WrittenAt(expr)
	return result.Conceal(keySecrecy)
}

func (s scope) objectKey(expr hclsyntax.Expression) value.Value {
	if name, isBare := bareKey(expr); isBare {
		return value.OfText(name)
	}
	if key, isWrapped := expr.(*hclsyntax.ObjectConsKeyExpr); isWrapped {
		return s.eval(key.Wrapped)
	}
	return s.eval(expr)
}

// bareKey returns the key of an object that is written as a name, with no quotes.
func bareKey(expr hclsyntax.Expression) (name string, isBare bool) {
	key, isKey := expr.(*hclsyntax.ObjectConsKeyExpr)
	if !isKey || key.ForceNonLiteral {
		return "", false
	}
	// key.AsTraversal would build an error for each key that is no reference, such as a quoted one.
	reference, isReference := key.Wrapped.(interface{ AsTraversal() hcl.Traversal })
	if !isReference {
		return "", false
	}
	steps := reference.AsTraversal()
	if len(steps) != 1 {
		return "", false
	}
	return steps.RootName(), true
}

func (s scope) assuming(condition value.Condition, side int) scope {
	s.assumed = s.assumed.And(condition, side)
	return s
}

// given returns the scope in which an undecided condition has come out true, or false.
func (s scope) given(condition value.Value, holds bool) scope {
	s.assumed = s.assumed.Given(condition, holds)
	return s
}

func (s scope) withEach(key, element value.Value) scope {
	return s.with("each", keyAndValue(key, element))
}

// keyAndValue returns what each, or the iterator of a dynamic block, stands for.
func keyAndValue(key, element value.Value) value.Value {
	return value.Fields{{Key: "key", Value: key}, {Key: "value", Value: element}}.Object()
}
