package chart

import (
	"path/filepath"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/paths"
)

var writtenFiles = lint.Shared[[]string]{Analyse: func(pass *lint.Pass) (files []string) {
	for _, file := range pass.Root.Resources(func(mode lint.Mode, resourceType string) bool {
		return mode == lint.Managed && (resourceType == "local_file" || resourceType == "local_sensitive_file")
	}) {
		files = append(files, absolute(pass.Root, pass.Root.Sketch(file.Body().Attr("filename"))))
	}
	return files
}}

func absolute(root *lint.Root, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(root.Dir(), name)
}

// IsWrittenByApply reports whether the root writes a file into the chart's folder, so that what is there now proves nothing.
func (r *Release) IsWrittenByApply() bool {
	return r.Dir != "" && slices.ContainsFunc(writtenFiles.Of(r.pass), func(file string) bool { return paths.Within(absolute(r.pass.Root, r.Dir), file) })
}
