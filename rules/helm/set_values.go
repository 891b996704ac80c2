package helm

import (
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/report"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

// keyWithoutValue is what Helm says of text that it takes for a further key, and that has no equals sign.
const keyWithoutValue = `key "…" has no value`

// setValueProblems finds the first side of a value in which Helm reads a comma or a brace as syntax.
// Its problems never show the value: passwords with commas are the usual case.
func setValueProblems(root lint.Root, given value.Value) []lint.Problem {
	for side := range given.Alternatives() {
		if problem := setValueProblem(root, side); problem != nil {
			problem.Value = side
			problem.Secret = true
			problem.Subject = "value"
			return []lint.Problem{*problem}
		}
	}
	return nil
}

func setValueProblem(root lint.Root, given value.Value) *lint.Problem {
	if !given.IsText() {
		return nil
	}
	sketch := root.Sketch(given)
	byClosingBrace := splitUnescaped(sketch, '}')
	closingBraces := len(byClosingBrace) - 1
	if !strings.HasPrefix(sketch, "{") {
		if startsUnknown(root, given) && closingBraces > 0 {
			return nil // The unknown start may open a list.
		}
		return commaProblem(sketch)
	}

	// Braces make a list, whose commas are meant. It ends at the first closing one.
	afterList := strings.Join(byClosingBrace[1:], "}")
	switch {
	case looksLikeJSON(sketch):
		return jsonProblem(afterList)
	case strings.HasPrefix(afterList, "}"):
		return templateProblem(afterList)
	}
	// Helm allows one comma after a list.
	return commaProblem(strings.TrimSuffix(afterList, ","))
}

func startsUnknown(root lint.Root, text value.Value) bool {
	start := text
	if pieces := root.Pieces(text); len(pieces) > 0 {
		start = pieces[0]
	}
	_, known := start.Text()
	return !known
}

func looksLikeJSON(sketch string) bool {
	return strings.HasPrefix(strings.TrimLeft(sketch, "{ \n"), `"`) && strings.Contains(sketch, `":`)
}

// isKeyWithoutValue reports whether Helm fails on a part that it reads as a further key=value.
func isKeyWithoutValue(part string) bool { return part != "" && !strings.Contains(part, "=") }

func commaProblem(text string) *lint.Problem {
	furtherKeys := splitUnescaped(text, ',')[1:]
	if len(furtherKeys) == 0 {
		return nil
	}
	problem := &lint.Problem{
		Message:  "to a value with a comma, which Helm reads as the start of another key",
		Predicts: "the apply succeeds, and the value is cut at its first comma",
		When:     report.Silently,
		Help: "Escape each comma, as `replace(value, \",\", \"\\\\,\")` does; " +
			"or write a list as `\"{a,b}\"`; or pass it in values with yamlencode().",
	}
	if strings.HasPrefix(text, "'{") && strings.HasSuffix(text, "}'") {
		problem.Help = "Remove the single quotes around the list. Only a shell needs them, and Helm reads them as text."
	}
	if slices.ContainsFunc(furtherKeys, isKeyWithoutValue) {
		problem.Predicts = keyWithoutValue
		problem.When = report.AtApply
	}
	return problem
}

// jsonProblem is for a JSON object. afterList follows its first closing brace.
func jsonProblem(afterList string) *lint.Problem {
	problem := &lint.Problem{
		Message:  "to JSON, which Helm reads as a list that ends at the first closing brace",
		Predicts: "the chart gets a list of strings in place of the object",
		When:     report.Silently,
		Help: "Pass it in values: as an object with `yamlencode({ key = local.object })`, " +
			"or as text with `yamlencode({ key = jsonencode(local.object) })`.",
	}
	if strings.TrimSpace(afterList) != "" {
		problem.Predicts = keyWithoutValue
		problem.When = report.AtApply
	}
	return problem
}

// templateProblem is for a value that is meant for tpl. afterList follows its first closing brace.
func templateProblem(afterList string) *lint.Problem {
	problem := &lint.Problem{
		Message:  "to text in double braces, which Helm reads as a list that ends at the first closing one",
		Predicts: "the chart gets a list in place of the text",
		When:     report.Silently,
		Help: "Put two backslashes before the first brace and before each comma, " +
			"or pass it in values with yamlencode().",
	}
	if slices.ContainsFunc(splitUnescaped(afterList, ','), isKeyWithoutValue) {
		problem.Predicts = keyWithoutValue
		problem.When = report.AtApply
	}
	return problem
}

// listCommaProblems finds a comma in an element of set_list.
// The provider joins the elements with commas, and lets Helm split them again.
func listCommaProblems(root lint.Root, list value.Value) []lint.Problem {
	for _, element := range list.Members() {
		if element.IsText() && len(splitUnescaped(root.Sketch(element), ',')) > 1 {
			return []lint.Problem{{
				Value:    element,
				Secret:   true,
				Subject:  "value",
				Message:  "to a list with a comma inside an element, which Helm splits there",
				Predicts: "the chart gets several elements in place of one",
				When:     report.Silently,
				Help: "Escape each comma, as `replace(element, \",\", \"\\\\,\")` does, " +
					"or pass the list in values with yamlencode().",
			}}
		}
	}
	return nil
}
