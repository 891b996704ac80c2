package revision

import (
	"bytes"
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint/source"
)

// gitTree is the work tree with its differences from a commit undone. What git ignores, and what its
// filters have decrypted or downloaded, is therefore there for both revisions.
type gitTree struct {
	disk source.Disk
	top  string
	// commits holds the commit of the repository, and of each submodule that differs, by the top of its work tree.
	commits map[string]*storedCommit
	// changed holds what the commit has at each path that may differ.
	changed map[string]storedFile
	// changedNames holds, for each folder, the names in it that are such a path or lead to one.
	changedNames map[string][]string
	// storedDirs holds the folders that the commit has a changed file in.
	storedDirs map[string]bool
	// decrypt returns a stored file as a checkout would.
	decrypt func(path, object string) ([]byte, error)
	// hasLinks is true if a link differs, so that the disk cannot resolve the commit's paths.
	hasLinks bool
}

type storedCommit struct {
	name    string
	objects *objectReader
	// folders lists those of the commit, relative to its top, in one call of git.
	folders func() map[string]bool
	// isEmpty is true for a submodule that the base does not have.
	isEmpty bool
}

// storedFile is a file of the commit. Its zero value says that there is none.
type storedFile struct {
	object string
	isLink bool
	reader *objectReader
}

func (f storedFile) exists() bool { return f.object != "" }

func (f storedFile) read() ([]byte, error) { return f.reader.read(f.object) }

func (t *gitTree) Read(path string) ([]byte, error) {
	path = t.throughLinks(path)
	stored, changed := t.changed[path]
	switch {
	case t.storedDirs[path]:
		return nil, source.ErrIrregular
	case !changed:
		return t.disk.Read(path)
	case !stored.exists():
		return nil, fs.ErrNotExist
	}
	text, err := stored.read()
	now, _ := t.disk.Read(path) // A file that is gone says nothing about line ends.
	if isUnlocked := source.IsEncrypted(text) && !source.IsEncrypted(now); isUnlocked {
		// With no key, the file stays unread, as it does in a locked clone.
		if plain, err := t.decrypt(path, stored.object); err == nil {
			text = plain
		}
	}
	return withLineEndsOf(now, text), err
}

// withLineEndsOf gives stored text the CRLF line ends of the file in the work tree: a checkout that
// converts line ends would have converted these too.
func withLineEndsOf(now, stored []byte) []byte {
	crlf := []byte("\r\n")
	if !bytes.Contains(now, crlf) || bytes.Contains(stored, crlf) {
		return stored
	}
	if isBinary := bytes.IndexByte(stored, 0) >= 0; isBinary {
		return stored
	}
	return bytes.ReplaceAll(stored, []byte("\n"), crlf)
}

func (t *gitTree) Mode(path string) (fs.FileMode, error) {
	path = t.throughLinks(path)
	stored, changed := t.changed[path]
	switch {
	case t.storedDirs[path]:
		return fs.ModeDir, nil
	case !changed:
		return t.disk.Mode(path)
	case !stored.exists():
		return 0, fs.ErrNotExist
	}
	return source.RegularFile, nil
}

func (t *gitTree) List(dir string) ([]source.Entry, error) {
	dir = t.throughLinks(dir)
	entries, err := t.disk.List(dir)
	if t.storedDirs[dir] {
		err = nil // The commit has the folder, although the work tree may not.
	}
	if len(t.changedNames[dir]) == 0 {
		return entries, err
	}
	types := map[string]fs.FileMode{}
	for _, entry := range entries {
		types[entry.Name] = entry.Type
	}
	for _, name := range t.changedNames[dir] {
		path := filepath.Join(dir, name)
		stored, changed := t.changed[path]
		switch {
		case t.storedDirs[path]:
			types[name] = fs.ModeDir
		case stored.isLink:
			types[name] = fs.ModeSymlink
		case stored.exists():
			types[name] = source.RegularFile
		case changed:
			delete(types, name) // Only the work tree has it.
		}
	}
	entries = entries[:0]
	for _, name := range slices.Sorted(maps.Keys(types)) {
		entries = append(entries, source.Entry{Name: name, Type: types[name]})
	}
	return entries, err
}

func (t *gitTree) Real(path string) string {
	if !t.hasLinks {
		return t.disk.Real(path)
	}
	return t.follow(path, new(int))
}

func (t *gitTree) throughLinks(path string) string {
	if t.hasLinks {
		return t.Real(path)
	}
	return path
}

// follow resolves a path by the commit's links where they differ, and by the work tree's elsewhere.
// followed counts the links so far, which ends a cycle.
func (t *gitTree) follow(path string, followed *int) string {
	const maxLinks = 40
	if filepath.Dir(path) == path {
		return path
	}
	dir := t.follow(filepath.Dir(path), followed)
	path = filepath.Join(dir, filepath.Base(path))
	target, _ := os.Readlink(path) // What is no link has no target.
	if stored, changed := t.changed[path]; stored.isLink {
		text, _ := stored.read() // The reader keeps its error.
		target = filepath.FromSlash(string(text))
	} else if changed {
		target = "" // The commit has no link here, whatever the work tree has.
	}
	if target == "" || *followed == maxLinks {
		return path
	}
	*followed++
	if !filepath.IsAbs(target) {
		target = filepath.Join(dir, target)
	}
	return t.follow(target, followed)
}

func (t *gitTree) suspects(dir string) []string { return t.changedNames[dir] }

func (t *gitTree) stores(dir string) bool {
	hasChangedSubmodule := len(t.commits) > 1
	if !hasChangedSubmodule && t.commits[t.top].lists(t.top, dir) {
		return true // This spares the search for the folder's work tree, which takes a call for each folder above.
	}
	top, _ := source.WorkTree(dir)
	commit := t.commits[top]
	switch {
	case t.storedDirs[dir]:
		return true
	case commit == nil:
		return true // No difference is known of this work tree.
	case dir == top:
		return !commit.isEmpty
	}
	// The commit may also have a link in the folder's place.
	return commit.lists(top, dir) || commit.objects.has(commit.name+":"+nameIn(top, dir))
}

// lists reports whether the commit of the work tree at top has a folder.
func (c *storedCommit) lists(top, dir string) bool { return c.folders()[nameIn(top, dir)] }

// nameIn returns git's name for a path of a work tree.
func nameIn(top, path string) string {
	relative, _ := filepath.Rel(top, path) // Both are absolute.
	return filepath.ToSlash(relative)
}

func (t *gitTree) lost() []string { return slices.Sorted(maps.Keys(t.storedDirs)) }

func (t *gitTree) close() (err error) {
	for _, top := range slices.Sorted(maps.Keys(t.commits)) {
		err = cmp.Or(err, t.commits[top].objects.close())
	}
	return err
}
