// Package rules holds tfk8slint's rules. Each predicts a failure that real Terraform shows, and
// has its manual page beside it.
package rules

import (
	"embed"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/check/helm"
	"github.com/tfk8slint/tfk8slint/rules/internal/check/manifest"
	"github.com/tfk8slint/tfk8slint/rules/internal/check/object"
	"github.com/tfk8slint/tfk8slint/rules/internal/check/provider"
)

var families = []struct {
	rules func() []lint.Rule
	pages embed.FS
}{
	{provider.Rules, provider.Pages},
	{manifest.Rules, manifest.Pages},
	{object.Rules, object.Pages},
	{helm.Rules, helm.Pages},
}

// yieldsTo gives the rules that prevail over each, when they find the same fault. A released rule
// prevails over a newer one, so that baselines and ignore comments keep working.
var yieldsTo = map[string][]string{
	"provider-version-syntax": {"provider-retired"},
	"manifest-unknown-field":  {"manifest-invalid"},
}

// New returns all the rules, with their facts.
func New(settings Settings) (lint.RuleSet, error) {
	known, err := settings.facts()
	if err != nil {
		return lint.RuleSet{}, err
	}
	set := lint.RuleSet{Facts: known}
	for _, family := range families {
		for _, rule := range family.rules() {
			page, err := family.pages.ReadFile(rule.ID + ".md")
			if err != nil {
				return lint.RuleSet{}, err
			}
			rule.Doc, rule.YieldsTo = string(page), slices.Clone(yieldsTo[rule.ID])
			set.Rules = append(set.Rules, rule)
		}
	}
	return set, nil
}
