//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters when root, as in a container, fixes a user's files.
func keepOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid)) // Other users may not give a file away.
	}
}

func hasOtherNames(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink > 1
}
