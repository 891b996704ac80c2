package terragrunt

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint/functions"
	"github.com/tfk8slint/tfk8slint/lint/source"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

// functions returns Terragrunt's own. Any that is not here, such as run_cmd or get_env, gives an unknown.
func (c *config) functions() map[string]functions.Builtin {
	toUnit := func(*functions.Call) string { return relative(c.repositoryRoot(), c.dir) }
	fromUnit := func(*functions.Call) string { return relative(c.dir, c.repositoryRoot()) }
	toInclude := func(call *functions.Call) string { return relative(c.parentDir(call), c.dir) }
	fromInclude := func(call *functions.Call) string { return relative(c.dir, c.parentDir(call)) }
	return map[string]functions.Builtin{
		"get_terragrunt_dir":          c.pathFunction(func(*functions.Call) string { return c.dir }),
		"get_original_terragrunt_dir": c.pathFunction(func(*functions.Call) string { return c.site.Dir }),
		"get_parent_terragrunt_dir":   c.pathFunction(c.parentDir),
		"path_relative_to_include":    c.pathFunction(toInclude),
		"path_relative_from_include":  c.pathFunction(fromInclude),
		"get_repo_root":               c.pathFunction(func(*functions.Call) string { return c.repositoryRoot() }),
		"get_path_from_repo_root":     c.pathFunction(toUnit),
		"get_path_to_repo_root":       c.pathFunction(fromUnit),

		"find_in_parent_folders": {Run: c.findInParentFolders},
		"read_terragrunt_config": {Arity: 1, Run: c.readConfig},
		"read_tfvars_file":       {Arity: 1, Run: c.readVariables},
		"mark_as_read":           {Arity: 1, Run: func(call *functions.Call) value.Value { return call.Args[0] }},

		"get_terraform_commands_that_need_vars":        wordList("apply console destroy import plan push refresh"),
		"get_terraform_commands_that_need_input":       wordList("apply import init plan refresh"),
		"get_terraform_commands_that_need_locking":     wordList("apply destroy import plan refresh taint untaint"),
		"get_terraform_commands_that_need_parallelism": wordList("apply plan destroy"),
	}
}

// repositoryRoot returns the top of the git work tree that holds the unit. That may be a submodule, or one of several
// checkouts in the folder that is checked. Unlike source.WorkTree, it reads through the root's FS, within the boundary.
func (c *config) repositoryRoot() string {
	top := c.root.Boundary.Dir
	for dir := c.dir; dir != top && source.Within(top, dir); dir = filepath.Dir(dir) {
		if _, err := c.root.FS.Mode(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return top
}

// pathFunction makes a function that gives a path, or an unknown where find gives "".
func (c *config) pathFunction(find func(*functions.Call) string) functions.Builtin {
	return functions.Builtin{Run: func(call *functions.Call) value.Value {
		if path := find(call); path != "" {
			return value.OfText(filepath.ToSlash(path))
		}
		return c.root.DeriveLoosely(call.Name, call.Args...)
	}}
}

// wordList makes a function that gives a fixed list of words.
func wordList(words string) functions.Builtin {
	return functions.Builtin{Run: func(*functions.Call) value.Value {
		var items []value.Value
		for word := range strings.FieldsSeq(words) {
			items = append(items, value.OfText(word))
		}
		return value.OfList(value.Collection, items)
	}}
}

func relative(from, to string) string {
	path, _ := filepath.Rel(from, to) // It fails for a folder that is not known.
	return path
}

// parentDir returns the folder of the included file that a call means, or "".
func (c *config) parentDir(call *functions.Call) string {
	isIncluded := c.unit != c
	includeBlocks := len(c.blocks("include"))
	if isIncluded || includeBlocks == 0 || c.including {
		return c.fileDir
	}
	if includeBlocks == 1 && len(c.includes) == 1 {
		return c.includes[0].fileDir
	}
	// Among several includes, the argument names one.
	if len(call.Args) > 0 {
		if parent := c.includeNamed(call.Args[0].Str()); parent != nil {
			return parent.fileDir
		}
	}
	return ""
}

func (c *config) findInParentFolders(call *functions.Call) value.Value {
	name := UnitFile
	if len(call.Args) > 0 {
		if !call.Args[0].Is(value.String) {
			return c.root.DeriveLoosely(call.Name, call.Args...)
		}
		name = cmp.Or(call.Args[0].Str(), name)
	}
	for dir := c.dir; dir != filepath.Dir(dir) && c.root.Spend(stepsPerFolder); {
		dir = filepath.Dir(dir)
		path := filepath.Join(dir, filepath.FromSlash(name))
		if !c.root.Boundary.AllowsModule(path) {
			break
		}
		c.root.Probes[path] = true
		if _, err := c.root.FS.Mode(path); err == nil {
			return value.OfText(filepath.ToSlash(path))
		}
	}
	if hasFallback := len(call.Args) > 1; hasFallback {
		return call.Args[1]
	}
	return value.Fail(call.Name, "no parent folder has the file")
}

// readConfig is read_terragrunt_config.
func (c *config) readConfig(call *functions.Call) value.Value {
	if !call.Args[0].Is(value.String) {
		return c.root.DeriveLoosely(call.Name, call.Args...)
	}
	path := absolute(c.dir, call.Args[0].Str())
	if c.root.Boundary.AllowsModule(path) && source.IsDir(c.root.FS, path) {
		path = filepath.Join(path, UnitFile)
	}
	if c.closesCycle(c.root.FS.Real(path)) {
		c.root.ComplainHere("cycle: this reads a file that leads back to this call, which Terragrunt refuses")
		return c.unknown()
	}
	if c.opened[path] == nil {
		hadUnread := c.hasUnread
		other, exists := c.load(path, c.body.SrcRange)
		isUnread := c.hasUnread && !hadUnread
		hasFallback := len(call.Args) > 1
		switch {
		case !exists && hasFallback:
			return call.Args[1]
		case !exists:
			return value.Fail(call.Name, "no file exists at")
		case isUnread || source.IsJSON(path):
			return c.unknown()
		}
		c.opened[path] = other
		other.loadIncludes()
	}
	return c.opened[path].exposed()
}

// closesCycle notes that the file reads another, and reports whether that one leads back to it.
func (c *config) closesCycle(other string) bool {
	own := c.unit.path
	seen := map[string]bool{}
	for queue := []string{other}; len(queue) > 0; queue = queue[1:] {
		if queue[0] == own {
			return true
		}
		if !seen[queue[0]] {
			seen[queue[0]] = true
			queue = append(queue, c.readsOf[queue[0]]...)
		}
	}
	c.readsOf[own] = append(c.readsOf[own], other)
	return false
}

// readVariables is read_tfvars_file, which gives the variables as JSON text.
func (c *config) readVariables(call *functions.Call) value.Value {
	if !call.Args[0].Is(value.String) {
		return c.root.DeriveLoosely(call.Name, call.Args...)
	}
	path := absolute(c.dir, call.Args[0].Str())
	// A stack writes its values over any such file that it has copied from its catalogue.
	if c.site.stack != nil && path == filepath.Join(c.site.Dir, valuesFile) && c.values().HasContent() {
		return c.root.Call("jsonencode", []value.Value{c.values()})
	}
	file, exists := c.load(path, c.body.SrcRange)
	if !exists || c.hasUnread {
		return c.unknown()
	}
	return c.root.Call("jsonencode", []value.Value{file.whole(file.body)})
}
