package facts

import (
	_ "embed" // for the table
	"slices"
	"strings"
)

// Chart is a Helm chart that installs CRDs.
type Chart struct {
	Chart string
	// RepositoryHas tells a chart with a common name from its namesakes.
	RepositoryHas string `json:"repository_has"`
	// Skippable is true when skip_crds leaves the CRDs out.
	Skippable bool
	// Toggles are Helm values, any of which installs the CRDs. With none, they are always installed.
	Toggles []Toggle
	// KindToggle is a value, with %s for a kind's plural, that leaves out that kind when false.
	KindToggle string `json:"kind_toggle"`
	Installation
	// Older lists what only earlier releases of the chart install.
	Older []Installation
}

// Installation is the kinds, by group, that some versions of a chart install.
type Installation struct {
	Versions string
	Installs map[string][]string
}

// Toggle is a Helm value that switches CRDs on.
type Toggle struct {
	Value   string
	Default bool
	// Since is the first version of the chart that reads the value.
	Since string
	// Groups, if set, limits the toggle to some API groups.
	Groups []string
}

var (
	//go:embed curated/charts.json
	chartsJSON string
	charts     = rows[Chart]{text: chartsJSON, key: func(row Chart) string { return row.Chart }}
)

// ChartOf finds a chart by name, whatever mirror serves it. origin is its repository and path.
func (s *Set) ChartOf(name, origin string) (Chart, bool) {
	for _, list := range [][]Chart{s.Charts, charts.get(name)} {
		if at := slices.IndexFunc(list, func(c Chart) bool { return c.Chart == name && strings.Contains(origin, c.RepositoryHas) }); at >= 0 {
			return list[at], true
		}
	}
	return Chart{}, false
}
