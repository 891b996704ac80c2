package lint

// This file tells a workspace what has changed between two checks.

import (
	"maps"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/unit"
)

// SetBuffer makes text stand in for a file, which need not exist.
func (w *Workspace) SetBuffer(path string, text []byte) {
	path = w.real(path)
	w.files.Texts[path] = text
	w.noteChange(path)
}

// Reload drops a path's buffer, and notes that the path may have changed on disk.
func (w *Workspace) Reload(path string) {
	path = w.real(path)
	delete(w.files.Texts, path)
	w.noteChange(path)
}

func (w *Workspace) noteChange(path string) {
	w.forgetLooseFiles(path)
	isGivenAsFlag := func(flag eval.Assignment) bool { return flag.File != nil && flag.File.Path == path }
	if w.index == nil || w.index.Outdated(path) || slices.ContainsFunc(w.flags, isGivenAsFlag) {
		w.index = nil
		return
	}
	w.changed = append(w.changed, path)
}

// dropChangedOutcomes forgets what rests on a file that has changed.
func (w *Workspace) dropChangedOutcomes() {
	changed := sortedSet(w.changed)
	if len(changed) > 0 {
		w.whole = nil
	}
	maps.DeleteFunc(w.outcomes, func(_ *unit.Folder, result *outcome) bool {
		read := unit.Footprint{Dirs: result.reads, Paths: result.probes}
		return read.HasAny(changed)
	})
	w.dropChangedResults(changed)
}
