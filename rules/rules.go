// Package rules holds tfk8slint's rules. Each predicts a failure that real Terraform shows, and
// has its manual page beside it.
package rules

import (
	"embed"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/chart"
	"github.com/tfk8slint/tfk8slint/rules/internal/check/change"
	"github.com/tfk8slint/tfk8slint/rules/internal/check/helm"
	"github.com/tfk8slint/tfk8slint/rules/internal/check/manifest"
	"github.com/tfk8slint/tfk8slint/rules/internal/check/object"
	"github.com/tfk8slint/tfk8slint/rules/internal/check/plan"
	"github.com/tfk8slint/tfk8slint/rules/internal/check/provider"
	"github.com/tfk8slint/tfk8slint/rules/internal/check/unit"
	"github.com/tfk8slint/tfk8slint/rules/internal/connection"
	"github.com/tfk8slint/tfk8slint/rules/internal/render"
	"github.com/tfk8slint/tfk8slint/rules/internal/schema"
)

var families = []struct {
	rules func() []lint.Rule
	pages embed.FS
}{
	{provider.Rules, provider.Pages},
	{plan.Rules, plan.Pages},
	{manifest.Rules, manifest.Pages},
	{object.Rules, object.Pages},
	{helm.Rules, helm.Pages},
	{unit.Rules, unit.Pages},
	{change.Rules, change.Pages},
}

// yieldsTo gives the rules that prevail over each, when they find the same fault. A released rule
// prevails over a newer one, so that baselines and ignore comments keep working.
var yieldsTo = map[string][]string{
	"provider-version-syntax": {"provider-retired"},
	"provider-known-defect":   {"block-empty", "provider-version-syntax"},
	"manifest-unknown-field":  {"manifest-invalid"},
	"object-invalid":          objectFaults,
	"object-schema":           objectFaults,
	"object-reference":        {"object-invalid"},
	"helm-release-invalid":    {"object-reference", "provider-known-defect", "expression-fails"},
	"helm-render-fails":       {"helm-set-syntax", "helm-values-not-yaml", "helm-release-invalid", "expression-fails", "block-null-element"},
	"change-refused":          {"object-invalid"},
	"helm-value-unused":       {"helm-set-syntax", "helm-render-fails"},
}

var objectFaults = []string{
	"block-empty", "block-null-element", "volume-mount-undefined", "manifest-invalid", "manifest-unknown-field", "manifest-namespace",
	"manifest-removed-api", "expression-fails", "provider-known-defect", "helm-set-syntax",
}

// New returns all the rules, with their facts.
func New(settings Settings) (lint.RuleSet, error) {
	known, err := settings.facts()
	if err != nil {
		return lint.RuleSet{}, err
	}
	var named []*schema.Definition
	for _, file := range settings.CRDs {
		named = append(named, file.definitions...)
	}
	library := chart.Library{Store: &render.Store{}, Pulled: settings.ChartsDir}
	bind := func(pass *lint.Pass) {
		*chart.Bound.Of(pass) = library
		known.Bind(pass)
		*schema.Named.Of(pass) = named
	}
	set := lint.RuleSet{Facts: known, Covers: connection.IsKubernetesResource}
	for _, family := range families {
		for _, rule := range family.rules() {
			page, err := family.pages.ReadFile(rule.ID + ".md")
			if err != nil {
				return lint.RuleSet{}, err
			}
			rule.Doc, rule.YieldsTo = string(page), slices.Clone(yieldsTo[rule.ID])
			set.Rules = append(set.Rules, withSettings(rule, bind))
		}
	}
	return set, nil
}

// withSettings gives a rule what the settings say, whichever other rules run with it.
func withSettings(rule lint.Rule, bind func(*lint.Pass)) lint.Rule {
	bound := func(work func(*lint.Pass)) func(*lint.Pass) {
		if work == nil {
			return nil
		}
		return func(pass *lint.Pass) {
			bind(pass)
			work(pass)
		}
	}
	rule.Check, rule.Compare = bound(rule.Check), bound(rule.Compare)
	if order := rule.Order; order != nil {
		rule.Order = func(pass *lint.Pass) []lint.Ordering {
			bind(pass)
			return order(pass)
		}
	}
	return rule
}
