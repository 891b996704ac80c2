package lint

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/module"
	"github.com/tfk8slint/tfk8slint/lint/report"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

// A module that is not on disk may hold any object, and a value that we cannot read may name any. This file lists
// such things of the base, if they have changed.

var (
	unreadChanged = report.Reason{
		One:  "it is a module that has changed and is not on disk",
		Many: "they are modules that have changed and are not on disk",
	}
	candidateChanged = report.Reason{One: "a file has changed that an unknown path may name"}
	typeChanged      = report.Reason{One: "the type of a variable with no value has changed"}
	outputChanged    = report.Reason{One: "an output of another unit has changed"}
)

func isCall(mode module.Mode, _ string) bool { return mode == module.Call }

// accountForUnread lists what has changed and may decide objects, although no rule can see how.
func (c *unitCheck) accountForUnread() {
	c.accountForRemoteUnit()
	if c.comparison.before.usesCoveredProvider() || c.usesCoveredProvider() {
		c.accountForUnreadModules()
		c.accountForCandidateFiles()
		c.accountForDependencies()
		c.accountForRetyped()
	}
}

func (c *unitCheck) listUnread(entry report.Unchecked, at hcl.Range, why string) {
	c.outcome.account.addAt(c.comparison.before, entry, at)
	c.notice(entry.Address + " has changed. Its effect on deployed objects was not compared, because " + why +
		". Read the plan before you apply")
}

func (c *unitCheck) listUnreadModule(address string, at hcl.Range) {
	const help = "Pass --download, which fetches the base's version too."
	entry := report.Unchecked{Address: address, Reason: unreadChanged, Help: help}
	c.listUnread(entry, at, "the base's copy of its module is not on disk")
}

func (c *unitCheck) accountForRemoteUnit() {
	before := c.comparison.before
	was, isRemote := before.unit.SourceToFetch()
	is, _ := c.unit.SourceToFetch()
	if isRemote && (was != is || !looksAlike(before.root.Inputs(), c.root.Inputs())) {
		declared, _ := before.unit.Declaration()
		c.listUnreadModule("the unit", declared)
	}
}

func (c *unitCheck) accountForUnreadModules() {
	before := c.comparison.before
	calls := map[module.Address]*eval.Resource{}
	for _, call := range c.root.Resources(isCall) {
		calls[call.Address()] = call
	}
	moves := c.root.Moves()
	for _, old := range before.root.Resources(isCall) {
		if before.mayMatter(old) && !isSameCall(old, calls[afterMoves(old.Address(), moves)]) {
			c.listUnreadModule(old.Address().String(), old.Range())
		}
	}
}

func (c *unitCheck) accountForCandidateFiles() {
	w := c.workspace
	for _, file := range c.changedCandidates() {
		const help = "Give the variable in its path with --var, or as an environment."
		entry := report.Unchecked{Address: w.relative(file), Reason: candidateChanged, Help: help}
		c.listUnread(entry, hcl.Range{Filename: file}, "a path that is partly unknown may name it")
	}
}

func (c *unitCheck) accountForRetyped() {
	for _, variable := range c.root.RetypedSince(c.comparison.before.root) {
		const help = "Give it its value with --var or --var-file, or as an environment."
		entry := report.Unchecked{Address: variable.Address, Reason: typeChanged, Help: help}
		c.listUnread(entry, variable.Declared, "its value is unknown")
	}
}

func (c *unitCheck) accountForDependencies() {
	was, is := c.comparison.before.unit.OutputsRead(), c.unit.OutputsRead()
	declared, _ := c.comparison.before.unit.Declaration()
	for _, name := range slices.Sorted(maps.Keys(was)) {
		output, isStillRead := is[name]
		if !isStillRead {
			continue
		}
		old, now := was[name].Value(), output.Value()
		if old.HasContent() && now.HasContent() && !looksAlike(old, now) {
			entry := report.Unchecked{Address: name, Reason: outputChanged}
			c.listUnread(entry, declared, "the unit reads it from another state")
		}
	}
}

// mayMatter reports whether the rules could find anything in the module of a call, if that were on disk.
func (c *unitCheck) mayMatter(call *eval.Resource) bool {
	matters := c.workspace.options.Rules.MayMatter
	isLocal := strings.HasPrefix(call.Type(), ".")
	return matters == nil || isLocal || matters(c.pass(nil), call)
}

// usesCoveredProvider reports whether a root has to do with the providers that the rules are about.
func (c *unitCheck) usesCoveredProvider() bool {
	isCovered := func(provider *eval.Provider) bool {
		return slices.Contains(c.workspace.options.Rules.Providers, path.Base(provider.Source()))
	}
	return slices.ContainsFunc(c.root.Providers(), isCovered) || len(c.objects()) > 0
}

func isSameCall(old, now *eval.Resource) bool {
	if now == nil || !slices.Equal(old.Body().Names(), now.Body().Names()) {
		return false
	}
	return !slices.ContainsFunc(old.Body().Names(), func(name string) bool {
		// The instances are paired by their keys, and the order of applies deletes nothing.
		isOnlyMeta := name == "count" || name == "for_each" || name == "depends_on" || name == "providers"
		return !isOnlyMeta && !looksAlike(old.Body().Attr(name), now.Body().Attr(name))
	})
}

// looksAlike compares values of two roots. Two unknowns are alike if they are unknown for the same reason.
func looksAlike(old, now value.Value) bool {
	switch {
	case old.ExactKind() != now.ExactKind():
		return false
	case old.Same(now):
		return true
	case old.Is(value.List) || old.Is(value.Map):
		return slices.Equal(old.Keys(), now.Keys()) && slices.EqualFunc(old.Members(), now.Members(), looksAlike)
	case old.Is(value.Choice):
		oldSides, newSides := old.Sides(), now.Sides()
		return slices.EqualFunc(oldSides[:], newSides[:], looksAlike)
	}
	return !old.WhollyKnown() && old.Details().Sketch == "" && old.Why().String() == now.Why().String()
}
