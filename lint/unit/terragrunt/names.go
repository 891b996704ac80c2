package terragrunt

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

// namespace is an object whose members are worked out only when they are read, so that one may refer to another.
type namespace struct {
	names func() []string
	// get is called for one of the names. Without it, other gives every member, so reading one need not call names.
	get func(name string) value.Value
	// other, if set, is called for any other name, and with otherMembers for all of those together.
	other func(name string) value.Value

	// These are set by lazily.
	root *eval.Root
	id   uint64
}

// otherMembers stands for the members that a namespace may have beyond its names.
const otherMembers = ""

func (n *namespace) Attribute(name string) value.Value {
	switch {
	case n.get != nil && slices.Contains(n.names(), name):
		return n.get(name)
	case n.other != nil:
		return n.other(name)
	}
	return value.Fail("", "no such attribute")
}

func (n *namespace) member(name string) value.Value {
	if n.get == nil {
		return n.other(name)
	}
	return n.get(name)
}

func (n *namespace) Whole() value.Value {
	var fields value.Fields
	for _, name := range n.names() {
		if !n.root.Spend(1) {
			return n.root.OverBudget()
		}
		fields = append(fields, value.Field{Key: name, Value: n.member(name)})
	}
	if n.other != nil {
		return fields.Build(value.Structural, n.other(otherMembers))
	}
	return n.root.Bounded(fields.Object())
}

func (n *namespace) Identity() uint64 { return n.id }

// lazily returns a namespace as a value, which is equal to no other.
func (r *reader) lazily(members namespace) value.Value {
	members.root = r.root
	members.id = r.root.UnknownToUs(value.Reason{}).Identity()
	return value.OfLazy(&members)
}

// withOneMember returns an object of which we read one member. Any other is unknown.
func (r *reader) withOneMember(name string, get func() value.Value) value.Value {
	return r.lazily(namespace{
		names: fixedNames(name),
		get:   func(string) value.Value { return get() },
		other: r.unknownMember,
	})
}

func fixedNames(names ...string) func() []string { return func() []string { return names } }

// unknown stands for what a file that was not read may have.
func (r *reader) unknown() value.Value {
	return r.root.UnknownToUs(value.Because(value.UnreadFile, "a Terragrunt file"))
}

func (r *reader) unknownMember(string) value.Value { return r.unknown() }

// named returns the value of the first name of a reference, or the zero Value if Terragrunt has no such name.
func (c *config) named(name string) value.Value {
	switch name {
	case "local":
		return c.scope.locals()
	case "include":
		return c.includeObjects()
	case "dependency":
		return c.unit.dependencyObjects()
	case "feature":
		return c.unit.features()
	case "unit", "stack":
		return c.scope.partObjects(name)
	case "values":
		return c.values()
	}
	return value.Value{}
}

func (c *config) locals() value.Value {
	return c.root.Once(&c.allLocals, "", nil, c.makeLocals)
}

func (c *config) makeLocals() value.Value {
	bodies := map[string]*hclsyntax.Body{}
	for _, block := range c.blocks("locals") {
		for name := range block.Body.Attributes {
			bodies[name] = block.Body
		}
	}
	return c.lazily(namespace{
		names: fixedNames(slices.Sorted(maps.Keys(bodies))...),
		get: func(name string) value.Value {
			body := bodies[name]
			local := c.attr(body, name)
			if local.Is(value.Failed) {
				// Terragrunt stops at any local that fails. So where it runs, it has what we lack, such as a file.
				local = c.root.UnknownToUs(value.Because(value.Unevaluable, "local."+name))
			}
			return local.Via("local."+name, body.Attributes[name].Expr)
		},
	})
}

// features gives each feature flag its default.
func (c *config) features() value.Value {
	return c.lazily(namespace{
		names: func() []string { return c.labels("feature") },
		get: func(label string) value.Value {
			return value.Fields{{Key: "value", Value: c.setting("feature", label, "default")}}.Object()
		},
		other: c.unknownMember,
	})
}

func (c *config) includeObjects() value.Value {
	return c.lazily(namespace{
		names: c.includeLabels,
		get:   func(label string) value.Value { return c.includeNamed(label).exposed() },
		other: c.memberOfBareInclude,
	})
}

func (c *config) includeLabels() []string {
	var labels []string
	for _, parent := range c.includes {
		labels = append(labels, parent.label)
	}
	return labels
}

// includeNamed returns the file that the include block of a label brings in, or nil.
func (c *config) includeNamed(label string) *config {
	for _, parent := range c.includes {
		if parent.label == label {
			return parent
		}
	}
	return nil
}

// memberOfBareInclude reads the one include that has no label, as in include.locals.
func (c *config) memberOfBareInclude(name string) value.Value {
	bare := c.includeNamed("")
	if name == otherMembers || bare == nil {
		return c.unknown()
	}
	return c.root.Attribute(bare.exposed(), name)
}

// exposed is what an include, or read_terragrunt_config, offers of a file.
func (c *config) exposed() value.Value {
	return c.lazily(namespace{
		names: fixedNames("dependency", "generate", "inputs", "locals", "terraform"),
		get:   c.exposedMember,
		other: c.unknownMember,
	})
}

func (c *config) exposedMember(name string) value.Value {
	switch name {
	case "dependency":
		return c.dependencyObjects()
	case "generate":
		return c.generated()
	case "inputs":
		return c.inputs()
	case "locals":
		return c.locals()
	case "terraform":
		return c.withOneMember("source", c.source)
	}
	return c.unknown()
}

// partObjects gives an autoinclude the paths of its stack's other parts.
func (c *config) partObjects(blockType string) value.Value {
	blocks := map[string]*hclsyntax.Block{}
	for _, block := range c.blocks(blockType) {
		blocks[labelOf(block)] = block
	}
	return c.lazily(namespace{
		names: fixedNames(slices.Sorted(maps.Keys(blocks))...),
		get: func(label string) value.Value {
			if dir, known := c.partDir(blocks[label]); known {
				return value.Fields{{Key: "path", Value: value.OfText(dir)}}.Object()
			}
			return c.unknown()
		},
	})
}
