// Package download fetches the charts, modules, documents and schemas that code names, and keeps copies of them.
//
// A Folder answers a check's questions from disk, and never makes a request. A Downloader asks what is wanted,
// fetches that into the Folder, and asks again, since a module may name further modules and charts.
//
// Every address may come from a stranger's pull request, and so may every file in the folder.
package download

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tfk8slint/tfk8slint/cmd/tfk8slint/internal/files"
	"github.com/tfk8slint/tfk8slint/lint/remote"
)

// The parts of the folder. A copy is named for its contents, and never changes.
const (
	recordsDir = "records"
	chartsDir  = "charts"
	modulesDir = "modules"
	// floatingDir holds the modules that are not pinned. They are kept apart so that a path tells which it is.
	floatingDir  = modulesDir + "/floating"
	documentsDir = "documents"
	schemasDir   = "schemas"
	stagingDir   = "staging"
	// stampFile is replaced whenever a record is.
	stampFile = "updated"
)

// Folder holds the copies of one repository. Its methods are safe for concurrent use.
type Folder struct {
	// Dir is an absolute path, which need not exist. Nothing is read or written if it leads through a link.
	Dir string
	// Catalogues are the URLs and absolute folders in which schemas are sought, in order.
	Catalogues []string
	// Checkouts stand for remote modules. The first that matches is used.
	Checkouts []Checkout

	// tried holds the keys of the wants that a Downloader has taken up. It is nil unless one is at work.
	// Both maps change only between checks.
	tried map[string]bool
	// lacks holds the charts that their repositories lack, by key. They are not stored, as a release may follow.
	lacks map[string]*remote.Lack
}

// record says which copy answers a want. It holds no address, since CI services keep the folder in their caches.
type record struct {
	// Copy is relative to the folder, with slashes. It is "" for a schema that no catalogue has.
	Copy string `json:"copy,omitempty"`
	// Subdir is where in the copy a registry says that its module is.
	Subdir string `json:"subdir,omitempty"`
	// Floats is true if the answer may change. It is then asked for again, but not before FreshUntil.
	Floats     bool      `json:"floats,omitempty"`
	FreshUntil time.Time `json:"fresh_until,omitzero"`
}

const maxRecordBytes = 4 << 10

func (r record) isStale() bool { return r.Floats && time.Now().After(r.FreshUntil) }

// Stamp returns the path of a file that changes whenever a download has changed anything.
func (f *Folder) Stamp() string { return f.path(stampFile) }

// look returns the record of a want. While a Downloader is at work, it hides one that is due to be refreshed,
// so that the check wants it again.
func (f *Folder) look(w want) (record, bool) {
	stored, found := f.record(w)
	if f.tried != nil && stored.isStale() && !f.tried[w.key()] {
		return record{}, false
	}
	return stored, found
}

// record reads the record of a want. One that is damaged, or whose copy is gone, counts as missing.
func (f *Folder) record(w want) (record, bool) {
	name := recordName(w)
	if !f.has(name) {
		return record{}, false
	}
	var stored record
	text, err := files.Read(f.path(name), maxRecordBytes)
	if err != nil || json.Unmarshal(text, &stored) != nil {
		return record{}, false
	}
	if stored.Copy != "" && !f.has(stored.Copy) {
		return record{}, false
	}
	return stored, true
}

// has reports whether a name is that of something in the folder, with no link on the way.
func (f *Folder) has(name string) bool {
	if !filepath.IsLocal(name) {
		return false
	}
	path := f.path(name)
	if _, err := os.Lstat(path); err != nil {
		return false // This one call settles most names. Following links takes one for each folder of the path.
	}
	resolved, err := filepath.EvalSymlinks(path)
	return err == nil && resolved == path
}

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

// file returns the absolute path of a record's copy, or "" if that is not a regular file.
func (f *Folder) file(stored record) string {
	path := f.path(stored.Copy)
	if _, err := files.RegularSize(path); err != nil {
		return ""
	}
	return path
}

func recordName(w want) string { return recordsDir + "/" + fingerprint([]byte(w.key())) + ".json" }

// fingerprint is short enough for Windows' paths, and too long for anyone to find a collision.
func fingerprint(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:16])
}
