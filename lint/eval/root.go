// Package eval works out what Terraform will know, and not know, when it plans a root from
// empty state. It is lazy and memoised, and one Root is used by one goroutine at a time.
package eval

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfk8slint/tfk8slint/lint/functions"
	"github.com/tfk8slint/tfk8slint/lint/module"
	"github.com/tfk8slint/tfk8slint/lint/source"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

// Setup is what a root needs from its surroundings.
type Setup struct {
	FS       source.FS
	Boundary source.Boundary
	// Load returns the module in a real folder, or nil when that holds no Terraform.
	Load  func(dir string) *module.Module
	Facts Facts
	// Environment is weaker than the variable files that Terraform loads by itself, and Flags stronger.
	Environment, Flags []Assignment
	// DataDir is where init keeps its downloads, if that is not .terraform.
	DataDir string
	// Workspace is the value of terraform.workspace, if that is known.
	Workspace string
	// AssumedFile, if set, is taken to be the file of each partly known path that may name it.
	AssumedFile string
	// Wrap, if set, has the root's module and inputs worked out by the root itself.
	Wrap func(*Root) Wrapping
	// WithoutDefaults, if set, holds the headers of variables whose defaults count as unknown.
	// Every empty default does then too.
	WithoutDefaults map[hcl.Range]bool
	// IsTest is true for a root that only tries modules out. What it gives them counts as their defaults do.
	IsTest bool
	// HasUnseenCaller is true when something that we cannot read may set any variable and add blocks.
	HasUnseenCaller bool
}

// Root is one configuration as Terraform would plan it: a tree of module instances.
type Root struct {
	*functions.Runtime
	context  context.Context
	setup    Setup
	wrapping Wrapping
	refused  []RefusedInput
	// workspaces holds the names that the code has for terraform.workspace.
	workspaces  []string
	top         *instance
	assignments []Assignment
	lock        *source.File
	locked      map[string]string
	downloadDir string
	downloads   map[string]module.Download
	implied     map[string]*Provider
	templates   map[string]parsedTemplate

	// reaches holds, for each block, which others are known to depend on it or not.
	reaches map[*group]map[*group]bool
	// references holds the names in each expression that the graph leads through.
	references map[hclsyntax.Expression][][]string
	// mentioned, shared and conversions remember the results of mentions, evalShared and convertShared.
	mentioned   map[[2]string]int
	shared      map[sharedKey]value.Value
	conversions map[conversionKey]value.Value
	// outermostUsed is the least depth of a binding that the expression being evaluated has read.
	outermostUsed int

	// meaningOfBlanks remembers the result of blankDefault.
	meaningOfBlanks value.Unfilled
	instanceCount   int
	allInstances    []*instance
	modules         []*module.Module
	unread          []*group
	incomplete      bool
}

// NewRoot prepares a module for evaluation as a root.
func NewRoot(ctx context.Context, top *module.Module, setup Setup) *Root {
	r := &Root{
		Runtime:     functions.NewRuntime(ctx, setup.FS, setup.Boundary, top.Dir),
		context:     ctx,
		setup:       setup,
		reaches:     map[*group]map[*group]bool{},
		references:  map[hclsyntax.Expression][][]string{},
		mentioned:   map[[2]string]int{},
		shared:      map[sharedKey]value.Value{},
		conversions: map[conversionKey]value.Value{},
		implied:     map[string]*Provider{},
		templates:   map[string]parsedTemplate{},
		incomplete:  setup.HasUnseenCaller,
	}
	r.AssumedFile = setup.AssumedFile
	r.Extra = map[string]functions.Builtin{
		"templatefile":   {Arity: 2, Run: r.templateFile},
		"templatestring": {Arity: 2, Run: r.templateString},
	}
	if setup.Wrap != nil {
		r.wrapping = setup.Wrap(r)
		top = r.wrapping.Module
		r.FS = r.wrapping.FS
		r.Dir = top.Dir
		r.incomplete = r.wrapping.Incomplete
	}
	r.top = &instance{root: r, module: top}
	r.use(top)
	r.loadAssignments(r.wrapping)
	if top.Folder.Has(lockFile) {
		lock := r.loadValues(lockFile)
		r.adopt(lock)
		if lock.Body != nil {
			r.lock = lock
			r.locked = module.LockedVersions(lock)
		}
	}
	r.loadDownloads()
	return r
}

const lockFile = ".terraform.lock.hcl"

// loadDownloads reads the list of the modules that terraform init has fetched.
func (r *Root) loadDownloads() {
	dir := cmp.Or(r.setup.DataDir, ".terraform")
	if r.setup.DataDir == "" && !r.top.module.Folder.Has(dir) {
		return
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(r.Dir, dir)
	}
	r.downloadDir = r.FS.Real(filepath.Join(dir, "modules"))
	path := r.FS.Real(filepath.Join(r.downloadDir, "modules.json"))
	r.Reads[filepath.Dir(path)] = true
	text, err := r.FS.Read(path)
	if err != nil || !r.allowsModule(path) {
		return // init has downloaded no modules
	}
	r.downloads, err = module.Downloads(text)
	if err != nil {
		const message = "not read: it is not the JSON that terraform init writes; run init again"
		r.Problems = append(r.Problems, source.ProblemAt(path, message))
	}
}

// use notes that a module is part of the root.
func (r *Root) use(m *module.Module) {
	if slices.Contains(r.modules, m) {
		return
	}
	r.modules = append(r.modules, m)
	r.Reads[m.Dir] = true
	r.Problems = append(r.Problems, m.Problems...)
	r.incomplete = r.incomplete || len(m.Problems) > 0
	for _, file := range m.Files {
		r.AddFile(file)
		r.Reads[filepath.Dir(file.Path)] = true
	}
}

// adopt notes that a variable or lock file is part of the root.
func (r *Root) adopt(file *source.File) {
	r.AddFile(file)
	r.Reads[filepath.Dir(file.Path)] = true
	switch {
	case file.Encrypted():
		const message = "not read: it is encrypted with git-crypt, so the variables that it may set are unknown"
		r.Notices = append(r.Notices, source.ProblemAt(file.Path, message))
	case file.Problem != nil && value.HasHoleIn(file):
		const message = "not read: it is generated from an unknown value, so what it may set is unknown"
		r.Notices = append(r.Notices, source.ProblemAt(file.Path, message))
	case file.Problem != nil:
		r.Problems = append(r.Problems, *file.Problem)
		r.incomplete = true
	}
}

// instances returns every module instance, callers first.
func (r *Root) instances() []*instance {
	if r.allInstances == nil {
		all := []*instance{r.top}
		for i := 0; i < len(all); i++ {
			for _, g := range all[i].groups() {
				if g.object.Mode == module.Call {
					all = append(all, g.children()...)
				}
			}
		}
		r.allInstances = all
	}
	return r.allInstances
}

// Resources returns every instance of the blocks that match. A module call matches only when its
// module is not on disk, with its source as its type. Nothing else is evaluated.
func (r *Root) Resources(match func(mode module.Mode, resourceType string) bool) []*Resource {
	return r.resources(func(g *group) bool { return match(g.mode(), g.resourceType()) })
}

// Provisioned returns every instance of the resources that have a provisioner.
func (r *Root) Provisioned() []*Resource {
	return r.resources(func(g *group) bool { return module.Child(g.object.Block.Body, "provisioner") != nil })
}

func (r *Root) resources(match func(*group) bool) []*Resource {
	var found []*Resource
	for _, m := range r.instances() {
		for _, g := range m.groups() {
			if g.callee() == nil && match(g) {
				found = append(found, g.possibleInstances()...)
			}
		}
	}
	return found
}

// Incomplete reports whether some file could not be read, so that absence proves nothing.
func (r *Root) Incomplete() bool {
	r.instances()
	return r.incomplete
}

// Requirement returns the release that the lock file selects for a provider source, such as
// "hashicorp/helm", and the version constraints of all modules on disk.
func (r *Root) Requirement(providerSource string) (locked string, constraints []string) {
	r.instances()
	for _, m := range r.modules {
		constraints = append(constraints, m.Constraints(providerSource)...)
	}
	return r.locked[providerSource], constraints
}

// Source returns the text of a file that a range of this root lies in.
func (r *Root) Source(path string) []byte {
	if file := r.Files[path]; file != nil {
		return file.Bytes
	}
	return nil
}

// Output returns the value of one of the root module's outputs.
func (r *Root) Output(name string) value.Value { return r.top.Attribute(name) }

// UnreadModule is a call of a module that is not on disk.
type UnreadModule struct {
	Address, Source string
	Range           hcl.Range
}

// UnreadModules returns the calls of modules that are not on disk.
func (r *Root) UnreadModules() []UnreadModule {
	r.instances()
	calls := make([]UnreadModule, len(r.unread))
	for i, g := range r.unread {
		calls[i] = UnreadModule{
			Address: g.owner.staticPrefix + g.object.String(),
			Source:  WithoutCredentials(g.resourceType()),
			Range:   g.object.Block.DefRange(),
		}
	}
	return calls
}

// allowsModule also trusts the folder that the user's own environment names.
func (r *Root) allowsModule(path string) bool {
	isInDataDir := filepath.IsAbs(r.setup.DataDir) && source.Within(r.downloadDir, path)
	return isInDataDir || r.Boundary.AllowsModule(path)
}

// RootDir returns the root module's folder, as path.cwd gives it.
func (r *Root) RootDir() string { return filepath.ToSlash(r.Dir) }

// Facts returns the facts that the root is evaluated with.
func (r *Root) Facts() Facts { return r.setup.Facts }
