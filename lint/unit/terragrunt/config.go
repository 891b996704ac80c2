package terragrunt

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/module"
	"github.com/tfk8slint/tfk8slint/lint/source"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

// reader evaluates the files of one site, with the root that they are for.
type reader struct {
	project *Project
	root    *eval.Root
	site    *Site
	// opened holds the files that read_terragrunt_config has opened.
	opened map[string]*config
	// readsOf holds, by real path, the files that each has opened so, which shows a cycle.
	readsOf map[string][]string
	// included lists every file that is included.
	included []string
	// hasUnread is true if some file could not be read, which may then set anything.
	hasUnread bool
	// producers, if set, holds the roots of the units whose outputs have been followed.
	producers map[string]*eval.Root
	// outputs holds each output that has been read, by the path of its origin.
	outputs map[string]eval.Output
	// mocks holds the mock of each output that has been read, by the path of its origin.
	mocks map[string]eval.Mock
}

func (p *Project) reader(root *eval.Root, site *Site) *reader {
	root.FS = site.mounted(root.FS)
	return &reader{
		project: p,
		root:    root,
		site:    site,
		opened:  map[string]*config{},
		readsOf: map[string][]string{},
		outputs: map[string]eval.Output{},
		mocks:   map[string]eval.Mock{},
	}
}

// notice tells the user of something that was not checked, without failing the run.
func (r *reader) notice(at hcl.Range, message string) {
	r.root.Notices = append(r.root.Notices, source.Problem{Message: message, Range: at})
}

// These are the steps of the root's budget that work on files costs.
const (
	stepsPerFile   = 200
	stepsPerFolder = 20
)

// config is one file, as evaluated for one unit.
type config struct {
	*reader
	body *hclsyntax.Body
	// path is the real one of the file.
	path string
	// dir is the folder of the unit, and fileDir that of this file.
	dir, fileDir string
	// unit is the file that includes this one, or else this one.
	unit *config
	// label and strategy are those of the include block that brings this file in.
	label    string
	strategy mergeStrategy
	includes []*config
	// including is true while the paths of the includes are worked out.
	including bool
	// autoinclude is what a stack lays over the unit, and prevails.
	autoinclude *config
	// scope is the file whose locals this one reads: itself, or for an autoinclude its stack.
	scope *config
	// values gives what a stack passes.
	values func() value.Value

	context   *eval.Context
	allLocals value.Memo
	memos     map[*hclsyntax.Attribute]*value.Memo
}

// allows refuses what lies outside the repository.
func (r *reader) allows(path string, at hcl.Range) bool {
	if !r.root.Boundary.AllowsModule(path) {
		r.root.Complain(value.FixedPlace(at), "not read: this path leads outside the repository")
		r.hasUnread = true
		return false
	}
	return true
}

// newConfig returns the config of a file in a folder, with no contents yet.
func (r *reader) newConfig(dir string) *config {
	c := &config{
		reader:  r,
		body:    &hclsyntax.Body{},
		dir:     dir,
		fileDir: dir,
		memos:   map[*hclsyntax.Attribute]*value.Memo{},
	}
	c.unit = c
	c.scope = c
	var written value.Memo
	c.values = func() value.Value { return r.root.Once(&written, "", nil, c.writtenValues) }
	return c
}

// load returns a file's config, which is empty if it cannot be read, and whether the file exists.
// at is the place that names the file.
func (r *reader) load(path string, at hcl.Range) (c *config, exists bool) {
	c = r.newConfig(filepath.Dir(path))
	if resolved := r.root.FS.Real(path); resolved != path {
		r.root.Probes[path] = true // A link on the way may come to lead elsewhere.
		path = resolved
	}
	c.path = path
	if !r.allows(path, at) || !r.root.Spend(stepsPerFile) {
		return c, true
	}
	r.root.Reads[filepath.Dir(path)] = true
	file, err := r.project.parse(r.root.FS, path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return c, false
	case err != nil:
		r.root.Problems = append(r.root.Problems, source.ProblemAt(path, "not read: "+source.ErrorCause(err)))
		r.hasUnread = true
		return c, true
	case file.Encrypted():
		r.notice(hcl.Range{Filename: path}, "not read: it is encrypted with git-crypt, so what it may set is unknown")
		r.hasUnread = true
	case file.Problem != nil:
		r.root.Problems = append(r.root.Problems, *file.Problem)
		r.hasUnread = true
	default:
		c.body = file.Body
	}
	r.root.AddFile(file)
	return c, true
}

// open returns the config of a unit or stack, with its includes.
func (r *reader) open(site *Site) *config {
	c, _ := r.load(filepath.Join(site.Dir, filepath.Base(site.File())), hcl.Range{Filename: site.File()})
	if site.stack != nil {
		stack := r.open(site.stack)
		c.values = func() value.Value { return stack.attr(site.block.Body, "values") }
		if block := module.Child(site.block.Body, "autoinclude"); block != nil && !site.IsStack {
			c.autoinclude = stack.autoincludeFor(c, block)
		}
	}
	if c.autoinclude == nil && !site.IsStack {
		c.loadAutoinclude()
	}
	c.loadIncludes()
	return c
}

// loadAutoinclude reads the file that Terragrunt lays over the unit beside it, if there is one.
func (c *config) loadAutoinclude() {
	file, exists := c.load(filepath.Join(c.dir, autoincludeFile), hcl.Range{})
	if exists {
		file.unit = c
		file.values = c.values
		file.strategy = shallowMerge
		c.autoinclude = file
	}
}

// autoincludeFor returns a stack's autoinclude block as a file of a unit. It keeps the stack's locals and values.
func (c *config) autoincludeFor(unit *config, block *hclsyntax.Block) *config {
	autoinclude := *c
	autoinclude.body = block.Body
	autoinclude.unit = unit
	autoinclude.strategy = shallowMerge
	autoinclude.context = nil // The stack's context would look up dependencies in the stack.
	return &autoinclude
}

// loadIncludes follows the file's include blocks.
func (c *config) loadIncludes() {
	c.including = true
	defer func() { c.including = false }()
	for _, block := range c.blocks("include") {
		if !c.loadInclude(block) {
			c.hasUnread = true
		}
	}
}

// loadInclude is false if the block cannot be followed, and then tells the user why.
func (c *config) loadInclude(block *hclsyntax.Block) bool {
	const notFound = "the included file was not found, so what it may set is unknown"
	written, known := c.attr(block.Body, "path").Text()
	if !known {
		c.notice(block.DefRange(), notFound)
		return false
	}
	path := absolute(c.dir, written)
	parent, exists := c.load(path, block.DefRange())
	if !exists {
		c.notice(block.DefRange(), notFound)
		return false
	}
	if len(parent.blocks("include")) > 0 {
		c.root.Complain(value.FixedPlace(block.DefRange()),
			"this includes a file that has an include of its own, or makes a cycle: Terragrunt allows only one level")
		return false
	}
	strategy, _ := c.attr(block.Body, "merge_strategy").Text()
	parent.strategy = cmp.Or(mergeStrategy(strategy), shallowMerge)
	parent.label = labelOf(block)
	// An included file is evaluated as a part of the unit.
	parent.dir = c.dir
	parent.unit = c
	parent.values = c.values
	c.includes = append(c.includes, parent)
	c.included = append(c.included, c.root.FS.Real(path))
	return true
}

func labelOf(block *hclsyntax.Block) string { return strings.Join(block.Labels, ".") }

func (c *config) blocks(blockType string) []*hclsyntax.Block { return blocksOf(c.body, blockType) }

func blocksOf(body *hclsyntax.Body, blockType string) []*hclsyntax.Block {
	return slices.DeleteFunc(slices.Clone(body.Blocks), func(block *hclsyntax.Block) bool {
		return block.Type != blockType
	})
}

// attr evaluates an argument of this file, once. It gives the zero Value for one that is not set.
func (c *config) attr(body *hclsyntax.Body, name string) value.Value {
	attribute := body.Attributes[name]
	if attribute == nil {
		return value.Value{}
	}
	if c.memos[attribute] == nil {
		c.memos[attribute] = &value.Memo{}
	}
	return c.root.Once(c.memos[attribute], name, attribute.Expr, func() value.Value {
		if c.context == nil {
			c.context = &eval.Context{Dir: c.fileDir, Named: c.named, Functions: c.functions()}
		}
		return c.root.EvaluateIn(*c.context, attribute.Expr)
	})
}

// whole returns a block's arguments as an object.
func (c *config) whole(body *hclsyntax.Body) value.Value {
	var fields value.Fields
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		fields = append(fields, value.Field{Key: name, Value: c.attr(body, name)})
	}
	return fields.Object()
}

// writtenValues reads the file that a stack leaves beside a unit. With none, a stack elsewhere may pass anything.
func (c *config) writtenValues() value.Value {
	file, exists := c.load(filepath.Join(c.dir, valuesFile), hcl.Range{})
	if !exists {
		return c.root.UnknownToUs(value.Because(value.NoValue, "values"))
	}
	// The file of values has no values of its own: looking for them would load it again, without end.
	file.values = func() value.Value { return value.Value{} }
	return file.whole(file.body)
}
