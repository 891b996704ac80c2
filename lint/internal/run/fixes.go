package run

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint/internal/discover"
	"github.com/tfk8slint/tfk8slint/lint/internal/report"
)

func (c *unitCheck) fix(p Problem) *report.Fix {
	if len(p.Changes) == 0 {
		return nil
	}
	fix := &report.Fix{Title: p.FixTitle}
	for _, change := range p.Changes {
		path := change.Range.Filename
		file := c.files[path]
		downloaded := slices.Contains(strings.Split(filepath.ToSlash(path), "/"), ".terraform")
		if file == nil || downloaded || c.workspace.excluded(path) || !c.unit.Folder.Boundary.Holds(path) {
			return nil
		}
		text := change.Text
		if strings.Contains(text, "\n") && bytes.Contains(file.Bytes, []byte("\r\n")) {
			text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
		}
		fix.Edits = append(fix.Edits, report.Edit{Location: c.workspace.locate(change.Range, file), Text: text})
	}
	slices.SortStableFunc(fix.Edits, compareEdits)
	return fix
}

func compareEdits(a, b report.Edit) int { return report.Compare(a.Location, b.Location) }

// joinFixes returns a fix for a finding whose instances have their mistakes in different places,
// as the documents of one file do. It changes neither argument.
func joinFixes(first, second *report.Fix) *report.Fix {
	if first == nil || second == nil || first.Title != second.Title || len(second.Edits) != 1 {
		return first
	}
	edit := second.Edits[0]
	at, present := slices.BinarySearchFunc(first.Edits, edit, compareEdits)
	touches := func(a, b report.Edit) bool { return a.File == b.File && a.Range.End.Byte >= b.Range.Start.Byte }
	if present || at > 0 && touches(first.Edits[at-1], edit) || at < len(first.Edits) && touches(edit, first.Edits[at]) {
		return first
	}
	return &report.Fix{Title: first.Title, Edits: slices.Concat(first.Edits[:at], second.Edits, first.Edits[at:])}
}

// sharing tells which roots load a file.
type sharing struct {
	workspace *Workspace
	needed    []*discover.Folder
	// loaders counts the checked roots by file. It is made on first use.
	loaders map[string]int
	checked map[*discover.Folder]bool
}

// withholdFix drops a fix that suits the roots with the finding, and may break another that loads the same file.
func (s *sharing) withholdFix(finding *report.Finding, path string) {
	if s.loaders == nil {
		s.loaders, s.checked = map[string]int{}, map[*discover.Folder]bool{}
		for _, f := range s.needed {
			s.checked[f] = true
			for _, file := range s.workspace.outcomes[f].loaded {
				s.loaders[file]++
			}
		}
	}
	x := s.workspace.index
	linkedElsewhere := x.IsLinkTarget(path) && len(s.needed) < x.Len()
	switch {
	case s.loaders[path] > len(sortedSet(slices.Clone(finding.Roots))):
		finding.Help += " Another root shares this file and works with it as it is, so it is not fixed for you."
	case linkedElsewhere || s.hasUncheckedCaller(x.At(filepath.Dir(path)), map[*discover.Folder]bool{}):
		finding.Help += " To have it fixed, check all the roots that share this file together."
	default:
		return
	}
	finding.Fix = nil
}

func (s *sharing) hasUncheckedCaller(f *discover.Folder, seen map[*discover.Folder]bool) bool {
	if f == nil || seen[f] {
		return false
	}
	seen[f] = true
	return slices.ContainsFunc(f.Callers, func(caller *discover.Folder) bool {
		return len(caller.Callers) == 0 && !s.checked[caller] || s.hasUncheckedCaller(caller, seen)
	})
}
