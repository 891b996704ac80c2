package lint

import (
	"slices"
	"weak"

	"github.com/tfk8slint/tfk8slint/lint/unit"
)

// reused is what Reuse keeps.
type reused struct {
	// result is a weak pointer, so that whoever made the result decides how long it stays in memory.
	result any
	read   unit.Footprint
}

// reuseKey tells apart the results of all roots.
type reuseKey struct {
	rootDir string
	key     any
}

// Reuse returns what load gave in an earlier check of the root, if none of the files that it read has changed.
// load must depend only on the key and on those files. A nil result is not kept.
func Reuse[T any](pass *Pass, key any, load func() *T) (result *T, isReused bool) {
	c := pass.check
	if c.unit.IsWrapped() {
		return load(), false // The wrapper may generate any of the files.
	}
	fullKey := reuseKey{c.root.Dir, key}
	if found, isKept := c.workspace.reused.Load(fullKey); isKept {
		earlier := found.(reused)
		if result = earlier.result.(weak.Pointer[T]).Value(); result != nil {
			earlier.read.AddTo(c.root)
			return result, true
		}
	}
	read := unit.FootprintDuring(c.root, func() { result = load() })
	// An editor reports no change outside the folders that it has open.
	isUnwatched := func(dir string) bool { return !c.workspace.index.InScope(dir) }
	if result != nil && !slices.ContainsFunc(read.Dirs, isUnwatched) {
		c.workspace.reused.Store(fullKey, reused{weak.Make(result), read})
	}
	return result, false
}

// dropChangedResults forgets what Reuse keeps of some files.
func (w *Workspace) dropChangedResults(changed []string) {
	// An editor may report a new file, and not the folders that have come with it.
	withNewFolders := slices.Clone(changed)
	for _, path := range changed {
		withNewFolders = append(withNewFolders, w.index.TopmostUnseen(path))
	}
	for key, kept := range w.reused.Range {
		if read := kept.(reused).read; read.HasAny(withNewFolders) {
			w.reused.Delete(key)
		}
	}
}
