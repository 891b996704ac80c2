package lint

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

// Member returns the pass's root as the fleet knows it.
func (p *Pass) Member() *Member { return p.check.member() }

// StatedClusters returns the clusters that the configuration names the pass's root for.
func (p *Pass) StatedClusters() []StatedCluster {
	environment := p.check.unit.Name
	return slices.DeleteFunc(slices.Clone(p.check.unit.clusters), func(stated StatedCluster) bool {
		isRestricted := len(stated.Environments) > 0 && environment != ""
		return isRestricted && !slices.Contains(stated.Environments, environment)
	})
}

// IsNew reports whether there is a base, and it lacks the pass's root. Only Rule.Compare may ask.
func (p *Pass) IsNew() bool { return p.check.comparison.isNew }

// Written returns where the user has written a range. For a generated file, that is in its template.
func (p *Pass) Written(at hcl.Range) hcl.Range { return p.check.unit.Written(at) }

// StepIn returns a step of a trace that leads into another unit, or nothing if the file is not on disk.
func (p *Pass) StepIn(at hcl.Range, message string) []value.Step {
	line, isOnDisk := p.Root.LineIn(at.Filename, at.Start.Line)
	if !isOnDisk {
		return nil
	}
	// The summary is of the very same text, so the range is as good as its line.
	if value.Encloses(line, at) {
		line = at
	}
	return []value.Step{{Message: message, Range: line}}
}

// OutputOf returns the output of another unit that an origin reads through the wrapper, and the keys read of it.
func (p *Pass) OutputOf(origin eval.Origin) (output eval.Output, keys []string, isOutput bool) {
	if origin.Resource != nil {
		return eval.Output{}, nil, false
	}
	return p.check.unit.OutputAt(origin.Path)
}

// TokenOrigins is Root.Origins for a credential. A token that the wrapper reads from another unit is traced to the
// block that issues it there.
func (p *Pass) TokenOrigins(credential value.Value) []eval.Origin {
	origins := p.Root.Origins(credential)
	for i, origin := range origins {
		output, keys, isOutput := p.OutputOf(origin)
		if !isOutput || len(keys) > 0 {
			continue
		}
		if token, isToken := p.check.root.TokenBehind(origin, output); isToken {
			origins[i] = token
		}
	}
	return origins
}

// HasSiblings reports whether the repository has other roots that may have to do with the pass's cluster.
func (p *Pass) HasSiblings() bool { return p.check.workspace.hasSiblings(p.check.unit.Folder) }

// Awaited returns the folders of the units that the wrapper applies directly before the pass's own.
func (p *Pass) Awaited() []string {
	if site := p.check.unit.Folder.Site; site != nil {
		return site.Awaited
	}
	return nil
}

// Declaration returns where the user declares a wrapped unit.
func (p *Pass) Declaration() hcl.Range {
	at, _ := p.check.unit.Declaration()
	return at
}

// Peer is another wrapped unit that the pass's own waits for, or that is of the same environment.
type Peer struct {
	Dir string
	// Path leads to it from the unit that asks, as config_path would.
	Path string
	// Awaited is true when the unit that asks depends on it, by any path.
	Awaited bool
}

// Peers picks the peers among some folders, the nearest first. There are none outside Terragrunt, or if the
// unit's dependencies cannot all be told.
func (p *Pass) Peers(dirs []string) (found []Peer) {
	c := p.check
	index, site := c.workspace.index, c.unit.Folder.Site
	if site == nil || len(dirs) == 0 {
		return nil
	}
	awaited, isComplete := index.Awaited(site)
	for other := range awaited {
		// Its own dependencies decide what this unit waits for.
		c.root.Reads[other.Home()] = true
	}
	for _, dir := range dirs {
		folder := index.At(dir)
		if !isComplete || folder == nil || folder.Site == nil {
			continue
		}
		if awaited[folder.Site] || index.SharesEnvironment(site, folder.Site) {
			path, _ := filepath.Rel(site.Dir, dir) // Both are absolute.
			found = append(found, Peer{Dir: dir, Path: filepath.ToSlash(path), Awaited: awaited[folder.Site]})
		}
	}
	slices.SortFunc(found, func(a, b Peer) int { return cmp.Or(len(a.Path)-len(b.Path), cmp.Compare(a.Path, b.Path)) })
	return found
}
