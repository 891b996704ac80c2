// Package discover finds the folders of a repository, who calls whom, and the units that are applied.
package discover

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tfk8slint/tfk8slint/lint/internal/module"
	"github.com/tfk8slint/tfk8slint/lint/internal/source"
	"github.com/tfk8slint/tfk8slint/lint/paths"
)

// Folder is a folder that holds Terraform.
type Folder struct {
	Dir      string
	Boundary source.Boundary
	// Files counts its configuration files.
	Files int
	// Callees and Callers are the edges among known folders, without the ones that close a cycle.
	Callees, Callers []*Folder

	// sources holds the folders that its text may call, before symlinks are resolved.
	sources       []string
	hasTerragrunt bool

	// mutex guards text and module, which are held only while some root may still need them.
	mutex  sync.Mutex
	text   *module.Folder
	module *module.Module
}

// Setup says where and how to search.
type Setup struct {
	FS source.FS
	// Dir is the working directory.
	Dir      string
	Excluded func(path string) bool
	Workers  int
	// Hidden has hidden folders searched too, except those of git and of downloads.
	Hidden bool
}

// Index knows the folders of a repository and who may call whom, from a scan that parses nothing.
// That lets each root be parsed, checked and let go on its own.
type Index struct {
	Setup
	// Problems lists the folders in scope that could not be listed.
	Problems []source.Problem

	scope     []target
	mutex     sync.Mutex
	folders   map[string]*Folder
	visited   map[string]bool
	keptBytes int
	// links lists the symlinks to folders that the search met in scope.
	links []target
	// terragruntWords holds the path elements of the sources, and fragments to generate, that Terragrunt files name.
	terragruntWords map[string]bool
	anyTerragrunt   bool
	realPaths       map[string]string
	linkTargets     map[string]*linkedFile
}

// Search scans the repositories around some real paths, which exist.
func Search(ctx context.Context, setup Setup, asked []string) *Index {
	x := &Index{
		Setup: setup, folders: map[string]*Folder{}, visited: map[string]bool{},
		terragruntWords: map[string]bool{}, realPaths: map[string]string{}, linkTargets: map[string]*linkedFile{},
	}
	for _, path := range asked {
		scope := target{path: path, isDir: source.IsDir(x.FS, path)}
		scope.boundary = source.FindBoundary(scope.dir(), x.Dir)
		x.scope = append(x.scope, scope)
	}
	for i := 0; i < len(x.scope); i++ {
		// The whole repository is scanned, because callers may be anywhere in it.
		scope := x.scope[i]
		x.search(ctx, scope.dir(), scope.boundary)
		x.search(ctx, scope.boundary.Dir, scope.boundary)
		slices.SortFunc(x.links, func(a, b target) int { return strings.Compare(a.path, b.path) })
		for _, link := range x.links {
			// A link back up the tree would widen the run to what the user did not ask for.
			if !x.InScope(link.path) && !paths.Within(link.path, scope.path) {
				x.scope = append(x.scope, link)
			}
		}
		x.links = nil
	}
	return x
}

// Outdated reports whether a change to a path may change which folders there are, or what they are run by.
func (x *Index) Outdated(path string) bool {
	isNewModule := module.IsConfig(filepath.Base(path)) && x.folders[filepath.Dir(path)] == nil
	return x.visited[path] || source.IsDir(x.FS, path) || IsTerragrunt(path) || isNewModule
}

// Rescan reads a folder anew, if it is one that holds Terraform.
func (x *Index) Rescan(dir string) {
	if f := x.folders[dir]; f != nil {
		entries, _ := x.FS.List(dir) // a folder that is gone has no entries
		x.add(dir, f.Boundary, entries)
	}
}

// At returns the folder at a real path, or nil.
func (x *Index) At(dir string) *Folder { return x.folders[dir] }

// Len counts the folders of the repository, needed or not.
func (x *Index) Len() int { return len(x.folders) }

// IsLinkTarget reports whether a symlink puts a file into another folder.
func (x *Index) IsLinkTarget(path string) bool { return x.linkTargets[path] != nil }

// maxKeptBytes bounds the text that the scan keeps for the parser. The rest is read again.
const maxKeptBytes = 8 << 20

// search scans a tree, with several folders in flight.
func (x *Index) search(ctx context.Context, top string, boundary source.Boundary) {
	var pending sync.WaitGroup
	helpers := make(chan struct{}, x.Workers-1)
	var visit func(dir string)
	visit = func(dir string) {
		if ctx.Err() != nil {
			return
		}
		for _, child := range x.scan(dir, boundary) {
			select {
			case helpers <- struct{}{}:
				pending.Go(func() { visit(child); <-helpers })
			default:
				visit(child)
			}
		}
	}
	visit(top)
	pending.Wait()
}

// scan reads one folder, once, and returns the subfolders to search.
func (x *Index) scan(dir string, boundary source.Boundary) (children []string) {
	x.mutex.Lock()
	repeated := x.visited[dir]
	x.visited[dir] = true
	x.mutex.Unlock()
	if repeated {
		return nil
	}
	entries, err := x.FS.List(dir)
	if err != nil && x.InScope(dir) {
		x.locked(func() { x.Problems = append(x.Problems, source.ProblemAt(dir, "not read: "+source.Reason(err))) })
	}
	for _, entry := range entries {
		isLink := entry.Type&fs.ModeSymlink != 0
		if x.passesOver(entry.Name) {
			continue
		}
		switch path := filepath.Join(dir, entry.Name); {
		case entry.Type.IsDir() && !x.Excluded(path):
			children = append(children, path)
		case isLink && x.InScope(dir) && !x.Excluded(path):
			if source.IsDir(x.FS, path) && boundary.Holds(x.FS.Real(path)) {
				x.locked(func() { x.links = append(x.links, target{x.FS.Real(path), boundary, true, true}) })
			}
		case entry.Type.IsRegular() && IsTerragrunt(path):
			x.noteTerragrunt(path)
		}
	}
	x.add(dir, boundary, entries)
	return children
}

func (x *Index) passesOver(name string) bool {
	if x.Hidden {
		return slices.Contains([]string{".git", ".terraform", ".terragrunt-cache", "node_modules"}, name)
	}
	return strings.HasPrefix(name, ".") || name == "node_modules"
}

func (x *Index) locked(change func()) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	change()
}

// add reads a folder's configuration files. It returns nil, and forgets the folder, if there are none.
func (x *Index) add(dir string, boundary source.Boundary, entries []source.Entry) *Folder {
	text := module.ReadFolder(x.FS, boundary, dir, entries)
	if text.Empty() {
		x.locked(func() { delete(x.folders, dir) })
		return nil
	}
	f := &Folder{Dir: dir, Boundary: boundary, Files: len(text.Texts), hasTerragrunt: text.Has(terragruntFile)}
	size := 0
	for _, file := range text.Texts {
		size += len(file.Bytes)
		if filepath.Dir(file.Path) != dir {
			x.locked(func() { x.linkTargets[file.Path] = &linkedFile{} })
		}
		for _, written := range module.Sources(file.Bytes) {
			if callee, local := text.LocalDir(written); local && !slices.Contains(f.sources, callee) {
				f.sources = append(f.sources, callee)
			}
		}
	}
	x.locked(func() {
		x.folders[dir] = f
		if x.keptBytes < maxKeptBytes && x.touches(dir) {
			f.text, x.keptBytes = text, x.keptBytes+size
		}
	})
	return f
}
