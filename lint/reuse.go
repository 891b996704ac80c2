package lint

import (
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
func Reuse[T any](pass *Pass, key any, load func() *T) *T {
	c := pass.check
	if c.unit.IsWrapped() {
		return load() // The wrapper may generate any of the files.
	}
	fullKey := reuseKey{c.root.Dir, key}
	if found, isKept := c.workspace.reused.Load(fullKey); isKept {
		earlier := found.(reused)
		if result := earlier.result.(weak.Pointer[T]).Value(); result != nil {
			earlier.read.AddTo(c.root)
			return result
		}
	}
	var result *T
	read := unit.FootprintDuring(c.root, func() { result = load() })
	if result != nil {
		c.workspace.reused.Store(fullKey, reused{weak.Make(result), read})
	}
	return result
}
