package chart

import (
	"path"
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
)

const maxSubchartDepth = 4

// local returns the CRDs of a chart in the repository, and whether there is one in that folder.
func (r chartRelease) local(dir string, depth int) ([]CRD, bool) {
	if strings.Contains(dir, "://") || depth > maxSubchartDepth {
		return nil, false
	}
	description := r.read(path.Join(dir, "Chart.yaml"))
	if description.Kind() != lint.String {
		return nil, false
	}
	if depth == 0 {
		r.defaults = r.read(path.Join(dir, "values.yaml"))
	}
	var crds []CRD
	chart, ownDefaults := path.Base(dir), r.read(path.Join(dir, "values.yaml"))
	for _, document := range r.root.Documents(description) {
		if name, named := r.root.Get(document, "name").Text(); named {
			chart = name
		}
	}
	for _, folder := range []string{"crds", "templates", "files"} {
		for _, file := range r.filesWithCRDs(dir, folder) {
			text, _ := file.Text()
			for _, crd := range r.definitions(text, chart, ownDefaults) {
				crd.Evidence, crd.Local = file, true
				switch folder {
				case "crds":
					crd.State = r.unskipped(crd.State)
				case "files":
					// Only a template that reads the file installs it.
					crd.State = min(crd.State, Undecided)
				}
				crds = append(crds, crd)
			}
		}
	}
	crds = append(crds, r.subcharts(dir, description, depth)...)
	return slices.DeleteFunc(crds, func(crd CRD) bool { return crd.State == Off }), true
}

func (r chartRelease) subcharts(dir string, description lint.Value, depth int) []CRD {
	var crds []CRD
	var declared []string
	add := func(name, key string, state State, dependency lint.Value) {
		inner := r
		inner.prefix += key + "."
		found, vendored := inner.local(path.Join(dir, "charts", name), depth+1)
		if !vendored {
			found = inner.known(name, r.root.Sketch(r.root.Get(dependency, "repository")), selectedBy(r.root.Get(dependency, "version"), ""))
		}
		for _, crd := range found {
			crd.State = min(crd.State, state)
			crds = append(crds, crd)
		}
	}
	for _, document := range r.root.Documents(description) {
		for _, dependency := range r.root.Get(document, "dependencies").Items() {
			name, _ := r.root.Get(dependency, "name").Text()
			key, aliased := r.root.Get(dependency, "alias").Text()
			if !aliased {
				key = name
			}
			if name != "" && name == path.Base(name) && name != ".." && !slices.Contains(declared, name) {
				declared = append(declared, name)
				add(name, key, r.enabled(dependency, key, path.Join(dir, "charts", name)), dependency)
			}
		}
	}
	for _, file := range r.list(dir, "charts/*/Chart.yaml") {
		if name := path.Base(path.Dir(file)); !slices.Contains(declared, name) {
			add(name, name, On, lint.Value{})
		}
	}
	return crds
}

// enabled says whether a dependency is installed. Its condition prevails over its tags, and may be set by its own defaults.
func (r chartRelease) enabled(dependency lint.Value, key, dir string) State {
	if condition, conditional := r.root.Get(dependency, "condition").Text(); conditional {
		first, _, _ := strings.Cut(condition, ",")
		state, deciding := r.setting(first, true)
		if own, isOwn := strings.CutPrefix(first, key+"."); isOwn && !deciding.Exists() {
			state, deciding = values{root: r.root, defaults: r.read(path.Join(dir, "values.yaml"))}.setting(own, true)
		}
		if deciding.Exists() {
			return state
		}
	}
	var tagged []State
	for _, tag := range r.root.Get(dependency, "tags").Items() {
		name, _ := tag.Text()
		if state, deciding := r.top().setting("tags."+name, true); deciding.Exists() {
			tagged = append(tagged, state)
		}
	}
	if len(tagged) == 0 {
		return On
	}
	return slices.Max(tagged)
}

// isIgnored reports whether a pattern of a .helmignore names a file of the chart, or a folder above it.
func isIgnored(patterns, file string) bool {
	for line := range strings.Lines(patterns) {
		pattern, onlyFolders := strings.CutSuffix(strings.TrimSpace(line), "/")
		for at := file; at != "."; at = path.Dir(at) {
			name := at
			if !strings.Contains(pattern, "/") {
				name = path.Base(at)
			}
			if matches, _ := path.Match(strings.TrimPrefix(pattern, "/"), name); matches && (!onlyFolders || at != file) {
				return true
			}
		}
	}
	return false
}

// onDisk keeps what has been read of local charts, since one may be released hundreds of times.
type onDisk struct {
	texts    map[string]lint.Value
	listings map[string][]string
	withCRDs map[string][]lint.Value
}

var disk = lint.Shared[onDisk]{Analyse: func(*lint.Pass) onDisk {
	return onDisk{map[string]lint.Value{}, map[string][]string{}, map[string][]lint.Value{}}
}}

func remembered[T any](known map[string]T, key string, work func() T) T {
	if _, done := known[key]; !done {
		known[key] = work()
	}
	return known[key]
}

func (r chartRelease) read(name string) lint.Value {
	return remembered(disk.Of(r.pass).texts, name, func() lint.Value { return r.root.ReadFile(name) })
}

func (r chartRelease) list(dir, pattern string) []string {
	return remembered(disk.Of(r.pass).listings, path.Join(dir, pattern), func() []string {
		names, _ := r.root.ListFiles(dir, pattern)
		return names
	})
}

func (r chartRelease) filesWithCRDs(chart, folder string) []lint.Value {
	dir := path.Join(chart, folder)
	return remembered(disk.Of(r.pass).withCRDs, dir, func() (files []lint.Value) {
		ignored, _ := r.read(path.Join(chart, ".helmignore")).Text()
		for _, name := range r.list(dir, "**/*.{yaml,yml,json}") {
			if isIgnored(ignored, path.Join(folder, name)) {
				continue
			}
			file := r.root.ReadFile(path.Join(dir, name))
			if text, _ := file.Text(); strings.Contains(text, "CustomResourceDefinition") {
				files = append(files, file)
			}
		}
		return files
	})
}
