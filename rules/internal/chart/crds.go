package chart

import (
	"path"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
)

// CRD is a kind that a release installs.
type CRD struct {
	Group, Kind string
	// Chart names the chart that holds it.
	Chart string
	// State is never Off.
	State State
	// Evidence is the value that switches it on or, for a Local chart, the file that defines it.
	Evidence lint.Value
	Local    bool
}

// Installs returns the CRDs of a block with the arguments of a helm_release.
func Installs(pass *lint.Pass, body *lint.Body) []CRD {
	root := pass.Root
	var crds []CRD
	for chart := range body.Attr("chart").Alternatives() {
		if chart.Kind() != lint.String && !chart.IsText() {
			continue
		}
		release := chartRelease{pass: pass, values: values{root: root, body: body}, skip: StateOf(body.Attr("skip_crds"), false)}
		location, repository := root.Sketch(chart), body.Attr("repository")
		if dir, known := repository.Text(); known && dir != "" {
			location = dir + "/" + location
		}
		found, local := release.local(location, 0)
		if !local {
			version := body.Attr("version")
			if !version.Exists() {
				version = body.Attr("chart_version")
			}
			found = release.known(chartName(location), root.Sketch(repository)+location, selectedBy(version, ""))
		}
		for _, crd := range found {
			if chart.Conditional() {
				crd.State = Undecided
			}
			crds = append(crds, crd)
		}
	}
	return crds
}

// chartName takes the name from a reference such as oci://host/path/name:1.2 or name-1.2.3.tgz.
func chartName(location string) string {
	name, _, _ := strings.Cut(path.Base(location), ":")
	name, archive := strings.CutSuffix(name, ".tgz")
	for at := 0; archive && at+1 < len(name); at++ {
		if version := strings.TrimPrefix(name[at+1:], "v"); name[at] == '-' && version != "" && version[0] >= '0' && version[0] <= '9' {
			return name[:at]
		}
	}
	return name
}

type chartRelease struct {
	values
	pass *lint.Pass
	// skip is the state of skip_crds.
	skip State
}

func (r chartRelease) unskipped(state State) State { return min(state, On-r.skip) }
