package view

import (
	"github.com/hashicorp/hcl/v2"

	"github.com/tfk8slint/tfk8slint/lint/internal/eval"
)

// Provider is one configuration of a provider: an instance of a provider block, or the empty
// default that Terraform makes up when there is no block.
type Provider eval.Provider

func (p *Provider) inner() *eval.Provider { return (*eval.Provider)(p) }

func providers(all []*eval.Provider) []*Provider {
	return convert(all, func(p *eval.Provider) *Provider { return (*Provider)(p) })
}

// Source returns the source address without its host, such as "hashicorp/kubernetes".
func (p *Provider) Source() string { return p.inner().Source() }

// Name returns the local name with its alias, such as "kubernetes.eu".
func (p *Provider) Name() string { return p.inner().Name() }

// Alias returns the alias, or "" for a default configuration.
func (p *Provider) Alias() string { return p.inner().Alias() }

// BlockAddress returns the address of the block, such as "module.a.provider.helm".
func (p *Provider) BlockAddress() string { return p.inner().BlockAddress() }

// Body returns the block's arguments, or nil when there is no block.
func (p *Provider) Body() *Body { return (*Body)(p.inner().Body()) }

// Range returns the block's header.
func (p *Provider) Range() hcl.Range { return p.inner().Range() }

// Caller returns the module call that the block lies in, or nil in the root module.
func (p *Provider) Caller() *Resource { return (*Resource)(p.inner().Caller()) }

// Dependencies returns the nearest instances that Terraform applies before it starts the provider.
func (p *Provider) Dependencies() []*Resource { return Resources(p.inner().Dependencies()) }
