package lint

import (
	"cmp"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/report"
	"github.com/tfk8slint/tfk8slint/lint/unit"
)

// comparison is how a unit stands to the base. It is zero with no base.
type comparison struct {
	// unchanged is true if all that the unit reads is as it was.
	unchanged bool
	// isNew is true if the base does not have the unit.
	isNew bool
	// before is the check of the same unit in the base, if anything has changed.
	before *unitCheck
	// failures holds the findings of before.
	failures map[failure]bool
	// gaps holds the instances of before that the rules could not compare, each with its reason.
	gaps map[*eval.Resource]report.Reason
	// candidates lists the files that a partly unknown path of either side may name.
	candidates []string
	// isGuess is true if before may not be this environment, or may not be deployed at all.
	isGuess bool
	// isByWorkspace is true if other checks compare the unit, one for each workspace.
	isByWorkspace bool
	// lacksState is true if the findings of before are old, but its objects may not be this unit's. That is
	// so for a folder that is a root only because its last call is gone, and for one that is only like a
	// root that is gone.
	lacksState bool
	// otherState is then the reason, if the base does have objects in some state.
	otherState report.Reason
}

// compare must come after the rules, which show what the unit reads.
func (c *unitCheck) compare() comparison {
	w, folder := c.workspace, c.unit.Folder
	if w.base == nil {
		return comparison{}
	}
	candidates := c.root.CandidateFiles() // This adds their folders to what the unit reads.
	c.readDependencies()
	// Stages needs to know what is deployed, even where nothing has changed.
	if w.base.Has(folder.Home()) && !w.staging && c.unit.pairedAs == nil && !c.differs() {
		return comparison{unchanged: true}
	}
	before := c.checkInBase()
	if c.unit.pairedAs != nil && before.cannotBePlanned() {
		return comparison{} // The base has nothing deployed in that workspace.
	}
	if before == nil {
		c.notice(c.unit.label() + " is checked as new, because the base does not have it")
		return comparison{isNew: true}
	}
	if unread, isPartial := before.unreadPart(); isPartial {
		// A base that is only partly read proves nothing.
		c.notice(c.unit.label() + " is checked as new, because " + unread + " cannot be read in the base")
		c.outcome.account.addAll(before, baseUnread)
		return comparison{}
	}
	compared := comparison{
		before:     before,
		failures:   failuresOf(before.outcome.findings, c.root.Moves()),
		candidates: slices.Concat(candidates, before.root.CandidateFiles()),
		isGuess:    c.unit.isGuess || before.unit.isGuess,
		gaps:       map[*eval.Resource]report.Reason{},
		lacksState: c.wasOnlyModule(before.unit),
	}
	if !compared.lacksState {
		compared.otherState = c.whyOtherState(before)
		compared.lacksState = !compared.otherState.IsZero()
	}
	return compared
}

// whyOtherState says why the objects of the base may not be in this unit's state. It is zero if they are.
func (c *unitCheck) whyOtherState(before *unitCheck) report.Reason {
	was, is := before.root.StateName(), c.root.StateName()
	earlierDir := before.unit.Folder.Dir
	switch {
	case was != "" && is != "" && was != is:
		c.notice(c.unit.label() + " names another state than in the base, so its objects are not compared. " +
			"Move the state in a change of its own, or the old objects are left behind")
		return stateRenamed
	case was != "" && was == is, earlierDir == c.unit.Folder.Dir, c.hasMostFilesOf(before):
		return report.Reason{}
	}
	c.notice("this root is much like " + c.workspace.relative(earlierDir) + ", which is gone, " +
		"so the findings of that count as old. It may have another state, so its objects are not compared: " +
		"move a root in a change of its own")
	return rootOnlyAlike
}

// wasOnlyModule is true for a folder that the base called as a module, and that has lost its last call.
func (c *unitCheck) wasOnlyModule(was variant) bool {
	hadOwnState := was.IsWrapped() || was.Module.HasBackend
	return c.outcome.called == unit.Uncalled && len(was.Folder.Callers) > 0 && !hadOwnState
}

func (c *unitCheck) notice(message string) {
	c.outcome.notices = append(c.outcome.notices, c.workspace.messageAbout(c.unit.Folder.Dir, message))
}

// differs reports whether anything that the unit has read is not as in the base.
func (c *unitCheck) differs() bool {
	w := c.workspace
	if w.base.settings != nil {
		return true // The configuration says what any root is given.
	}
	if c.mayHaveLostEnvironment() {
		return true
	}
	footprint := unit.FootprintOf(c.root)
	ofFolder := slices.DeleteFunc(slices.Clone(c.outcome.reads), c.unit.Folder.Boundary.IsCopy)
	footprint.Dirs = append(footprint.Dirs, ofFolder...)
	return w.differsFromBase(footprint) || c.siblingsDiffer()
}

// checkInBase runs the rules on the same unit of the base. It returns nil if the base has none.
func (c *unitCheck) checkInBase() *unitCheck {
	before := c.counterpart()
	if before == nil {
		return nil
	}
	before.runRules()
	if c.workspace.options.IncludeDisabled {
		before.checkDisabled()
	}
	return before
}

// counterpart returns a check of the same unit of the base, on which no rule need have run, or nil.
func (c *unitCheck) counterpart() *unitCheck {
	if c.inBase == nil {
		was, isPaired := c.outcome.pairing.counterpartOf(c)
		if !isPaired {
			return nil
		}
		c.inBase = c.workspace.base.workspace().newCheck(c.context, was, newOutcome())
		c.inBase.asMember = c.member() // A root that has moved to another folder is no sibling of its old self.
	}
	// What the base's side asks decides this unit's outcome too.
	c.inBase.log = c.log
	return c.inBase
}

// unreadPart names what could not be read of a unit.
func (c *unitCheck) unreadPart() (name string, isPartial bool) {
	if problems := slices.Concat(c.unit.Module.Problems, c.root.Problems); len(problems) > 0 {
		return c.workspace.relative(cmp.Or(problems[0].Range.Filename, c.unit.Folder.Dir)), true
	}
	return "it", len(c.outcome.errors) > 0
}

// Base returns the pass's root as the base has it. It is false with no base, for a root that is new, and
// for one that has not changed. Only Rule.Compare, Rule.Order and Problem.Settled may ask. Values of the
// two roots cannot be compared with Same, and a trace cannot lead into the base.
func (p *Pass) Base() (*Pass, bool) {
	before := p.check.comparison.before
	if before == nil || p.check.comparison.lacksState {
		return nil, false
	}
	return before.pass(p.rule), true
}

// UnpairedBase is Base for a root whose objects may be in another state than this root's, and says why. The
// engine lists them all as not compared.
func (p *Pass) UnpairedBase() (*Pass, report.Reason, bool) {
	compared := p.check.comparison
	if compared.otherState.IsZero() {
		return nil, report.Reason{}, false
	}
	return compared.before.pass(p.rule), compared.otherState, true
}
