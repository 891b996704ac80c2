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
	description := r.root.ReadFile(path.Join(dir, "Chart.yaml"))
	if description.Kind() != lint.String {
		return nil, false
	}
	if depth == 0 {
		r.defaults = r.root.ReadFile(path.Join(dir, "values.yaml"))
	}
	var crds []CRD
	chart, ownDefaults := path.Base(dir), r.root.ReadFile(path.Join(dir, "values.yaml"))
	for _, document := range r.root.Documents(description) {
		if name, named := r.root.Get(document, "name").Text(); named {
			chart = name
		}
	}
	for _, folder := range []string{"crds", "templates", "files"} {
		names, _ := r.root.ListFiles(dir, folder+"/**/*.{yaml,yml,json}")
		for _, name := range names {
			file := r.root.ReadFile(path.Join(dir, name))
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
			found = inner.known(name, r.root.Sketch(r.root.Get(dependency, "repository")), r.root.Get(dependency, "version"))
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
			state := On
			if condition, conditional := r.root.Get(dependency, "condition").Text(); conditional {
				first, _, _ := strings.Cut(condition, ",")
				state = r.state(first, true)
			}
			if name != "" && name == path.Base(name) && name != ".." && !slices.Contains(declared, name) {
				declared = append(declared, name)
				add(name, key, state, dependency)
			}
		}
	}
	vendored, _ := r.root.ListFiles(dir, "charts/*/Chart.yaml")
	for _, file := range vendored {
		if name := path.Base(path.Dir(file)); !slices.Contains(declared, name) {
			add(name, name, On, lint.Value{})
		}
	}
	return crds
}
