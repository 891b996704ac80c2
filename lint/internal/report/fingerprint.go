package report

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"

	"github.com/tfk8slint/tfk8slint/lint/internal/source"
)

// Identify sets the fingerprints. It must give the same results in every release: baselines store them.
func Identify(f *Finding, boundary source.Boundary, path, subject string) {
	hash := func(name string) string {
		sum := sha256.Sum256([]byte(f.Rule + "\x00" + name + "\x00" + subject))
		return hex.EncodeToString(sum[:12])
	}
	inRepository, _ := filepath.Rel(boundary.Dir, path) // both are absolute
	f.Fingerprint, f.LocalFingerprint = hash(filepath.ToSlash(inRepository)), hash(filepath.Base(path))
}
