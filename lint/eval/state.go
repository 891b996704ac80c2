package eval

import (
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint/value"
)

// stateNames are the arguments of a backend that pick one state among those of a bucket or an organisation.
var stateNames = []string{"key", "prefix", "path", "address", "secret_suffix", "workspace_key_prefix"}

// StateName returns what picks the root's state. It is "" if the code does not say, and must not be shown.
func (r *Root) StateName() string {
	var names []string
	add := func(name value.Value) {
		if !name.Is(value.Null) {
			names = append(names, r.Sketch(name))
		}
	}
	r.Aside(func() {
		for _, name := range stateNames {
			add(r.BackendSetting(name))
		}
		add(r.Backend().Block("workspaces").Attr("name"))
	})
	return strings.Join(names, "\n")
}

// Backend returns the root's backend or cloud block, or nil.
func (r *Root) Backend() *Body {
	if block := r.top.module.Backend; block != nil {
		return newBody(r.top.scope(), block)
	}
	return nil
}

// BackendSetting returns an argument of the backend. What a wrapper gives it prevails, as -backend-config does.
func (r *Root) BackendSetting(name string) value.Value {
	if r.wrapping.BackendConfig != nil {
		if config := r.wrapping.BackendConfig(); config.Has(name) {
			return r.Get(config, name)
		}
	}
	return r.Backend().Attr(name)
}

// WrapperRole returns the AWS role that a wrapper assumes before it runs Terraform, or null.
func (r *Root) WrapperRole() value.Value {
	if r.wrapping.Role == nil {
		return value.Value{}
	}
	return r.wrapping.Role()
}

// Inputs returns what a wrapper gives the root's variables, and null for a plain root.
func (r *Root) Inputs() value.Value {
	if len(r.wrapping.Inputs) == 0 {
		return value.Value{}
	}
	return r.wrapping.Inputs[0].Values
}

// Workspaces returns the names that terraform.workspace has been compared with, or looked up among.
func (r *Root) Workspaces() []string { return r.workspaces }

func (r *Root) noteWorkspace(name string) {
	if name != "" && !slices.Contains(r.workspaces, name) && r.Spend(len(r.workspaces)) {
		r.workspaces = append(r.workspaces, name)
	}
}
