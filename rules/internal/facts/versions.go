package facts

import (
	_ "embed" // for the table
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hashicorp/go-version"
)

var (
	//go:embed curated/releases.tsv
	releasesTSV string
	releases    = table[[]string]{text: releasesTSV, decode: func(rows [][]string) []string { return strings.Fields(rows[0][1]) }}

	// These remember results: thousands of roots ask the same few questions, and each parses by regexp.
	answers, newestAllowed sync.Map
)

// unbounded stands for a release newer than any.
const unbounded = "9999.0.0"

// Satisfies reports whether a version meets a constraint. Text that is no version meets none, and
// text that is no constraint rules nothing out.
func Satisfies(release, constraint string) bool {
	key := [2]string{release, constraint}
	if answer, known := answers.Load(key); known {
		return answer.(bool)
	}
	parsed, err := version.NewVersion(release)
	answer := err == nil
	if constraints, err := version.NewConstraint(constraint); err == nil && answer {
		// Terraform reads "~> 2" as 2.x, where the library sets no upper bound.
		answer = constraints.Check(parsed.Core()) && !slices.ContainsFunc(constraints, func(c *version.Constraint) bool {
			major, err := strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(c.String()), "~>")))
			return err == nil && strings.Contains(c.String(), "~>") && parsed.Segments()[0] != major
		})
	}
	answers.Store(key, answer)
	return answer
}

// NewestAllowed returns about the newest version that a constraint allows, where no list of
// releases is at hand. The candidates are the versions that it names, and those just below its bounds.
func NewestAllowed(constraint string) string {
	newest, known := newestAllowed.Load(constraint)
	if !known {
		newest = searchNewest(constraint, func(candidate string) bool { return Satisfies(candidate, constraint) })
		newestAllowed.Store(constraint, newest)
	}
	return newest.(string)
}

func searchNewest(constraint string, allows func(version string) bool) string {
	if allows(unbounded) {
		return unbounded
	}
	var candidates version.Collection
	for word := range strings.FieldsFuncSeq(constraint, func(r rune) bool { return r != '.' && (r < '0' || r > '9') }) {
		named, err := version.NewVersion(strings.Trim(word, "."))
		if err != nil {
			continue
		}
		s := named.Segments()
		for _, near := range [][3]int{{s[0], s[1], s[2]}, {s[0], s[1], 999}, {s[0], 999, 0}, {s[0], s[1], s[2] - 1}, {s[0], s[1] - 1, 999}, {s[0] - 1, 999, 0}} {
			if candidate, err := version.NewVersion(fmt.Sprintf("%d.%d.%d", near[0], near[1], near[2])); err == nil && min(near[0], near[1], near[2]) >= 0 && allows(candidate.String()) {
				candidates = append(candidates, candidate)
			}
		}
	}
	if len(candidates) == 0 {
		return ""
	}
	return slices.MaxFunc(candidates, (*version.Version).Compare).String()
}

// Bounded reports whether a constraint has an upper bound.
func Bounded(constraint string) bool { return !Satisfies(unbounded, constraint) }

// NewestRelease returns the newest known release of a provider that a constraint allows, or "".
func NewestRelease(providerSource, constraint string) string {
	known, listed := releases.get(providerSource)
	allowed := NewestAllowed(constraint)
	if !listed || allowed == "" {
		return ""
	}
	major, _, _ := strings.Cut(allowed, ".")
	for _, release := range slices.Backward(known) {
		if (allowed == unbounded || strings.HasPrefix(release, major+".")) && Satisfies(release, constraint) {
			return release
		}
	}
	// The constraint asks for a release newer than these facts.
	return strings.ReplaceAll(allowed, "999", "x")
}

// CompareVersions orders two plain versions, such as 2.38.0. A part that is no number is the greatest.
func CompareVersions(a, b string) int {
	parse := func(text string) (parts [3]int) {
		text, _, _ = strings.Cut(text, "-")
		for i, part := range strings.SplitN(strings.TrimPrefix(text, "v"), ".", 3) {
			var err error
			parts[i], err = strconv.Atoi(part)
			if err != nil {
				parts[i] = 999
			}
		}
		return parts
	}
	left, right := parse(a), parse(b)
	return slices.Compare(left[:], right[:])
}
