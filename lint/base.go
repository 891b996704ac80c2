package lint

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/tfk8slint/tfk8slint/lint/report"
	"github.com/tfk8slint/tfk8slint/lint/source"
	"github.com/tfk8slint/tfk8slint/lint/source/revision"
	"github.com/tfk8slint/tfk8slint/lint/unit"
)

// base is the revision that is deployed.
type base struct {
	*revision.Revision
	// workspace reads it. It is searched only once some unit differs.
	workspace func() *Workspace
	// gone lists the folders that only it has.
	gone func() []goneFolder
	// goneVarFiles lists the variable files that only it has.
	goneVarFiles func() []string
	// side has its fleets, and goneRecords what the folders that are gone have left for those.
	side        *side
	goneRecords map[*unit.Folder][]*record
	// outputFootprints holds what onceFor keeps of footprintOfOutputs, by the folder of the unit.
	outputFootprints sync.Map
	// settings is nil if they are those of the work tree.
	settings *BaseSettings
}

// withBase does a run's work while the base, if there is one, is open. A base that cannot be read is
// an error of the report, and nothing is checked.
func (w *Workspace) withBase(ctx context.Context, work func() error) ([]report.Message, error) {
	if w.options.Base == "" {
		return nil, work()
	}
	checked := []string{w.dir}
	if len(w.options.Paths) > 0 {
		checked = nil
	}
	for _, name := range w.options.Paths {
		checked = append(checked, w.real(name))
	}
	opened, err := revision.Open(ctx, w.options.Base, w.dir, checked)
	if err != nil {
		return []report.Message{{Message: err.Error()}}, ctx.Err()
	}
	// The revision that a name stands for may have moved since the last check.
	w.index = nil
	w.base = &base{
		Revision:     opened,
		side:         &side{workspace: w, isBase: true},
		goneRecords:  map[*unit.Folder][]*record{},
		workspace:    sync.OnceValue(func() *Workspace { return w.searchBase(ctx, opened) }),
		goneVarFiles: sync.OnceValue(w.findGoneVarFiles),
		gone:         sync.OnceValue(w.findGoneFolders),
	}
	if w.options.SettingsIn != nil {
		w.base.settings = w.options.SettingsIn(opened.Files())
	}
	err = work()
	if failure := opened.Close(); failure != nil {
		return []report.Message{{Message: failure.Error()}}, err
	}
	return nil, err
}

// searchBase returns a workspace that reads the base.
func (w *Workspace) searchBase(ctx context.Context, opened *revision.Revision) *Workspace {
	options := w.options
	options.Base = ""
	options.Buffers = nil
	options.Reads = nil
	options.Adjust = nil
	// A finding that an ignore comment covered there is new here if the comment is gone.
	options.KeepIgnored = false
	if settings := w.base.settings; settings != nil {
		options.Rules.Facts = settings.Facts
		options.ForRoot = settings.ForRoot
	}
	earlier := NewWorkspace(options)
	earlier.compares = true
	earlier.unchangedSite = w.siteIfUnchanged
	earlier.side = w.base.side
	earlier.files.FS = opened.Files()
	if options.Copies != nil {
		earlier.files.FS = source.WithCopies{FS: opened.Files(), Copies: options.Copies}
	}
	earlier.files.FS = source.Sharing(earlier.files.FS, source.NewSharedReads()) // The base never changes.
	// A pipe can be read only once.
	for path, text := range w.files.Texts {
		if w.isVarFile(path) {
			earlier.files.Texts[path] = text
		}
	}
	earlier.options.Paths = w.index.Repositories()
	earlier.search(ctx)
	earlier.index.Link()
	return earlier
}

// siteIfUnchanged returns a Terragrunt unit of the work tree if the base has it with the same outline, or else nil.
func (w *Workspace) siteIfUnchanged(dir string) *unit.Site {
	site := w.index.SiteAt(dir)
	if site == nil || site.Footprint == nil || site.Home() != dir || w.differsFromBase(*site.Footprint) {
		return nil
	}
	return site
}

func (w *Workspace) differsFromBase(read unit.Footprint) bool {
	dirDiffers := func(dir string) bool { return w.base.Differs(w.files, dir) }
	fileDiffers := func(path string) bool { return w.base.FileDiffers(w.files, path) }
	return slices.ContainsFunc(read.Dirs, dirDiffers) || slices.ContainsFunc(read.Paths, fileDiffers)
}

// noticesOfBase tells what the user should know about the base that they have named.
func (w *Workspace) noticesOfBase(hasFindings bool) (notices []report.Message) {
	if w.base == nil {
		return nil
	}
	name := w.options.Base
	if w.base.MayBeBranch {
		message := fmt.Sprintf("--base %q is taken for a folder, since git has no such revision. "+
			"If it is a branch, fetch it; if not, write ./%s", name, name)
		notices = append(notices, report.Message{Message: message})
	}
	if w.base.IsAhead && hasFindings {
		message := fmt.Sprintf("%s has commits that the work tree lacks, so what they added counts as deleted here. "+
			"To judge only this branch, pass --base %s...", name, name)
		notices = append(notices, report.Message{Message: message})
	}
	return notices
}
