package helm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/chart"
	"github.com/tfk8slint/tfk8slint/rules/internal/words"
)

var helmSetSyntax = lint.Rule{
	ID:       "helm-set-syntax",
	Severity: lint.Error,
	Summary:  "a set entry has an unescaped comma in its value, or unescaped dots in an annotation or label key",
	Signatures: []lint.Signature{{
		Pattern: `(?i)failed parsing key|key \\?"[^"]*" has no value`,
		Meaning: "Helm reads a comma in a set value as the start of another key. Escape it with a backslash.",
	}, {
		Pattern: `cannot unmarshal object into Go struct field \S*(?:annotations|labels|nodeSelector)`,
		Meaning: "Helm read the dots of an annotation or label key as nesting. Escape them with backslashes.",
	}},
	Check: func(pass *lint.Pass) {
		for _, resource := range chart.Releases(pass) {
			for _, kind := range []string{"set", "set_sensitive"} {
				for _, entry := range resource.Body().Blocks(kind) {
					name := entry.Attr("name")
					text, _ := name.Text()
					for _, problem := range append(dottedKeyProblems(pass.Root, name), commaProblems(pass.Root, entry)...) {
						problem.Subject += " " + words.SubjectHelmKey(name)
						problem.In, problem.Conditional = resource, entry.Undecided()
						problem.Message = fmt.Sprintf("%s sets %s %s", resource.BlockAddress(), clipped(name, text), problem.Message)
						if problem.When == lint.AtApply && resource.Mode() == lint.Data && resource.Deferral() == nil {
							problem.When = lint.AtPlan
						}
						pass.Report(problem)
					}
				}
			}
		}
	},
}

// clipped shows a value's path, which may well be longer than a name.
func clipped(name lint.Value, text string) string {
	if text == "" || name.Secret() || len(text) > 150 || strings.ContainsAny(text, "\n={}") {
		return "an entry"
	}
	return strconv.Quote(text)
}

// splitUnescaped cuts text at each separator that no backslash protects.
func splitUnescaped(text string, separator byte) []string {
	var parts []string
	start := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case separator:
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return append(parts, text[start:])
}

// commaProblems never shows the value: passwords with commas are the usual case.
func commaProblems(root *lint.Root, entry *lint.Body) []lint.Problem {
	if kind, known := entry.Attr("type").Text(); kind == "literal" || !known && entry.Attr("type").Kind() != lint.Null {
		return nil
	}
	for value := range entry.Attr("value").Alternatives() {
		if !value.IsText() {
			continue
		}
		sketch := root.Sketch(value)
		// Braces make a list, whose commas are meant. It ends at the first closing one.
		if list := splitUnescaped(sketch, '}'); strings.HasPrefix(sketch, "{") {
			sketch = strings.Join(list[1:], "}")
		} else if _, startsKnown := append(root.Pieces(value), value)[0].Text(); !startsKnown && len(list) > 1 {
			continue
		}
		parts := splitUnescaped(sketch, ',')
		if len(parts) == 1 {
			continue
		}
		problem := lint.Problem{
			Value: value, Secret: true, Subject: "value", Message: "to a value with a comma, which Helm reads as the start of another key",
			Predicts: `key "…" has no value`, When: lint.AtApply,
			Help: "Escape each comma, as `replace(value, \",\", \"\\\\,\")` does; or write a list as `\"{a,b}\"`; or pass it in values with yamlencode().",
		}
		if !slices.ContainsFunc(parts[1:], func(part string) bool { return part != "" && !strings.Contains(part, "=") }) {
			problem.Predicts, problem.When = "the apply succeeds, and the value is cut at its first comma", lint.Silently
		}
		return []lint.Problem{problem}
	}
	return nil
}

// splitDomains are the starts of well-known keys, whose first dot is easily left unescaped.
var splitDomains = []string{"nginx.ingress", "alb.ingress", "service.beta", "app.kubernetes", "eks.amazonaws"}

// dottedKeyProblems goes by the domain of a key such as prometheus.io/scrape. Without one, dots
// below annotations may be the chart's own nesting.
func dottedKeyProblems(root *lint.Root, name lint.Value) []lint.Problem {
	for name := range name.Alternatives() {
		path := splitUnescaped(root.Sketch(name), '.')
		slash := slices.IndexFunc(path, func(part string) bool { return strings.Contains(part, "/") })
		holder := slices.IndexFunc(path, func(part string) bool {
			part = strings.ToLower(part)
			return strings.HasSuffix(part, "annotations") || strings.HasSuffix(part, "labels") || part == "nodeselector"
		})
		if slash < 0 {
			slash = slices.IndexFunc(path, func(part string) bool { return slices.Contains([]string{"io", "com", "org", "sh"}, part) })
		}
		if holder < 0 || slash <= holder {
			continue
		}
		// In server.prometheus\.io/scrape the first dot may be the chart's nesting, but not in nginx.ingress\.kubernetes\.io/x.
		domain, _, _ := strings.Cut(path[slash], "/")
		label, _, escaped := strings.Cut(domain, `\.`)
		cutBefore := slash > holder+1 && (!escaped || slices.Contains(splitDomains, path[slash-1]+"."+label))
		if cutAfter := slash < len(path)-1; cutBefore || cutAfter {
			return []lint.Problem{{
				Value: name, Subject: "name", Message: "with unescaped dots in the key, which Helm reads as nesting",
				Predicts: "the chart gets a nested map in place of the key", When: lint.Silently,
				Help: `Escape each dot of the key with two backslashes, as in "podAnnotations.prometheus\\.io/scrape", or pass it in values with yamlencode().`,
			}}
		}
	}
	return nil
}
