package unit

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/source"
)

// Footprint is what an evaluation has looked at. Its result holds for as long as none of that changes.
type Footprint struct {
	// Dirs are the folders that it has read from, and Paths what it has only looked for.
	Dirs, Paths []string
}

// FootprintOf returns what a root has looked at so far.
func FootprintOf(root *eval.Root) Footprint {
	dirs := slices.Collect(maps.Keys(root.Reads))
	for path := range root.Files {
		dirs = append(dirs, filepath.Dir(path))
	}
	// All revisions have the same copies. Which of them one uses is written in its own files.
	dirs = slices.DeleteFunc(dirs, root.Boundary.IsCopy)
	slices.Sort(dirs)
	return Footprint{Dirs: slices.Compact(dirs), Paths: slices.Collect(maps.Keys(root.Probes))}
}

// FootprintDuring returns what a root looks at while it does some work.
func FootprintDuring(root *eval.Root, work func()) (footprint Footprint) {
	reads, probes := root.Reads, root.Probes
	root.Reads = map[string]bool{}
	root.Probes = map[string]bool{}
	defer func() {
		root.Reads = reads
		root.Probes = probes
		footprint.AddTo(root)
	}()
	work()
	return Footprint{Dirs: slices.Collect(maps.Keys(root.Reads)), Paths: slices.Collect(maps.Keys(root.Probes))}
}

// AddTo makes a root count as having looked at all of it.
func (f Footprint) AddTo(root *eval.Root) {
	for _, dir := range f.Dirs {
		root.Reads[dir] = true
	}
	for _, path := range f.Paths {
		root.Probes[path] = true
	}
}

// HasAny reports whether a change to any of some files may matter. It may to a nil Footprint, which is not known.
func (f *Footprint) HasAny(paths []string) bool {
	return f == nil || slices.ContainsFunc(paths, f.has)
}

func (f *Footprint) has(path string) bool {
	dir := filepath.Dir(path)
	// The path may have been a folder that the search passes over.
	isConcerned := func(read string) bool { return read == dir || source.Within(path, read) }
	return slices.ContainsFunc(f.Dirs, isConcerned) || slices.Contains(f.Paths, path)
}
