// Package source reads and parses files, within limits, and converts positions in them.
package source

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// ErrIrregular refuses folders, devices and named pipes: reading a pipe never ends.
var ErrIrregular = errors.New("it is not a regular file")

// ErrTooLarge refuses a file past MaxFileBytes.
var ErrTooLarge = fmt.Errorf("it is larger than the limit of %d MiB for a file", MaxFileBytes>>20)

// RegularFile is the type of a file that is not a folder, a link or a device.
const RegularFile fs.FileMode = 0

// FS is the one way by which the engine reads. Paths are absolute and clean.
type FS interface {
	// Read returns the contents of a regular file.
	Read(path string) ([]byte, error)
	// List returns a folder's entries in name order.
	List(dir string) ([]Entry, error)
	// Mode tells what type of file a path leads to. It need not have the permissions.
	Mode(path string) (fs.FileMode, error)
	// Real resolves a path's symlinks, as far as the path exists.
	Real(path string) string
}

// Entry is a name in a folder.
type Entry struct {
	Name string
	Type fs.FileMode
}

// Find returns where a name is, or belongs, among entries in name order.
func Find(entries []Entry, name string) (int, bool) {
	return slices.BinarySearchFunc(entries, name, func(entry Entry, name string) int {
		return strings.Compare(entry.Name, name)
	})
}

// IsDir reports whether a path leads to a folder.
func IsDir(files FS, path string) bool {
	mode, err := files.Mode(path)
	return err == nil && mode.IsDir()
}

// ErrorCause is the cause of a file error, without the absolute path that the error repeats.
func ErrorCause(err error) string {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err.Error()
	}
	return err.Error()
}
