package terragrunt

import (
	"path/filepath"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/module"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

// awaited returns the folders of the units that run --all applies first, and whether that is all of them.
func (c *config) awaited() (dirs []string, certain bool) {
	certain = !c.hasUnread
	add := func(path value.Value) {
		if written, known := path.Text(); known {
			dirs = append(dirs, c.unitDir(written))
		} else {
			certain = false
		}
	}
	for _, label := range c.labels("dependency") {
		if mayBeTrue(c.setting("dependency", label, "enabled")) {
			add(c.setting("dependency", label, "config_path"))
		}
	}
	for _, layer := range c.layers() {
		// A block that a stronger one replaces still orders the run, unless they merge deeply.
		ordersByItself := layer != c && !layer.isDeep()
		for _, block := range layer.blocks("dependency") {
			if mayBeTrue(layer.attr(block.Body, "enabled")) && ordersByItself {
				add(layer.attr(block.Body, "config_path"))
			}
		}
		for _, block := range layer.blocks("dependencies") {
			paths := layer.attr(block.Body, "paths")
			if !isWholeList(paths) {
				certain = false
			}
			for _, path := range paths.Members() {
				add(path)
			}
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs), certain
}

// unitDir returns the folder that a dependency's path names. The path may name the unit's file instead.
func (c *config) unitDir(written string) string {
	path := absolute(c.dir, written)
	if filepath.Base(path) == UnitFile {
		return filepath.Dir(path)
	}
	return path
}

// dependencyObjects returns the value of the name "dependency".
func (c *config) dependencyObjects() value.Value {
	return c.lazily(namespace{
		names: func() []string { return c.labels("dependency") },
		get: func(label string) value.Value {
			return c.withOneMember("outputs", func() value.Value { return c.dependency(label).outputs() })
		},
		other: c.unknownMember,
	})
}

// dependency is the dependency blocks of one label, merged.
type dependency struct {
	unit  *config
	label string
	// dir is the folder of the unit that it names.
	dir string
}

func (c *config) dependency(label string) dependency {
	written, _ := c.setting("dependency", label, "config_path").Text()
	return dependency{unit: c, label: label, dir: c.unitDir(written)}
}

func (d dependency) setting(name string) value.Value {
	return d.unit.setting("dependency", d.label, name)
}

// outputs are read from another unit's state, so Terraform knows them at plan and we do not.
func (d dependency) outputs() value.Value {
	return d.unit.lazily(namespace{names: d.outputNames, other: d.output})
}

func (d dependency) outputNames() []string {
	if producer := d.unit.producer(d.dir); producer != nil {
		return producer.Outputs()
	}
	return d.setting("mock_outputs").Keys()
}

func (d dependency) output(name string) value.Value {
	if name == otherMembers {
		return d.unit.root.UnknownToUs(value.Because(value.FromProvider, "the outputs of dependency."+d.label))
	}
	origin := value.Origin{Path: "dependency." + d.label + ".outputs." + name}
	d.noteMock(name, origin.Path)
	producer := func() *eval.Root { return d.unit.producer(d.dir) }
	// A file that read_terragrunt_config opens may use the same label for another unit. The unit's own label prevails.
	isOwnLabel := d.unit.dir == d.unit.site.Dir
	if _, isTaken := d.unit.outputs[origin.Path]; isOwnLabel || !isTaken {
		d.unit.outputs[origin.Path] = eval.Output{Dir: d.dir, Name: name, Producer: producer}
	}
	// The same output of the same unit is one value, whatever the label of the dependency.
	identity := value.HashText(d.dir + "\x00" + name)
	output := value.FromOrigin(identity, origin, value.FromProvider)
	if path := d.setting("config_path"); path.Site() != nil {
		output = output.Via("dependency."+d.label, path.Site())
	}
	return output
}

// noteMock notes the mock of an output, if it has one. A mock is never the output's value, because no
// ordinary rule should judge it.
func (d dependency) noteMock(output, originPath string) {
	mock := d.unit.root.Get(d.setting("mock_outputs"), output)
	if !mock.HasContent() || !d.setting("mock_outputs").Has(output) {
		return
	}
	commands := d.setting("mock_outputs_allowed_terraform_commands")
	skipsOutputs, _ := d.setting("skip_outputs").Truth()
	d.unit.mocks[originPath] = eval.Mock{
		Value:      mock,
		Dependency: d.label,
		AtPlan:     allowsMocks(commands, "plan"),
		Always:     skipsOutputs && allowsMocks(commands, "apply"),
	}
}

// allowsMocks reports whether a list of commands has one. No list, or an empty one, allows every command.
func allowsMocks(commands value.Value, command string) bool {
	isEmpty := commands.Is(value.List) && commands.Len() == 0
	return commands.Is(value.Null) || isEmpty || slices.Contains(texts(commands), command)
}

// producer returns the root of another unit. That root's own dependencies are not followed in turn.
func (r *reader) producer(dir string) *eval.Root {
	site := r.project.Units[dir]
	if r.producers == nil || site == nil || site == r.site {
		return nil
	}
	if r.producers[dir] == nil {
		unit := &Unit{project: r.project, site: site, isProducer: true}
		r.producers[dir] = r.root.Another(&module.Module{Dir: dir}, unit.Wrap)
	}
	return r.producers[dir]
}
