package terragrunt

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/source"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

// Outline is what must be known of every unit before any is checked.
type Outline struct {
	// Source is the folder of the unit's module, if that is on disk.
	Source string
	// NamedSource is the same folder before its links are followed.
	NamedSource string
	// RemoteFolder is how the path of the module ends in its own repository, if the module is not on disk.
	RemoteFolder string
	// Included lists the files that it includes, and Read all that it reads, those among them.
	Included, Read []string
	// Awaited lists the units that it waits for. AwaitsMore is true if there may be others.
	Awaited    []string
	AwaitsMore bool
	// SwitchedOff is true when run --all does not apply it.
	SwitchedOff bool
	// Idle is true when it has no source and generates nothing.
	Idle bool
	// Broken lists those of its files that have a syntax error.
	Broken []string
}

// Outline reads a unit with a root that has no module.
func (p *Project) Outline(root *eval.Root, site *Site) Outline {
	c := p.reader(root, site).open(site)
	outline := Outline{SwitchedOff: c.isSwitchedOff()}
	hasNoSource := c.source().Is(value.Null) && !c.hasUnread
	outline.Included = c.included
	awaited, certain := c.awaited()
	outline.Awaited = awaited
	outline.AwaitsMore = !certain
	if dir, local := localSource(root, c.dir, c.source()); local {
		outline.NamedSource = dir
		outline.Source = root.FS.Real(dir)
	} else {
		outline.RemoteFolder = remoteFolder(root.Sketch(c.source()))
	}
	// Evaluating the generate blocks adds the files that they read to Read. A .tf file among them is no root.
	generated := c.generated()
	outline.Idle = hasNoSource && generated.Len() == 0
	outline.Read = slices.Sorted(maps.Keys(root.Files))
	for _, path := range outline.Read {
		if file := root.Files[path]; file.Problem != nil && !file.Encrypted() {
			outline.Broken = append(outline.Broken, path)
		}
	}
	return outline
}

// remoteFolder returns what follows the "//" of an address, as far back as it is known, or else its last name.
func remoteFolder(address string) string {
	address, _, _ = strings.Cut(address, "?")
	if _, withoutScheme, isURL := strings.Cut(address, "://"); isURL {
		address = withoutScheme
	}
	_, folder, _ := strings.Cut(address, "//")
	var known []string
	for name := range strings.SplitSeq(path.Clean("/"+folder), "/") {
		known = append(known, name)
		if value.HasHole(name) {
			known = nil
		}
	}
	return cmp.Or(path.Join(known...), path.Base(address))
}

// Unit makes one root what Terragrunt would make of it.
type Unit struct {
	// declared is where the unit names its source, or else the start of its file.
	declared hcl.Range
	// isRemote is true when its module is not on disk, so that only its own files are read.
	isRemote bool
	// address is then that of the module, as far as it is known.
	address string
	// source is a remote address as it is written, with any credentials, whether or not it has been downloaded.
	source string
	// copied is the folder that Terragrunt copies for a local source.
	copied string

	project *Project
	site    *Site
	// isProducer is true for a unit that is read only for its outputs. Its own dependencies are not followed.
	isProducer bool
	reader     *reader
	// generated holds the contents of each generated file, by its path.
	generated map[string]value.Value
}

// Unit returns a unit that is ready to wrap a root.
func (p *Project) Unit(site *Site) *Unit { return &Unit{project: p, site: site} }

// Wrapper returns Wrap.
func (u *Unit) Wrapper() func(*eval.Root) eval.Wrapping { return u.Wrap }

// Declaration returns where the unit names its source, or else the start of its file.
func (u *Unit) Declaration() (hcl.Range, bool) { return u.declared, true }

// RemoteSource returns the address of the unit's module, if that module is not on disk.
func (u *Unit) RemoteSource() (string, bool) {
	return cmp.Or(u.address, "an included file's source"), u.isRemote
}

// SourceToFetch returns the unit's source as it is written, if that is known, and neither local nor downloaded.
func (u *Unit) SourceToFetch() (string, bool) { return u.source, u.isRemote && u.source != "" }

// CopiedFolder returns the folder whose copy Terraform runs in, if the unit has a local source.
func (u *Unit) CopiedFolder() (string, bool) { return u.copied, u.copied != "" }

// OutputsRead returns the outputs of dependencies that the unit has read, by their references.
func (u *Unit) OutputsRead() map[string]eval.Output { return u.reader.outputs }

// OutputAt returns the output of a dependency that an origin's path reads, and the keys that it reads of that.
func (u *Unit) OutputAt(path string) (output eval.Output, keys []string, isRead bool) {
	// The path is dependency.LABEL.outputs.NAME, and then the keys. A label may have dots.
	const beforeName = ".outputs."
	block, read, _ := strings.Cut(asAttributes.Replace(path), beforeName)
	steps := strings.Split(read, ".")
	name, _, _ := strings.Cut(steps[0], "[")
	output, isRead = u.reader.outputs[block+beforeName+name]
	return output, steps[1:], isRead
}

var asAttributes = strings.NewReplacer(`["`, ".", `"]`, "")

// Mock returns what stands in for the output that an origin's path names.
func (u *Unit) Mock(path string) (eval.Mock, bool) {
	mock, mocked := u.reader.mocks[path]
	return mock, mocked
}

// Wrap reads the unit, and lays its files and generated ones over its source.
func (u *Unit) Wrap(root *eval.Root) eval.Wrapping {
	u.reader = u.project.reader(root, u.site)
	u.generated = map[string]value.Value{}
	if !u.isProducer {
		u.reader.producers = map[string]*eval.Root{}
	}
	c := u.reader.open(u.site)
	if file := root.Files[root.FS.Real(u.site.File())]; file != nil {
		u.declared = file.LineSpan(1)
	}
	for _, block := range c.blocks("terraform") {
		u.declared = block.DefRange()
	}
	dir, beneath := u.workingCopy(c)
	files := source.Buffers{FS: beneath, Texts: map[string][]byte{}}
	removed, allGenerated := u.generate(c, dir, files)
	working := workingFiles{files}
	environment, flags := c.arguments(dir, working)
	inputs := c.inputs()
	if c.hasUnread {
		inputs = c.mergeShallowly(c.unknown(), inputs)
	}
	assembled, allParsed := u.assemble(root, dir, working, removed)
	return eval.Wrapping{
		Module:        assembled,
		FS:            working,
		Inputs:        append([]eval.Assignment{{Values: inputs, AsInputs: true}}, environment...),
		Arguments:     flags,
		BackendConfig: func() value.Value { return c.setting("remote_state", "", "config") },
		Role:          func() value.Value { return c.strongest("iam_role") },
		RunsOpenTofu:  c.runsOpenTofu(),
		Incomplete:    u.isRemote || c.hasUnread || !allGenerated || !allParsed,
	}
}
