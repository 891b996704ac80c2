package object

import "github.com/tfk8slint/tfk8slint/rules/internal/facts"

// passedCheck is a check of a rendered object, with all else that its result depends on.
type passedCheck struct {
	check            any
	possible         facts.Minors
	hasStatedRelease bool
	isNamespaced     bool
}

// FaultsBy returns what a check finds in an object. The same document of a chart comes again in every root that
// installs it, and after every edit, so a check that it has passed is not repeated. check is a comparable
// value that names the check, and the schema that it uses if there is one.
func FaultsBy[Fault any](obj *Object, check any, find func() []Fault) []Fault {
	if obj.Document == nil {
		return find()
	}
	key := passedCheck{check, obj.PossibleMinors(), obj.HasStatedRelease(), obj.IsNamespaced()}
	if _, hasPassed := obj.Document.Results.Load(key); hasPassed {
		return nil
	}
	faults := find()
	// A check that a limit has cut short must say so again.
	isWhole := !obj.isPassedOver && obj.pass.Root.Spend(0)
	if len(faults) == 0 && isWhole {
		obj.Document.Results.Store(key, nil)
	}
	return faults
}
