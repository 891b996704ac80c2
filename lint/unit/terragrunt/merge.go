package terragrunt

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint/value"
)

// mergeStrategy is the merge_strategy of an include block.
type mergeStrategy string

const (
	noMerge      mergeStrategy = "no_merge"
	shallowMerge mergeStrategy = "shallow"
	deepMerge    mergeStrategy = "deep"
)

// layers returns the files whose settings count, strongest first.
func (c *config) layers() []*config {
	layers := []*config{c}
	if c.autoinclude != nil {
		layers = []*config{c.autoinclude, c}
	}
	for _, parent := range slices.Backward(c.includes) {
		if parent.strategy != noMerge {
			layers = append(layers, parent)
		}
	}
	return layers
}

func (c *config) isDeep() bool { return c.strategy == deepMerge }

// labels lists the labels that a type of block has in any of the files.
func (c *config) labels(blockType string) []string {
	var labels []string
	for _, layer := range c.layers() {
		for _, block := range layer.blocks(blockType) {
			labels = append(labels, labelOf(block))
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

// setting returns an argument of a block. The strongest block replaces the others whole, unless they merge deeply.
func (c *config) setting(blockType, label, name string) value.Value {
	var merged value.Value
	found := false
	for _, layer := range c.layers() {
		for _, block := range layer.blocks(blockType) {
			isReplaced := found && !layer.isDeep()
			if labelOf(block) == label && !isReplaced {
				merged = c.mergeDeeply(layer.attr(block.Body, name), merged)
				found = true
			}
		}
	}
	return merged
}

// source returns the source of the strongest terraform block that has one.
func (c *config) source() value.Value {
	for _, layer := range c.layers() {
		for _, block := range layer.blocks("terraform") {
			written := layer.attr(block.Body, "source")
			if text, isKnown := written.Text(); isKnown && text == "" {
				return value.Value{} // Terragrunt then runs the unit's own files, whatever a parent says.
			}
			if written.HasContent() {
				return written
			}
		}
	}
	return value.Value{}
}

// copyPatterns returns include_in_copy or exclude_from_copy.
// A parent's terraform block voids the unit's, unless they merge deeply.
func (c *config) copyPatterns(name string) []string {
	var patterns []string
	for _, layer := range c.layers() {
		for _, block := range layer.blocks("terraform") {
			if !layer.isDeep() {
				patterns = nil
			}
			patterns = append(patterns, texts(layer.attr(block.Body, name))...)
		}
	}
	return patterns
}

func (c *config) inputs() value.Value {
	merged := value.Fields{}.Object()
	for _, layer := range c.layers() {
		own := layer.attr(layer.body, "inputs").Expanded()
		switch {
		case own.Is(value.Null):
			continue // This file has no inputs.
		case own.Is(value.Failed):
			merged = c.mergeShallowly(c.unknown(), merged)
		case layer.isDeep() && layer != c:
			merged = c.mergeDeeply(own, merged)
		default:
			merged = c.mergeShallowly(own, merged)
		}
	}
	return merged
}

// mergeShallowly is merge(), except that one input which cannot be evaluated does not hide the others.
func (r *reader) mergeShallowly(weak, strong value.Value) value.Value {
	return r.mergeMaps(weak, strong, func(_, strong value.Value) value.Value { return strong })
}

// mergeDeeply joins lists and merges maps, at any depth. Otherwise the stronger value replaces the weaker.
func (r *reader) mergeDeeply(weak, strong value.Value) value.Value {
	weak = weak.Expanded()
	strong = strong.Expanded()
	isContainer := func(v value.Value) bool { return v.Is(value.Map) || v.Is(value.List) }
	isUnknown := func(v value.Value) bool { return v.Is(value.Unknown) || v.Is(value.Choice) || v.Is(value.Failed) }
	switch {
	case !weak.HasContent():
		return strong
	case !strong.HasContent():
		return weak
	case weak.Is(value.List) && strong.Is(value.List):
		return r.root.Call("concat", []value.Value{weak, strong})
	case weak.Is(value.Map) && strong.Is(value.Map):
		return r.mergeMaps(weak, strong, r.mergeDeeply)
	case isUnknown(weak) && isContainer(strong):
		return r.root.DeriveLoosely("merge", weak, strong)
	}
	return strong
}

// mergeMaps merges two maps, either of which may be unknown. both gives the value of a key that they share.
func (r *reader) mergeMaps(weak, strong value.Value, both func(weak, strong value.Value) value.Value) value.Value {
	if !r.root.Spend(weak.Len() + strong.Len()) {
		return r.root.OverBudget()
	}
	var fields value.Fields
	var rest value.Value
	// What is unknown of the stronger one may replace anything.
	if isWholeMap(strong) && weak.Is(value.Map) {
		for i, key := range weak.Keys() {
			fields = append(fields, value.Field{Key: key, Value: weak.Member(i)})
		}
	}
	if !isWholeMap(strong) || !isWholeMap(weak) {
		rest = r.root.UnknownToUs(cmp.Or(strong.Why(), weak.Why()))
	}
	for i, key := range strong.Keys() {
		member := strong.Member(i)
		if at, shared := weak.Find(key); shared && weak.Is(value.Map) {
			member = both(weak.Member(at), member)
		}
		fields = append(fields, value.Field{Key: key, Value: member})
	}
	return fields.Build(value.Structural, rest)
}

// generated returns the generate blocks by label. Each is replaced whole.
func (c *config) generated() value.Value {
	merged := value.Fields{}.Object()
	for _, layer := range c.layers() {
		var own value.Fields
		for _, block := range layer.blocks("generate") {
			own = append(own, value.Field{Key: labelOf(block), Value: layer.whole(block.Body)})
		}
		merged = c.mergeShallowly(own.Object(), merged)
		if asArgument := layer.attr(layer.body, "generate"); !asArgument.Is(value.Null) {
			merged = c.mergeShallowly(asArgument.Expanded(), merged)
		}
	}
	return merged
}

// isSwitchedOff is true for a unit that run --all does not apply.
func (c *config) isSwitchedOff() bool {
	// In a parent, skip is the old way to say that the parent is no unit.
	if skipped, _ := c.attr(c.body, "skip").Truth(); skipped {
		return true
	}
	if isExcluded, _ := c.setting("exclude", "", "if").Truth(); !isExcluded {
		return false
	}
	return slices.ContainsFunc(texts(c.setting("exclude", "", "actions")), func(action string) bool {
		return action == "apply" || action == "all" || action == "all_except_output"
	})
}

// runsOpenTofu reports whether the strongest terraform_binary names OpenTofu.
func (c *config) runsOpenTofu() bool {
	binary, _ := c.strongest("terraform_binary").Text()
	return strings.Contains(path.Base(binary), "tofu")
}

// strongest returns a top-level argument of the unit, or else of the first include that has it.
func (c *config) strongest(name string) value.Value {
	for _, layer := range c.layers() {
		if argument := layer.attr(layer.body, name); argument.HasContent() {
			return argument
		}
	}
	return value.Value{}
}
