package lint

import (
	"context"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/report"
	"github.com/tfk8slint/tfk8slint/lint/source"
	"github.com/tfk8slint/tfk8slint/lint/unit"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

// Workspace checks the same paths again and again, as an editor does. It keeps each root's
// findings, and redoes only the roots that a change touches. It is not safe for concurrent use.
type Workspace struct {
	options Options
	dir     string
	files   source.Buffers
	// staging is true when the workspace works out stages, in place of findings.
	staging bool
	// compares is true for both sides of a comparison with a base.
	compares bool
	// dataDir is the value of TF_DATA_DIR.
	dataDir string

	// index is nil when the folders must be searched anew.
	index    *unit.Index
	outcomes map[*unit.Folder]*outcome
	// whole is the index with nothing left out, once a fix has needed it.
	whole *unit.Index
	// changed lists the files that have changed since the last check.
	changed    []string
	pathErrors []report.Message
	// environment holds the TF_VAR_ values, and flags those of Options.Variables.
	environment, flags []eval.Assignment
	// side has the fleets that this workspace's units ask.
	side *side
	// base is set while a check compares with one.
	base *base
	// unchangedSite is set in the workspace of a base. It spares working out again what the work tree's has.
	unchangedSite func(dir string) *unit.Site

	// varFiles has the real path of each variable file that has been read as a key.
	varFiles sync.Map
	// reused holds what Reuse keeps, by its reuseKey.
	reused sync.Map
}

// NewWorkspace returns a workspace that has read nothing yet.
func NewWorkspace(options Options) *Workspace {
	w := &Workspace{
		options:  options,
		compares: options.Base != "",
		files:    source.Buffers{FS: source.Disk{}, Texts: map[string][]byte{}},
	}
	w.side = &side{workspace: w}
	if options.Reads != nil {
		w.files.FS = source.Sharing(w.files.FS, options.Reads)
	}
	// Abs fails only when the working directory is gone, and then every path is reported missing.
	dir, _ := filepath.Abs(options.Dir)
	w.dir = w.files.Real(dir)
	for path, text := range options.Buffers {
		w.files.Texts[w.real(path)] = text
	}
	for _, entry := range options.Environ {
		if dir, ours := strings.CutPrefix(entry, "TF_DATA_DIR="); ours {
			w.dataDir = dir
		}
		if rest, ours := strings.CutPrefix(entry, "TF_VAR_"); ours {
			// This is how pipelines pass secrets, and few mark the variable.
			name, text, _ := strings.Cut(rest, "=")
			w.environment = append(w.environment, eval.Assignment{Name: name, Text: text, Secrecy: value.Private})
		}
	}
	return w
}

// Check returns the report for all the paths.
func (w *Workspace) Check(ctx context.Context) (*report.Report, error) {
	result := report.Empty()
	failures, err := w.withBase(ctx, func() error {
		needed, err := w.refresh(ctx)
		if err == nil {
			result = w.merge(ctx, needed)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	result.Errors = append(result.Errors, failures...)
	return result, nil
}

// refresh brings the outcome of every needed folder up to date.
func (w *Workspace) refresh(ctx context.Context) ([]*unit.Folder, error) {
	if w.index != nil && w.index.Update(ctx, w.changed) {
		w.dropChangedOutcomes()
	} else {
		w.side.looseFiles.Clear()
		w.reused.Clear()
		w.search(ctx)
	}
	w.changed = nil
	if err := ctx.Err(); err != nil {
		w.index = nil
		return nil, err
	}
	needed := w.index.Link()
	w.checkAll(ctx, needed)
	return needed, ctx.Err()
}

func (w *Workspace) search(ctx context.Context) {
	w.outcomes = map[*unit.Folder]*outcome{}
	w.pathErrors = nil
	w.flags = nil
	w.varFiles.Clear()
	w.whole = nil
	for _, variable := range w.options.Variables {
		assignment := eval.Assignment{Name: variable.Name, Text: variable.Value}
		if variable.File != "" {
			assignment.File = w.varFile(variable.File)
		}
		w.flags = append(w.flags, assignment)
	}
	given := w.options.Paths
	if len(given) == 0 {
		given = []string{"."}
	}
	var asked []string
	for _, name := range given {
		path := w.real(name)
		if _, err := w.files.Mode(path); err != nil {
			asGiven := report.Location{File: filepath.ToSlash(name)}
			w.pathErrors = append(w.pathErrors, report.Message{Message: source.ErrorCause(err), Location: asGiven})
		} else {
			asked = append(asked, path)
		}
	}
	setup := unit.Setup{
		FS:            w.files,
		Dir:           w.dir,
		Excluded:      w.excluded,
		Workers:       w.workers(),
		Copies:        w.options.Copies,
		EarlierLayer:  w.earlierLayer,
		UnchangedSite: w.unchangedSite,
		LayerOf:       w.options.Rules.LayerOf,
	}
	w.index = unit.Search(ctx, setup, asked)
}

func (w *Workspace) excluded(path string) bool {
	if w.options.Exclude != nil && w.options.Exclude(path) {
		return true
	}
	// A base that is a folder may lie inside the paths that are checked.
	return w.base != nil && w.base.IsStoredAt(path)
}

func (w *Workspace) adjust(rule, path string, severity report.Severity) (report.Severity, bool) {
	if w.excluded(path) {
		return severity, false
	}
	if w.options.Adjust == nil {
		return severity, true
	}
	return w.options.Adjust(rule, path, severity)
}

func (w *Workspace) workers() int {
	if w.options.Workers > 0 {
		return w.options.Workers
	}
	return runtime.GOMAXPROCS(0)
}

func (w *Workspace) real(path string) string { return w.files.Real(w.absolute(path)) }

func (w *Workspace) absolute(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(w.dir, path)
	}
	return filepath.Clean(path)
}

func (w *Workspace) relative(path string) string {
	if relative, err := filepath.Rel(w.dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

func (w *Workspace) isVarFile(path string) bool {
	_, wasRead := w.varFiles.Load(path)
	return wasRead
}

// varFile reads a variable file that the user names, or that makes an environment.
func (w *Workspace) varFile(name string) *source.File {
	path := w.real(name)
	refuse := func(path, reason string) *source.File {
		problem := source.ProblemAt(path, "the variable file was not read: "+reason)
		return &source.File{Path: path, Problem: &problem}
	}
	// A pull request can turn the file that a CI job names into a link to any other.
	if listed := w.absolute(name); source.LeavesWorkTree(listed, path) {
		return refuse(listed, "it links to a file outside the repository")
	}
	w.varFiles.Store(path, true)
	text, err := w.files.Read(path)
	if err != nil {
		return refuse(path, source.ErrorCause(err))
	}
	return eval.ParseValues(path, text)
}
