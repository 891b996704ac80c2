package chart

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/facts"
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
func Installs(root *lint.Root, body *lint.Body) []CRD {
	var crds []CRD
	for chart := range body.Attr("chart").Alternatives() {
		if chart.Kind() != lint.String && !chart.IsText() {
			continue
		}
		release := chartRelease{values: values{root: root, body: body}, skip: StateOf(body.Attr("skip_crds"), false)}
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
			found = release.known(chartName(location), root.Sketch(repository)+location, version)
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

// ByFlag returns the CRDs of a chart that a module installs with its CRDs switched on.
func ByFlag(root *lint.Root, name string) []CRD {
	chart, _ := facts.Of(root).ChartOf(name, "")
	var crds []CRD
	for _, installation := range append([]facts.Installation{chart.Installation}, chart.Older...) {
		for _, group := range slices.Sorted(maps.Keys(installation.Installs)) {
			for _, kind := range installation.Installs[group] {
				crds = append(crds, CRD{Group: group, Kind: kind, Chart: name, State: On})
			}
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
	// skip is the state of skip_crds.
	skip State
}

func (r chartRelease) unskipped(state State) State { return min(state, On-r.skip) }

func (r chartRelease) known(name, origin string, version lint.Value) []CRD {
	chart, found := facts.Of(r.root).ChartOf(name, origin)
	if !found {
		return nil
	}
	constraint, _ := version.Text()
	selected := facts.NewestAllowed(constraint)
	var crds []CRD
	for i, installation := range append([]facts.Installation{chart.Installation}, chart.Older...) {
		if installation.Versions != "" && !facts.Satisfies(selected, installation.Versions) {
			continue
		}
		for _, group := range slices.Sorted(maps.Keys(installation.Installs)) {
			state, toggle := r.toggled(chart, group, selected)
			// With no version, only an old mirror still installs what older releases had.
			if i > 0 && version.Kind() == lint.Null {
				state = min(state, Undecided)
			}
			if chart.Skippable {
				state = r.unskipped(state)
			}
			for _, kind := range installation.Installs[group] {
				if state := min(state, r.kindToggled(chart, group, kind)); state != Off {
					crds = append(crds, CRD{Group: group, Kind: kind, Chart: name, State: state, Evidence: toggle})
				}
			}
		}
	}
	return crds
}

func (r chartRelease) toggled(chart facts.Chart, group, version string) (state State, evidence lint.Value) {
	if len(chart.Toggles) == 0 {
		return On, evidence
	}
	for _, toggle := range chart.Toggles {
		if (len(toggle.Groups) == 0 || slices.Contains(toggle.Groups, group)) && (toggle.Since == "" || facts.Satisfies(version, ">= "+toggle.Since)) {
			if found, value := r.setting(toggle.Value, toggle.Default); found > state {
				state, evidence = found, value
			}
		}
	}
	return state, evidence
}

func (r chartRelease) kindToggled(chart facts.Chart, group, kind string) State {
	if chart.KindToggle == "" {
		return On
	}
	known, _ := facts.GroupOf(group)
	if at := slices.IndexFunc(known.Kinds, func(k facts.Kind) bool { return k.Kind == kind }); at >= 0 {
		return r.state(fmt.Sprintf(chart.KindToggle, known.Kinds[at].Plural), true)
	}
	return On
}
