package lint

import (
	"context"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/unit"
)

// IsChangedOutput reports whether an unknown is read from another unit's output, or a part of one,
// that the change gives another value.
func (p *Pass) IsChangedOutput(origin eval.Origin) bool {
	before := p.check.comparison.before
	if before == nil || origin.Resource != nil {
		return false
	}
	was, _, wasRead := before.unit.OutputAt(origin.Path)
	is, keys, isRead := p.check.unit.OutputAt(origin.Path)
	if !wasRead || !isRead {
		return false
	}
	old, now := was.Value(), is.Value()
	if !old.HasContent() || !now.HasContent() {
		return false
	}
	for _, key := range keys {
		if !slices.Contains(old.Keys(), key) || !slices.Contains(now.Keys(), key) {
			break
		}
		old, now = before.root.Get(old, key), p.check.root.Get(now, key)
	}
	// Two unknowns may be spelt differently, and still be the same.
	hasKnownSide := old.WhollyKnown() || now.WhollyKnown()
	return hasKnownSide && !looksAlike(old, now)
}

// readDependencies adds to what the unit has read all that its dependencies work out their outputs from. A change there
// is listed as not compared, so the unit must count as changed.
func (c *unitCheck) readDependencies() {
	outputs := c.unit.OutputsRead()
	if len(outputs) == 0 || !c.usesCoveredProvider() {
		return
	}
	for _, output := range outputs {
		footprint := onceFor(&c.workspace.base.outputFootprints, output.Dir, func() unit.Footprint {
			return c.workspace.footprintOfOutputs(c.context, output.Dir)
		})
		footprint.AddTo(c.root)
	}
}

// footprintOfOutputs returns what the outputs of the wrapped unit in a folder rest on.
func (w *Workspace) footprintOfOutputs(ctx context.Context, dir string) unit.Footprint {
	site := w.index.SiteAt(dir)
	if site == nil {
		return unit.Footprint{}
	}
	root := w.newRoot(ctx, variant{Unit: w.index.UnitAt(site)})
	for _, name := range root.Outputs() {
		root.Output(name).Expanded() // Only the files that this reads are of interest.
	}
	return unit.FootprintOf(root)
}
