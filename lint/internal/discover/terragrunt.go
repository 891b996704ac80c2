package discover

import (
	"bytes"
	"path/filepath"
	"strings"
)

const terragruntFile = "terragrunt.hcl"

// IsTerragrunt is true for the files that Terragrunt may include, whose names are free.
func IsTerragrunt(path string) bool {
	name := filepath.Base(path)
	return strings.HasSuffix(name, ".hcl") && !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, ".tftest.hcl")
}

func (x *Index) noteTerragrunt(path string) {
	text, _ := x.FS.Read(path) // Terragrunt's files are only a hint, so an unreadable one is none
	x.locked(func() {
		x.anyTerragrunt = x.anyTerragrunt || filepath.Base(path) == terragruntFile
		for line := range bytes.Lines(text) {
			if bytes.HasPrefix(bytes.TrimLeft(line, " \t"), []byte("source")) || bytes.Contains(line, []byte("{ source")) || bytes.Contains(line, []byte(`.tf"`)) {
				for word := range bytes.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(`/"?}`, r) }) {
					x.terragruntWords[string(word)] = true
				}
			}
		}
	})
}

// Wrapped reports whether Terragrunt may run a folder. Its sources are computed, so a folder's
// name on a source line is taken as enough.
func (x *Index) Wrapped(f *Folder) bool {
	return f.hasTerragrunt || x.anyTerragrunt && x.terragruntWords[filepath.Base(f.Dir)]
}
