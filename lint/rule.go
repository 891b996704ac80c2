package lint

import (
	"github.com/tfk8slint/tfk8slint/lint/internal/eval"
	"github.com/tfk8slint/tfk8slint/lint/internal/run"
	"github.com/tfk8slint/tfk8slint/lint/internal/stages"
	"github.com/tfk8slint/tfk8slint/lint/internal/view"
)

// What rules are made of.
type (
	// RuleSet is a list of rules, with the facts that they and the evaluator share.
	RuleSet = run.RuleSet
	// Rule predicts one kind of failure.
	Rule = run.Rule
	// Signature recognises one wording of an error.
	Signature = run.Signature
	// Pass is one rule's look at one root.
	Pass = run.Pass
	// Block is where a problem lies: a *Resource or a *Provider.
	Block = run.Block
	// Problem is what a rule reports. The engine turns it into a Finding.
	Problem = run.Problem
	// Change replaces a range.
	Change = run.Change
	// Ordering says that Terraform cannot plan one thing until others have been applied.
	Ordering = stages.Ordering
	// Shared is an analysis that several rules use, and that runs at most once for each root.
	Shared[T any] = run.Shared[T]
)

// CommentRules returns the rules about ignore comments, which the engine applies by itself.
func CommentRules() []Rule { return run.CommentRules() }

// PassOver notes that a rule could not judge an instance, why, and what would let it.
func PassOver(pass *Pass, resource *Resource, reason, help string) {
	run.PassOver(pass, resource, reason, help)
}

// Base returns the pass's root as Options.Base has it. It is false with no base, for a root that is new, and for
// one that has not changed. Only Rule.Compare, Rule.Order and Problem.Settled may ask. Values of the two roots
// cannot be compared with Same, and a trace cannot lead into the base.
func Base(pass *Pass) (*Pass, bool) { return run.Base(pass) }

// Move is a moved or a removed block of one module instance.
type Move = eval.Move

// ForOpenTofu reports whether a .tofu file or the lock file shows that OpenTofu applies a root.
func ForOpenTofu(root *Root) bool { return view.Evaluator(root).ForOpenTofu() }

// Moves returns those of a root.
func Moves(root *Root) []Move { return view.Evaluator(root).Moves() }
