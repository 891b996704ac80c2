package source

import (
	"io/fs"
	"os"
	"strings"
)

// Disk is the machine's file system.
type Disk struct{}

// Read returns the contents of a regular file of at most MaxFileBytes.
func (Disk) Read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, ErrIrregular
	case info.Size() > MaxFileBytes:
		return nil, ErrTooLarge
	}
	return os.ReadFile(path)
}

// List returns a folder's entries in name order.
func (Disk) List(dir string) ([]Entry, error) {
	found, err := os.ReadDir(dir)
	// A run keeps the listings of all folders. With one string for each, the garbage collector has less to visit.
	var allNames strings.Builder
	for _, entry := range found {
		allNames.WriteString(entry.Name())
	}
	names := allNames.String()
	entries := make([]Entry, len(found))
	for i, entry := range found {
		length := len(entry.Name())
		entries[i] = Entry{Name: names[:length], Type: entry.Type()}
		names = names[length:]
	}
	return entries, err
}

// Mode describes what a path leads to.
func (Disk) Mode(path string) (fs.FileMode, error) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	return info.Mode(), nil
}

// Real resolves a path's symlinks, as far as the path exists.
func (Disk) Real(path string) string { return RealPath(path) }
