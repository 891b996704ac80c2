package view

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfk8slint/tfk8slint/lint/internal/eval"
)

// Resource is one instance of a resource, a data source or a module call.
type Resource eval.Resource

func (r *Resource) inner() *eval.Resource { return (*eval.Resource)(r) }

// Resources returns the evaluator's instances as rules see them.
func Resources(all []*eval.Resource) []*Resource {
	return convert(all, func(r *eval.Resource) *Resource { return (*Resource)(r) })
}

// Mode returns the kind of block.
func (r *Resource) Mode() eval.Mode { return r.inner().Mode() }

// Type returns the resource type, or the source of a module call.
func (r *Resource) Type() string { return r.inner().Type() }

// Address returns the instance's address. A key that is unknown, secret or long shows as [*].
func (r *Resource) Address() string { return r.inner().Address() }

// BlockAddress returns the address with no instance keys.
func (r *Resource) BlockAddress() string { return r.inner().BlockAddress() }

// Body returns the instance's arguments.
func (r *Resource) Body() *Body { return (*Body)(r.inner().Body()) }

// Range returns the block's header.
func (r *Resource) Range() hcl.Range { return r.inner().Range() }

// ModuleSyntax returns the files of the module that the resource lies in. The caller must not change them.
func (r *Resource) ModuleSyntax() []*hclsyntax.Body { return r.inner().ModuleSyntax() }

// Caller returns the module call that the resource lies in, or nil in the root module.
func (r *Resource) Caller() *Resource { return (*Resource)(r.inner().Caller()) }

// Undecided reports whether the instance exists only if something unknown to us says so.
func (r *Resource) Undecided() bool { return r.inner().Undecided() }

// Imported reports whether an import block says that the object exists already.
func (r *Resource) Imported() bool { return r.inner().Imported() }

// Excludes reports whether two instances exist on opposite sides of one undecided condition.
func (r *Resource) Excludes(other *Resource) bool { return r.inner().Excludes(other.inner()) }

// Dependencies returns the nearest instances that Terraform applies before this one, and that
// -target therefore brings along.
func (r *Resource) Dependencies() []*Resource { return Resources(r.inner().Dependencies()) }

// ProviderSource returns the source address of the provider that serves the resource.
func (r *Resource) ProviderSource() string { return r.inner().ProviderSource() }

// Provider returns the configuration that the resource uses. It is nil for an alias that nothing
// defines, as in a module that has no caller.
func (r *Resource) Provider() *Provider { return (*Provider)(r.inner().Provider()) }

// Offered returns the configurations of a provider that a module call passes on, or else the one that its module inherits.
func (r *Resource) Offered(source string) []*Provider { return providers(r.inner().Offered(source)) }

// Deferral is the reason why Terraform reads a data source during the first apply, not its plan.
type Deferral struct {
	// Causes are the managed resources and unread modules that must be applied first.
	// It is empty when only a function such as timestamp() is to blame.
	Causes []*Resource
	// Conditional is true when something unknown to us decides whether the read is deferred.
	Conditional bool

	found *eval.Deferral
}

// Deferral returns nil for what is read at plan, and for managed resources. For an unread module
// it describes the data sources inside that read the module's inputs.
func (r *Resource) Deferral() *Deferral {
	found := r.inner().Deferral()
	if found == nil {
		return nil
	}
	return &Deferral{Resources(found.Causes), found.Conditional, found}
}

// Trace leads from the data source to what it waits for.
func (d *Deferral) Trace() []Step { return steps(d.found.Trace()) }
