package eval

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfk8slint/tfk8slint/lint/internal/module"
	"github.com/tfk8slint/tfk8slint/lint/internal/value"
)

// Mode is the kind of block that a Resource is an instance of.
type Mode int

// The modes.
const (
	Managed    = Mode(module.Managed)
	Data       = Mode(module.Data)
	Ephemeral  = Mode(module.Ephemeral)
	ModuleCall = Mode(module.Call)
)

// Resource is one instance of a resource, data source or module call.
type Resource struct {
	group     *group
	key       string
	id        uint64
	undecided bool
	body      *Body
	// child is the instance of a called module that is on disk.
	child *instance

	deferral     *Deferral
	deferralDone bool
}

// Mode returns the kind of block.
func (r *Resource) Mode() Mode { return r.group.mode() }

// Type returns the resource type, or the source of a module call.
func (r *Resource) Type() string { return r.group.resourceType() }

// Address returns the instance's address. A key that is unknown, secret or long shows as [*].
func (r *Resource) Address() string { return r.group.owner.prefix + r.group.object.String() + r.key }

// BlockAddress returns the address with no instance keys.
func (r *Resource) BlockAddress() string { return r.group.owner.staticPrefix + r.group.object.String() }

// Body returns the instance's arguments.
func (r *Resource) Body() *Body { return r.body }

// Range returns the block's header.
func (r *Resource) Range() hcl.Range { return r.group.object.Block.DefRange() }

// ModuleSyntax returns the files of the module that the resource lies in. The caller must not change them.
func (r *Resource) ModuleSyntax() []*hclsyntax.Body {
	var bodies []*hclsyntax.Body
	for _, file := range r.group.owner.module.Files {
		if file.Body != nil {
			bodies = append(bodies, file.Body)
		}
	}
	return bodies
}

// Caller returns the module call that the resource lies in, or nil in the root module.
func (r *Resource) Caller() *Resource { return r.group.owner.call }

// Undecided reports whether the instance exists only if something unknown to us says so.
func (r *Resource) Undecided() bool {
	return r.undecided || r.Caller() != nil && r.Caller().Undecided()
}

// DownloadCall returns the outermost call of a downloaded module that holds a call's module, or
// nil when that module is the user's own.
func DownloadCall(call *Resource) *Resource {
	var outermost *Resource
	for ; call != nil; call = call.Caller() {
		if call.group.downloaded {
			outermost = call
		}
	}
	return outermost
}

// Excludes reports whether two instances exist on opposite sides of one undecided condition.
func (r *Resource) Excludes(other *Resource) bool {
	return r.body.scope.assumed.Excludes(other.body.scope.assumed)
}

// Imported reports whether an import block, in its own module or one around it, says that the object exists already.
func (r *Resource) Imported() bool {
	for m := r.group.owner; m != nil; m = m.parent() {
		if len(m.module.Imports) == 0 {
			continue
		}
		targets, address := m.importTargets(), strings.TrimPrefix(r.Address(), m.prefix)
		block := strings.TrimPrefix(r.BlockAddress(), m.staticPrefix)
		// Where a key is unknown, any instance may be the one.
		if targets[address] || targets[block+undecidedKey] || strings.Contains(address, undecidedKey) && targets[block+someKey] {
			return true
		}
	}
	return false
}

// someKey follows the address of a block of which any instance is imported.
const someKey = "[some]"

// importTargets returns the addresses that the module's import blocks name.
func (m *instance) importTargets() map[string]bool {
	if m.imports != nil {
		return m.imports
	}
	m.imports = map[string]bool{}
	for _, block := range m.module.Imports {
		for _, s := range m.importScopes(block) {
			to := s.importAddress(block.Body.Attributes["to"].Expr)
			m.imports[to.address], m.imports[to.block+someKey] = true, true
			if strings.Contains(to.address, undecidedKey) {
				m.imports[to.block+undecidedKey] = true
			}
		}
	}
	return m.imports
}

func (m *instance) importScopes(block *hclsyntax.Block) []scope {
	forEach := block.Body.Attributes["for_each"]
	if forEach == nil {
		return []scope{m.scope()}
	}
	var scopes []scope
	for over := range m.scope().eval(forEach.Expr).Alternatives() {
		for _, turn := range m.root.Entries(over.Expanded()) {
			scopes = append(scopes, m.scope().withEach(turn.Key, turn.Value))
		}
	}
	return scopes
}

// importAddress is an address with and without its keys.
type importAddress struct{ address, block string }

func (s scope) importAddress(expr hclsyntax.Expression) importAddress {
	switch expr := expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		return s.importAddress(expr.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return s.importAddress(expr.Wrapped)
	case *hclsyntax.IndexExpr:
		return s.importAddress(expr.Collection).indexed(s.eval(expr.Key))
	case *hclsyntax.RelativeTraversalExpr:
		return s.extended(s.importAddress(expr.Source), expr.Traversal)
	case *hclsyntax.ScopeTraversalExpr:
		name := expr.Traversal.RootName()
		return s.extended(importAddress{name, name}, expr.Traversal[1:])
	}
	return importAddress{}
}

func (s scope) extended(to importAddress, steps hcl.Traversal) importAddress {
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			to = importAddress{to.address + "." + step.Name, to.block + "." + step.Name}
		case hcl.TraverseIndex:
			to = to.indexed(s.root.FromCty(step.Key))
		}
	}
	return to
}

func (to importAddress) indexed(key value.Value) importAddress {
	switch text, known := key.Text(); {
	case !known:
		to.address += undecidedKey
	case key.Is(value.Number):
		to.address += "[" + text + "]"
	default:
		to.address += "[" + strconv.Quote(text) + "]"
	}
	return to
}
