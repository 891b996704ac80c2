package render

import (
	"slices"
	"strings"
	"sync"

	"helm.sh/helm/v3/pkg/chart"

	"github.com/tfk8slint/tfk8slint/lint/cache"
	"github.com/tfk8slint/tfk8slint/rules/internal/chart/flow"
)

// Chart is a chart with its subcharts. Renders share it, and never change it.
type Chart struct {
	Metadata *chart.Metadata
	// HasLock is true when a lock file shows that helm dependency is run on the chart.
	HasLock bool

	defaults Table
	schema   func() *valuesSchema
	// reads is what the templates can read, where a release adds no template of its own.
	reads     func() flow.Reads
	templates []*Template
	crds      []*Template
	files     files
	subcharts []*Chart

	// bytes is about what the top chart takes in memory, with its subcharts.
	bytes   int
	renders *cache.Cache[digest, *Stored]
}

// Dependency is an entry of Chart.yaml's dependencies.
type Dependency = chart.Dependency

// Missing returns the dependencies that charts/ lacks.
func (c *Chart) Missing() []*Dependency {
	return slices.DeleteFunc(slices.Clone(c.Metadata.Dependencies), func(d *Dependency) bool {
		return slices.ContainsFunc(c.subcharts, func(inner *Chart) bool { return inner.Metadata.Name == d.Name })
	})
}

// Defaults returns the chart's own values.yaml. The caller must not change it.
func (c *Chart) Defaults() Table { return c.defaults }

// PartialsMention reports whether a file of named templates, in the chart or a subchart, holds a text.
func (c *Chart) PartialsMention(text string) bool {
	for _, t := range c.templates {
		if flow.IsPartial(t.name) && t.Mentions(text) {
			return true
		}
	}
	return slices.ContainsFunc(c.subcharts, func(inner *Chart) bool { return inner.PartialsMention(text) })
}

// Spells reports whether any template of the chart or of a subchart holds a text.
func (c *Chart) Spells(text string) bool {
	return slices.ContainsFunc(c.templates, func(t *Template) bool { return t.Mentions(text) }) ||
		slices.ContainsFunc(c.subcharts, func(inner *Chart) bool { return inner.Spells(text) })
}

// Template is a file in templates/ or crds/.
type Template struct {
	// Path leads to it from the top chart's folder. It names no file on disk if Packed is set.
	Path   string
	Packed bool
	// Chart names the chart that holds it.
	Chart string

	name, text string
	// asksCluster is true if it mentions .Capabilities.
	asksCluster bool
	// isOfEditedChart is true if another version of its chart has been loaded before.
	isOfEditedChart bool
	// definitions decodes a file of crds/.
	definitions func() ([]*Document, *Failure)
	// lines is the text, cut when a line is first asked for.
	lines    []string
	cutLines sync.Once
}

// Name returns the template's path in its own chart.
func (t *Template) Name() string { return t.name }

// Mentions reports whether the template holds any of some texts.
func (t *Template) Mentions(texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(t.text, text) })
}

// Line returns a line of the template, counting from 1, or "" if there is none of that number.
func (t *Template) Line(number int) string {
	t.cutLines.Do(func() { t.lines = strings.SplitAfter(t.text, "\n") })
	if number < 1 || number > len(t.lines) {
		return ""
	}
	return t.lines[number-1]
}

// isNotes reports whether a template's output is for people, so that Helm makes no objects of it.
func isNotes(name string) bool { return strings.HasSuffix(name, "NOTES.txt") }
