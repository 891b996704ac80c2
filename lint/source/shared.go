package source

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"unicode"

	"github.com/tfk8slint/tfk8slint/lint/cache"
)

// SharedReads remembers what a file system has said, for as long as its files are taken not to change.
// Units ask about the same paths again and again, and so do workspaces that are checked one after another.
type SharedReads struct {
	texts                      *cache.Cache[string, answer[[]byte]]
	listings, modes, realPaths sync.Map
}

// answer is what the file system has said of one path.
type answer[T any] struct {
	value T
	err   error
}

// keptTextBytes bounds the contents that are remembered. The rest is read again.
const keptTextBytes = 4 << 20

// NewSharedReads returns one that has read nothing yet.
func NewSharedReads() *SharedReads {
	return &SharedReads{texts: cache.New[string, answer[[]byte]](keptTextBytes)}
}

// Reset forgets what was read. Call it when the files may have changed.
func (s *SharedReads) Reset() {
	s.texts.Clear()
	s.listings.Clear()
	s.modes.Clear()
	s.realPaths.Clear()
}

// Sharing returns a file system whose answers are remembered.
func Sharing(files FS, reads *SharedReads) FS { return sharing{FS: files, reads: reads} }

type sharing struct {
	FS
	reads *SharedReads
}

func (s sharing) Read(path string) ([]byte, error) {
	read := s.reads.texts.Get(path, func() (answer[[]byte], int) {
		text, err := s.FS.Read(path)
		return answer[[]byte]{text, err}, len(path) + cap(text)
	})
	return read.value, read.err
}

func (s sharing) List(dir string) ([]Entry, error) {
	entries, err := remembered(&s.reads.listings, dir, s.FS.List)
	return slices.Clone(entries), err
}

func (s sharing) Mode(path string) (fs.FileMode, error) {
	if beside, wasListed := s.entriesBeside(path); wasListed {
		name := filepath.Base(path)
		at, found := Find(beside, name)
		if found && !mayBeLink(beside[at]) {
			return beside[at].Type, nil
		}
		if !found && !mayBeSpeltOtherwise(beside, name) {
			return 0, &fs.PathError{Op: "stat", Path: path, Err: syscall.ENOENT}
		}
	}
	return remembered(&s.reads.modes, path, s.FS.Mode)
}

// mayBeSpeltOtherwise reports whether a name that a listing lacks may be found all the same. Some file systems ignore
// case or the form of accents, and Windows has short names with a tilde.
func mayBeSpeltOtherwise(entries []Entry, name string) bool {
	isPlain := !strings.ContainsFunc(name, func(char rune) bool { return char > unicode.MaxASCII || char == '~' })
	return !isPlain || slices.ContainsFunc(entries, func(entry Entry) bool { return strings.EqualFold(entry.Name, name) })
}

func (s sharing) Real(path string) string {
	// Asking the file system would take a call for each folder of the path.
	if !s.isNoLink(path) {
		resolved, _ := remembered(&s.reads.realPaths, path, func(path string) (string, error) {
			return s.FS.Real(path), nil
		})
		return resolved
	}
	dir := parentOf(path)
	if realDir := s.Real(dir); realDir != dir {
		return filepath.Join(realDir, filepath.Base(path))
	}
	return path
}

// isNoLink reports whether a listing has shown that a clean path's last name is a file, a folder, or nothing at all.
func (s sharing) isNoLink(path string) bool {
	beside, wasListed := s.entriesBeside(path)
	if at, found := Find(beside, filepath.Base(path)); found {
		return !mayBeLink(beside[at])
	}
	// Some file systems find a name that is spelt otherwise.
	return wasListed && !slices.ContainsFunc(beside, mayBeLink)
}

func mayBeLink(entry Entry) bool { return entry.Type != RegularFile && entry.Type != fs.ModeDir }

// entriesBeside returns the entries of a clean path's folder, if that has been listed whole.
func (s sharing) entriesBeside(path string) (entries []Entry, wasListed bool) {
	dir := parentOf(path)
	known, wasAsked := s.reads.listings.Load(dir)
	if !wasAsked || dir == path {
		return nil, false
	}
	listing := known.(answer[[]Entry])
	return listing.value, listing.err == nil
}

func remembered[T any](known *sync.Map, path string, ask func(string) (T, error)) (T, error) {
	if found, wasAsked := known.Load(path); wasAsked {
		said := found.(answer[T])
		return said.value, said.err
	}
	value, err := ask(path)
	known.Store(path, answer[T]{value, err})
	return value, err
}
