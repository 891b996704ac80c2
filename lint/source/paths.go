package source

import (
	"os"
	"path/filepath"
	"strings"
)

// This file decides what belongs to a repository. A configuration may come from a stranger, so it
// must not be able to pull other files of this machine into a report.
//
// Every path is absolute and clean, and among the arguments a folder comes before the path that it may hold.

// RealPath resolves the symlinks of a path, as far as the path exists.
func RealPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if isFileSystemRoot(path) {
		return path
	}
	return filepath.Join(RealPath(filepath.Dir(path)), filepath.Base(path))
}

// Within reports whether path is dir or lies below it.
func Within(dir, path string) bool {
	rest, isPrefix := strings.CutPrefix(path, dir)
	if !isPrefix || dir == "" {
		return false
	}
	if rest == "" {
		return true
	}
	// /app is a prefix of /apple too. The root of the file system ends in a separator of its own.
	return os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1])
}

// parentOf is filepath.Dir for a path that is clean already. Cleaning it again is most of what that costs.
func parentOf(path string) string {
	end := strings.LastIndexByte(path, filepath.Separator)
	if isNearRoot := end <= len(filepath.VolumeName(path)); isNearRoot {
		return filepath.Dir(path)
	}
	return path[:end]
}

func isFileSystemRoot(dir string) bool { return dir == filepath.Dir(dir) }

// Confined reports whether a real path is one of a repository's own files. Those in .git are not:
// CI systems keep their access token there.
func Confined(repository, path string) bool {
	if !Within(repository, path) {
		return false
	}
	for part := range strings.SplitSeq(path[len(repository):], string(filepath.Separator)) {
		if strings.EqualFold(part, ".git") {
			return false
		}
	}
	return true
}

// WorkTree returns the top of the git work tree that holds dir, or dir and false when there is none.
func WorkTree(dir string) (string, bool) {
	for top := dir; ; top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			return top, true
		}
		if isFileSystemRoot(top) {
			return dir, false
		}
	}
}
