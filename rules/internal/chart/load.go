package chart

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"helm.sh/helm/v3/pkg/ignore"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/remote"
	"github.com/tfk8slint/tfk8slint/rules/internal/chart/render"
)

// Library holds the charts that have been loaded, and knows where the pulled and the downloaded ones are.
type Library struct {
	Store *render.Store
	// Pulled is the folder that helm pull has put charts into, or "".
	Pulled string
	// Copies has what --download has fetched. It may be nil.
	Copies remote.Copies
}

// NewLibrary returns a library that has loaded nothing yet.
func NewLibrary(pulled string, copies remote.Copies) *Library {
	return &Library{Store: render.NewStore(), Pulled: pulled, Copies: copies}
}

// Settings is what this package needs of Pass.Settings.
type Settings interface{ ChartLibrary() *Library }

func libraryOf(pass *lint.Pass) *Library { return pass.Settings.(Settings).ChartLibrary() }

// ErrNotPulled says that a chart is in a repository, and not on disk.
var ErrNotPulled = errors.New("its chart is not on disk")

// outcome is what a search for a chart gives.
type outcome struct {
	chart *render.Chart
	// dir is the chart's path in the repository, or "" for one that has been pulled.
	dir string
	err error
	// broken is true if err is one that Helm has too.
	broken bool
	// wanted lists the dependencies that dependency_update would fetch, and that have not been pulled.
	wanted []Reference
	// floats is true if the chart, or a dependency, is the newest of several that its reference allows.
	floats bool
	// lack is set if the chart's repository does not have it.
	lack *remote.Lack
}

type search struct {
	reference Reference
	// updatesDependencies is true if dependency_update may be on.
	updatesDependencies bool
	// isRemote is true if whoever installs the chart does not look on our disk.
	isRemote bool
}

var searches = lint.Shared[map[search]outcome]{
	Analyse: func(*lint.Pass) map[search]outcome { return map[search]outcome{} },
}

// find searches once for each root.
func find(pass *lint.Pass, sought search) outcome {
	done := searches.Of(pass)
	if _, searched := done[sought]; !searched {
		done[sought] = findOrReuse(pass, sought)
	}
	return done[sought]
}

// findOrReuse spares an editor from reading all the charts of a root again when one of its files changes.
func findOrReuse(pass *lint.Pass, sought search) outcome {
	var found outcome
	earlier, isReused := lint.Reuse(pass, sought, func() *render.Chart {
		found = findAnew(pass, sought)
		if found.dir == "" || sought.updatesDependencies {
			return nil // It rests on archives that the engine does not watch.
		}
		return found.chart
	})
	if isReused {
		// Only a chart that has loaded from the repository is kept, and such an outcome has nothing else.
		return outcome{chart: earlier, dir: sought.reference.Name}
	}
	return found
}

// findAnew looks where Helm does: first on disk, whatever repository the release names.
func findAnew(pass *lint.Pass, sought search) outcome {
	l := loading{pass: pass, library: libraryOf(pass)}
	reference := sought.reference
	result := outcome{err: fs.ErrNotExist}
	var files []*render.File
	if !reference.IsAddress() && !sought.isRemote {
		result.dir = reference.Name
		files, result.err = l.read(reference.Name)
		if result.err == nil && sought.updatesDependencies {
			files = l.withDependencies(reference.Name, files)
		}
	}
	if errors.Is(result.err, fs.ErrNotExist) && !reference.IsPath() {
		result.dir = ""
		copied := l.copyOf(reference)
		result.lack = copied.Lack
		files, result.err = l.readCopy(copied)
	}
	if result.err == nil {
		result.chart, result.err = l.library.Store.Load(l.place(sought), files)
		// Helm fetches a pulled chart anew, so a fault in our copy says nothing about it.
		result.broken = result.err != nil && result.dir != ""
		result.wanted = l.wanted
		result.floats = l.floats
	}
	return result
}

// loading gathers the files of one chart. An archive is a single file with no name.
type loading struct {
	pass    *lint.Pass
	library *Library
	wanted  []Reference
	floats  bool
	// added counts the dependencies that have been read.
	added int
}

// place tells apart the searches that can give different charts, in all roots.
func (l *loading) place(sought search) string { return fmt.Sprint(l.pass.Root.RootDir(), sought) }

// maxAdded bounds the dependencies that are read for one chart.
const maxAdded = 50

// read returns the files of a chart in the repository.
func (l *loading) read(dir string) ([]*render.File, error) {
	rules, err := l.ignoreRules(dir)
	if err != nil {
		return nil, fmt.Errorf("its .helmignore cannot be read: %w", err)
	}
	rules.AddDefaults()
	isIgnored := func(name string, isDir bool) bool { return rules.Ignore(name, entryInfo{isDir: isDir}) }
	tree, err := l.pass.Root.ReadTree(dir, isIgnored)
	files := make([]*render.File, len(tree))
	for i, file := range tree {
		files[i] = &render.File{Name: file.Name, Data: file.Data}
	}
	return files, err
}

// withDependencies adds to a chart's files what dependency_update would.
func (l *loading) withDependencies(dir string, files []*render.File) []*render.File {
	own, err := l.library.Store.Load(l.place(search{reference: Reference{Name: dir}}), files)
	if err != nil || isArchive(files[0]) {
		return files
	}
	for _, missing := range own.Missing() {
		files = append(files, l.dependency(dir, missing)...)
	}
	return files
}

func isArchive(file *render.File) bool { return file.Name == "" }

func (l *loading) ignoreRules(dir string) (*ignore.Rules, error) {
	if found, _ := l.pass.Root.ListFiles(dir, ignore.HelmIgnore); len(found) == 0 {
		return ignore.Empty(), nil
	}
	list, err := l.pass.Root.ReadTree(path.Join(dir, ignore.HelmIgnore), nil)
	if err != nil {
		return nil, err
	}
	return ignore.Parse(bytes.NewReader(list[0].Data))
}

// dependency returns the files of a dependency as they would lie in charts/, or nothing if they cannot be had.
func (l *loading) dependency(dir string, d *render.Dependency) (files []*render.File) {
	l.added++
	if l.added > maxAdded {
		return nil
	}
	// A dependency that cannot be read stays missing, which the release then says.
	if relative, isLocal := strings.CutPrefix(d.Repository, "file://"); isLocal {
		files, _ = l.read(path.Join(dir, relative))
	} else if d.Repository != "" {
		// A repository that helm repo add has named is written as @name or alias:name.
		reference := join(strings.TrimPrefix(strings.TrimPrefix(d.Repository, "@"), "alias:"), d.Name)
		reference.Version = d.Version
		reference.Known = true
		reference.VersionKnown = true
		files, _ = l.readCopy(l.copyOf(reference))
		if files == nil {
			l.wanted = append(l.wanted, reference)
		}
	}
	folder := fmt.Sprintf("charts/added-%d", l.added)
	for _, file := range files {
		if isArchive(file) {
			file.Name = folder + ".tgz"
		} else {
			file.Name = folder + "/" + file.Name
		}
	}
	return files
}

// copyOf prefers the archive that helm pull has left in a reference's folder to one that was downloaded.
func (l *loading) copyOf(reference Reference) remote.ChartCopy {
	if l.library.Pulled != "" && reference.IsPinned() {
		if archive := ArchiveIn(filepath.Join(l.library.Pulled, reference.Folder())); archive != "" {
			return remote.ChartCopy{Archive: archive}
		}
	}
	if l.library.Copies == nil || !reference.CanBeFetched() {
		return remote.ChartCopy{}
	}
	return l.library.Copies.Chart(reference.Remote())
}

func (l *loading) readCopy(copied remote.ChartCopy) ([]*render.File, error) {
	if copied.Archive == "" {
		return nil, ErrNotPulled
	}
	l.floats = l.floats || copied.Floats
	file, err := os.Open(copied.Archive)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // It is only read.
	data, err := io.ReadAll(io.LimitReader(file, render.MaxChartBytes+1))
	if len(data) > render.MaxChartBytes {
		return nil, render.TooLarge
	}
	return []*render.File{{Data: data}}, err
}

// ArchiveIn returns the path of the archive in a folder, or "". A link is none, since it may lead anywhere.
func ArchiveIn(dir string) string {
	entries, _ := os.ReadDir(dir) // A folder that cannot be read holds nothing for us.
	for _, entry := range entries {
		isSignature := strings.HasSuffix(entry.Name(), ".prov")
		isHidden := strings.HasPrefix(entry.Name(), ".")
		if entry.Type().IsRegular() && !isSignature && !isHidden {
			return filepath.Join(dir, entry.Name())
		}
	}
	return ""
}

// entryInfo gives Helm's ignore rules the one thing that they ask of a file.
type entryInfo struct {
	fs.FileInfo
	isDir bool
}

func (e entryInfo) IsDir() bool { return e.isDir }
