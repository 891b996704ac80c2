package terragrunt

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/hashicorp/hcl/v2"

	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/module"
	"github.com/tfk8slint/tfk8slint/lint/source"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

// workingFiles keeps a generated file where it is, although a file that it replaces may be a link.
type workingFiles struct{ source.Buffers }

func (w workingFiles) Real(path string) string {
	if _, generated := w.Texts[path]; generated {
		return path
	}
	return w.Buffers.Real(path)
}

// workingCopy returns the folder that Terraform runs in, and the files as they are there.
func (u *Unit) workingCopy(c *config) (string, source.FS) {
	files := c.root.FS
	written := c.source()
	if written.Is(value.Null) {
		// A unit with no Terraform of its own must get its source from the file that was not read.
		u.isRemote = c.hasUnread && c.root.Load(u.site.From) == nil
		return u.site.From, files
	}
	dir, isOnDisk := localSource(c.root, c.dir, written)
	if address, isKnown := written.Text(); isKnown && isOnDisk {
		top, _, _ := strings.Cut(address, "//")
		u.copied = files.Real(absolute(c.dir, top))
	} else if isKnown {
		u.source = address
		dir, isOnDisk = c.root.Boundary.CopyOfModule(address, "")
	}
	dir = files.Real(dir)
	if isOnDisk && c.allows(dir, written.Range()) {
		if dir == u.site.From {
			return dir, files
		}
		if c.root.Load(dir) != nil {
			return dir, source.Overlay{FS: files, At: dir, From: u.site.From, Skips: c.copyFilter().skips}
		}
		c.notice(written.Range(), "the source holds no Terraform files, so only the unit's own are checked")
	}
	u.isRemote = true
	u.address = "the source of " + filepath.Base(u.site.Dir)
	if address, known := written.Text(); known && !written.Secret() {
		u.address = eval.WithoutCredentials(address)
	}
	return u.site.From, files
}

// copyFilter holds the patterns that say which of a unit's files Terragrunt copies over its source.
type copyFilter struct{ included, excluded []string }

func (c *config) copyFilter() copyFilter {
	return copyFilter{included: c.copyPatterns("include_in_copy"), excluded: c.copyPatterns("exclude_from_copy")}
}

// skips reports whether a file is not copied. Of hidden files, only the lock file is copied unasked.
func (f copyFilter) skips(relative string) bool {
	if matchesAny(f.excluded, relative) {
		return true
	}
	isHidden := strings.HasPrefix(relative, ".") || strings.Contains(relative, "/.")
	if !isHidden || path.Base(relative) == ".terraform.lock.hcl" {
		return false
	}
	return !matchesAny(f.included, relative)
}

// maxWildcards bounds the stars and alternatives of a pattern, on each of which the matcher backtracks.
const maxWildcards = 8

// matchesAny reports whether a pattern matches a path, or a folder above it.
func matchesAny(patterns []string, relative string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		if strings.Count(pattern, "*")+strings.Count(pattern, ",") > maxWildcards {
			return false
		}
		whole, _ := doublestar.Match(path.Clean(pattern), relative)
		below, _ := doublestar.Match(path.Clean(pattern)+"/**", relative)
		return whole || below
	})
}

// assemble makes the module of the working folder. It is false if a generated file had to be left out.
func (u *Unit) assemble(root *eval.Root, dir string, files workingFiles, removed []string) (*module.Module, bool) {
	shared := parsedFiles(root, dir, u.site.From)
	entries, _ := files.List(dir) // The search has reported a folder that cannot be listed.
	entries = slices.DeleteFunc(slices.Clone(entries), func(entry source.Entry) bool {
		return slices.Contains(removed, entry.Name)
	})
	folder := module.ReadFolder(files, root.Boundary, dir, entries)
	var kept []module.Text
	parsed := []*source.File{}
	complete := true
	for _, text := range folder.Texts {
		isGenerated := u.IsGenerated(text.Path)
		file := shared[text.Path]
		if file == nil || isGenerated {
			file = source.ParseReused(text.Path, text.Bytes, text.Syntax())
		}
		if isGenerated && file.Problem != nil && value.HasHoleIn(file) {
			// An unknown stands for whole blocks or arguments, so the syntax error is not the user's.
			u.reader.notice(u.Written(hcl.Range{Filename: text.Path}), structureUnknown)
			complete = false
			continue
		}
		kept = append(kept, text)
		parsed = append(parsed, file)
	}
	folder.Texts = kept
	return module.Assemble(folder, parsed), complete
}

// parsedFiles returns the files of some folders by path. They are parsed once for all units.
func parsedFiles(root *eval.Root, dirs ...string) map[string]*source.File {
	files := map[string]*source.File{}
	for _, dir := range dirs {
		if loaded := root.Load(dir); loaded != nil {
			for _, file := range loaded.Files {
				files[file.Path] = file
			}
		}
	}
	return files
}
