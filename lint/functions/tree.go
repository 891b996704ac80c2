package functions

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfk8slint/tfk8slint/lint/source"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

// TreeFile is a file below a folder. Its name is relative to that, with slashes.
type TreeFile struct {
	Name string
	Data []byte
}

const mebibyte = 1 << 20

// The limits on one folder that a rule reads whole.
const (
	maxTreeBytes   = 100 * mebibyte
	maxTreeEntries = 20_000
)

// ErrPastLimit says that a folder was refused, and that this has been reported.
var ErrPastLimit = errors.New("it is past a limit")

var errGenerated = errors.New("one of its files is generated from an unknown value")

// ReadTree returns all the files below a folder of the repository. For the path of a file, it returns that
// file with an empty name. It fails if any cannot be read, since the rest would then mislead.
func (r *Runtime) ReadTree(written string, skip func(name string, isDir bool) bool) ([]TreeFile, error) {
	top, inside := r.locate(written)
	if !inside {
		r.noticeUnread(value.OfText(written), errOutside)
		return nil, errOutside
	}
	reader := treeReader{runtime: r, skip: skip}
	err := reader.read(top, "")
	if errors.Is(err, errOutside) || errors.Is(err, fs.ErrPermission) || errors.Is(err, errGenerated) {
		r.noticeUnread(value.OfText(written), err)
	}
	if errors.Is(err, ErrPastLimit) || errors.Is(err, source.ErrTooLarge) {
		message := fmt.Sprintf(
			"not read: it exceeds the limit of %d MiB in a file, or of %d MiB or %d files in a chart",
			source.MaxFileBytes/mebibyte, maxTreeBytes/mebibyte, maxTreeEntries,
		)
		r.Complain(value.FixedPlace{Filename: top}, message)
		return nil, ErrPastLimit
	}
	return reader.files, err
}

// treeReader is one call of ReadTree.
type treeReader struct {
	runtime        *Runtime
	skip           func(name string, isDir bool) bool
	files          []TreeFile
	bytes, entries int
}

// read reads the file or folder at a real path. name is its path below the top, and "" for the top itself.
func (t *treeReader) read(realPath, name string) error {
	r := t.runtime
	mode, err := r.FS.Mode(realPath)
	wasListed := name != ""
	isDanglingLink := wasListed && errors.Is(err, fs.ErrNotExist)
	switch {
	case wasListed && t.skip(name, mode.IsDir()):
		return nil
	case !r.Boundary.Holds(realPath) || isDanglingLink:
		// Both get one answer, so that a link cannot tell whether a file outside exists.
		return errOutside
	case err != nil:
		return err
	case mode.IsDir():
		return t.readFolder(realPath, name)
	}
	r.Reads[filepath.Dir(realPath)] = true
	data, err := r.FS.Read(realPath)
	if value.IsOneHole(data) {
		return errGenerated
	}
	t.files = append(t.files, TreeFile{Name: name, Data: data})
	t.bytes += len(data)
	return err
}

func (t *treeReader) readFolder(folder, name string) error {
	r := t.runtime
	r.Reads[folder] = true
	entries, listErr := r.FS.List(folder)
	for _, entry := range entries {
		t.entries++
		if t.entries > maxTreeEntries || t.bytes > maxTreeBytes {
			return ErrPastLimit
		}
		target := filepath.Join(folder, entry.Name)
		if entry.Type&fs.ModeSymlink != 0 {
			target = r.FS.Real(target)
		}
		if entry.Name == ".git" || entry.Name == ".terraform" {
			continue
		}
		if source.Within(target, folder) {
			continue // A link to a folder above would loop.
		}
		if err := t.read(target, path.Join(name, entry.Name)); err != nil {
			return err
		}
	}
	return listErr
}

// LineIn returns a line of a file of the repository, so that a trace can lead there.
func (r *Runtime) LineIn(written string, line int) (hcl.Range, bool) {
	file, err := r.readFile(written)
	if err != nil {
		return hcl.Range{}, false
	}
	return file.LineSpan(line), true
}
