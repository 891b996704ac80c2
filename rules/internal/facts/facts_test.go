package facts

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestCuratedRowsHaveSources(t *testing.T) {
	tables := map[string]string{
		"clusters": clustersJSON,
		"tokens":   tokensJSON,
		"modules":  modulesJSON,
		"charts":   chartsJSON,
		"groups":   groupsJSON,
		"defects":  defectsJSON,
		"served":   servedJSON,
	}
	for name, text := range tables {
		var decoded []struct{ Sources []string }
		if err := json.Unmarshal([]byte(text), &decoded); err != nil {
			t.Fatal(name, err)
		}
		for i, row := range decoded {
			if len(row.Sources) == 0 {
				t.Errorf("row %d of %s has no sources", i+1, name)
			}
		}
	}
}

func TestRowsReferToOneAnother(t *testing.T) {
	for _, module := range modules.all() {
		if len(modules.get(ParseModule(module.Source).Package)) == 0 {
			t.Errorf("%s cannot be found by its own source: write it in lower case", module.Source)
		}
		for _, flagged := range module.Charts {
			if !IsPublicChart(flagged.Chart) {
				t.Errorf("%s installs %s, which has no row", module.Source, flagged.Chart)
			}
		}
	}
	for _, chart := range charts.all() {
		for name, kinds := range chart.Installs {
			group, known := GroupOf(name)
			for _, kind := range kinds {
				if known && !slices.ContainsFunc(group.Kinds, func(k Kind) bool { return k.Kind == kind }) {
					t.Errorf("%s installs %s, which the group %s lacks, so it would be reported as a typo",
						chart.Chart, kind, name)
				}
			}
		}
	}
}

func TestParseModule(t *testing.T) {
	const (
		eks        = "terraform-aws-modules/eks/aws"
		repository = "terraform-aws-modules/terraform-aws-eks"
	)
	for _, test := range []struct {
		source string
		want   ModuleAddress
	}{
		{eks + "//modules/aws-auth", ModuleAddress{Package: eks, Submodule: "aws-auth"}},
		{"registry.opentofu.org/" + eks, ModuleAddress{Package: eks}},
		{"github.com/" + repository + "?ref=v19.0.0", ModuleAddress{Package: eks, Ref: "v19.0.0"}},
		{"git::https://github.com/" + repository + ".git", ModuleAddress{Package: eks}},
		{"git@github.com:" + repository + ".git//modules/x/", ModuleAddress{Package: eks, Submodule: "x"}},
		{"app.terraform.io/acme/eks/aws", ModuleAddress{Package: "app.terraform.io/acme/eks/aws"}},
	} {
		if got := ParseModule(test.source); got != test.want {
			t.Errorf("%s: got %+v, want %+v", test.source, got, test.want)
		}
	}
}

func TestNewestRelease(t *testing.T) {
	for constraint, want := range map[string]string{
		"~> 2":              "2.17.0",
		"~> 2.4.0":          "2.4.1",
		">= 2.2, < 3":       "2.17.0",
		"< 2.6.0, != 2.5.1": "2.5.0",
		"1.3.2":             "1.3.2",
		"~> 40.1":           "40.x.0",
		">= 40":             "40.x.0",
		">= 2, > 3.9":       "3.x.0",
		"~> 3.1":            "3.3.0",
		"> 3, < 2":          "",
	} {
		if got := NewestRelease("hashicorp/helm", constraint); got != want {
			t.Errorf("%s: got %q, want %q", constraint, got, want)
		}
	}
}

// A defect that no release has cured must be open at its end, or the next release would pass unchecked.
func TestDefectsEndOnlyWhereTheirCureWasRead(t *testing.T) {
	for _, defect := range defects.all() {
		family, _, _ := strings.Cut(defect.Type, "_")
		known, _ := releases.get("hashicorp/" + family)
		isAffected := func(release string) bool { return Satisfies(release, defect.Releases) }
		if defect.Releases == "" || !slices.ContainsFunc(known.all, isAffected) {
			t.Errorf("%s %s: %q names no release", defect.Type, defect.Has, defect.Releases)
		}
		if isAffected(known.newestRead) && Bounded(defect.Releases) {
			t.Errorf("%s %s: %q ends, although %s has the defect", defect.Type, defect.Has, defect.Releases, known.newestRead)
		}
	}
}

// A jsonTable finds its rows by their lines, so a row that is laid out otherwise would be lost.
func TestEachCuratedRowStartsALine(t *testing.T) {
	paths, err := filepath.Glob("curated/*.json")
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if text[0] != '[' {
			continue // It is no table.
		}
		byLines := jsonTable[any]{text: string(text)}
		if !reflect.DeepEqual(byLines.all(), decodeJSON[[]any](string(text))) {
			t.Errorf("%s: start each row on a new line, with no indentation, and indent its further lines", path)
		}
	}
}
