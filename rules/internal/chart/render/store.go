package render

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"github.com/tfk8slint/tfk8slint/lint/cache"
)

// Store keeps charts, each with its renders, so that a chart is loaded once for all its releases, and an
// editor renders only what has changed. Many may use it at once.
type Store struct {
	charts *cache.Cache[digest, loaded]

	mutex sync.Mutex
	// versions lists the charts that have been loaded from each place, the latest last.
	versions map[string][]digest
}

type digest [sha256.Size]byte

type loaded struct {
	chart *Chart
	err   error
}

// Stored is a render, with what has been worked out of it.
type Stored struct {
	*Result
	// Unused is Result.Unused, worked out once.
	Unused func() []Unused
}

// A Store keeps up to these weights: of all charts, and of each chart's renders.
const (
	keptChartBytes  = 160 << 20
	keptRenderSteps = 4_000_000
	// The least weights bound the number of entries.
	leastChartBytes  = keptChartBytes / 200
	leastRenderSteps = keptRenderSteps / 400
	// keptVersions allows for the chart of the work tree, and that of a base.
	keptVersions = 2
)

// NewStore returns a store that holds nothing yet.
func NewStore() *Store {
	return &Store{charts: cache.New[digest, loaded](keptChartBytes), versions: map[string][]digest{}}
}

// Load returns the chart of some files. A single file with no name is an archive.
// place says where the files come from. Earlier versions of the chart there are let go.
func (s *Store) Load(place string, given []*File) (*Chart, error) {
	sum := sha256.New()
	for _, file := range given {
		fmt.Fprintf(sum, "%q %d ", file.Name, len(file.Data))
		sum.Write(file.Data)
	}
	key := digest(sum.Sum(nil))
	earlier := s.noteVersion(place, key)
	result := s.charts.Get(key, func() (loaded, int) {
		chart, err := loadFilesOrArchive(given)
		if err != nil {
			return loaded{err: err}, leastChartBytes
		}
		if earlier != nil {
			chart.markEdited()
			chart.takeCRDsOf(earlier)
		}
		return loaded{chart: chart}, max(chart.bytes, leastChartBytes)
	})
	return result.chart, result.err
}

// noteVersion keeps an editor from holding another copy of a chart for each keystroke.
// It returns the version before this one, or nil.
func (s *Store) noteVersion(place string, key digest) *Chart {
	s.mutex.Lock()
	others := slices.DeleteFunc(s.versions[place], func(version digest) bool { return version == key })
	if len(others) == keptVersions {
		s.charts.Forget(others[0])
		others = others[1:]
	}
	s.versions[place] = append(others, key)
	s.mutex.Unlock()
	if len(others) == 0 {
		return nil
	}
	earlier, _ := s.charts.Peek(others[0])
	return earlier.chart
}

// markEdited makes later renders keep their decoded documents in parsedDocuments.
func (c *Chart) markEdited() {
	for _, t := range c.templates {
		t.isOfEditedChart = true
	}
	for _, inner := range c.subcharts {
		inner.markEdited()
	}
}

// takeCRDsOf takes over the files of crds/ that have not changed, so that their megabytes are decoded once.
func (c *Chart) takeCRDsOf(earlier *Chart) {
	if c.Metadata.Name != earlier.Metadata.Name {
		return
	}
	for i, file := range c.crds {
		isSame := func(old *Template) bool {
			return old.Path == file.Path && old.Packed == file.Packed && old.text == file.text
		}
		if at := slices.IndexFunc(earlier.crds, isSame); at >= 0 {
			c.crds[i] = earlier.crds[at]
		}
	}
	for i := range min(len(c.subcharts), len(earlier.subcharts)) {
		c.subcharts[i].takeCRDsOf(earlier.subcharts[i])
	}
}

func loadFilesOrArchive(given []*File) (*Chart, error) {
	isArchive := len(given) == 1 && given[0].Name == ""
	if !isArchive {
		return Load(given, false)
	}
	if err := lockOf(given[0]); err != nil {
		return nil, err
	}
	unpacked, err := Unpack(given[0].Data)
	if err != nil {
		return nil, err
	}
	return Load(unpacked, true)
}

// Render returns what a chart of this store makes of a request.
func (s *Store) Render(c *Chart, request Request) *Stored {
	key := sha256.New()
	// %#v sorts keys, and tells 1 from "1".
	fmt.Fprintf(key, "%#v %v %v", request, typesOf(request.Values[yesSide]), typesOf(request.Values[noSide]))
	return c.renders.Get(digest(key.Sum(nil)), func() (*Stored, int) {
		result := c.Render(request)
		return &Stored{Result: result, Unused: sync.OnceValue(result.Unused)}, max(result.Steps, leastRenderSteps)
	})
}

// typesOf tells a whole number from a float of the same value, which templates print differently.
func typesOf(v any) any {
	switch v := v.(type) {
	case Table:
		types := make(Table, len(v))
		for key, item := range v {
			types[key] = typesOf(item)
		}
		return types
	case []any:
		types := make([]any, len(v))
		for i, item := range v {
			types[i] = typesOf(item)
		}
		return types
	}
	return fmt.Sprintf("%T", v)
}
