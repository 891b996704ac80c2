package chart

import (
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
)

// definitions finds the CRDs in a chart's file. A template is not YAML until Helm renders it, so
// this goes by lines, and follows only conditions made of values, and, or and not.
func (r chartRelease) definitions(text, chart string, ownDefaults lint.Value) []CRD {
	if !lint.Spend(r.root, len(text)/8) {
		return nil
	}
	var crds []CRD
	var current CRD
	var isCRD bool
	var keys []indentedKey
	guards := []State{On}
	finish := func() {
		if isCRD && current.Group != "" && current.Kind != "" {
			crds = append(crds, current)
		}
		current, isCRD, keys = CRD{}, false, nil
	}
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		guards = r.followGuards(guards, trimmed, ownDefaults)
		if strings.HasPrefix(line, "---") {
			finish()
		}
		key, value, isEntry := strings.Cut(trimmed, ":")
		if !isEntry || strings.HasPrefix(trimmed, "{{") || strings.HasPrefix(trimmed, "#") {
			continue
		}
		indent := len(line) - len(strings.TrimLeft(line, " "))
		keys = append(slices.DeleteFunc(keys, func(k indentedKey) bool { return k.indent >= indent }), indentedKey{indent, strings.Trim(key, `"`)})
		switch at := keyPath(keys); at {
		case "kind":
			isCRD, current.Chart, current.State = scalar(value) == "CustomResourceDefinition", chart, guards[len(guards)-1]
		case "spec.group":
			current.Group = scalar(value)
		case "spec.names.kind":
			current.Kind = scalar(value)
		case "spec.names":
			if _, kind, inline := strings.Cut(value, "kind:"); inline {
				current.Kind = scalar(kind)
			}
		}
	}
	finish()
	return crds
}

type indentedKey struct {
	indent int
	name   string
}

func keyPath(keys []indentedKey) string {
	if len(keys) > 3 {
		return ""
	}
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.name
	}
	return strings.Join(names, ".")
}

func scalar(text string) string {
	text = strings.TrimLeft(text, ` "'`)
	return text[:strings.IndexAny(text+" ", ` "',}#`)]
}

// maxAction is the longest condition that is followed, which also bounds its nesting.
const maxAction = 1000

var spacedParentheses = strings.NewReplacer("(", " ( ", ")", " ) ")

// followGuards keeps the stack of the template blocks around a line; each entry includes those below it.
func (r chartRelease) followGuards(guards []State, line string, ownDefaults lint.Value) []State {
	for _, rest, found := strings.Cut(line, "{{"); found; {
		var action string
		action, rest, found = strings.Cut(rest, "{{")
		action, _, closed := strings.Cut(action, "}}")
		words := strings.Fields(spacedParentheses.Replace(strings.Trim(action[:min(len(action), maxAction)], "- ")))
		top := len(guards) - 1
		switch {
		case len(words) == 0:
		case strings.HasPrefix(words[0], "/*") && !closed:
			guards = append(guards, Off)
		case words[0] == "end" && top > 0:
			guards = guards[:top]
		case words[0] == "else" && top > 0 && len(words) == 1:
			guards[top] = min(guards[top-1], On-guards[top])
		case words[0] == "else" && top > 0:
			guards[top] = min(guards[top-1], On-guards[top], Undecided)
		case (words[0] == "if" || words[0] == "with") && len(action) <= maxAction:
			condition := condition{r.values, values{root: r.root, defaults: ownDefaults}, words[1:]}
			guards = append(guards, min(condition.call(), guards[top]))
		case slices.Contains([]string{"if", "with", "range", "define", "block"}, words[0]):
			guards = append(guards, min(Undecided, guards[top]))
		}
	}
	if endsComment := strings.Contains(line, "*/}}") || strings.Contains(line, "*/ -}}"); endsComment && !strings.Contains(line, "/*") && len(guards) > 1 {
		guards = guards[:len(guards)-1]
	}
	return guards
}

// condition reads the words of a template's condition.
type condition struct {
	release, chart values
	words          []string
}

// call reads up to a closing parenthesis, or the end.
func (c *condition) call() State {
	var function string
	var arguments []State
	for first := true; len(c.words) > 0; first = false {
		word := c.words[0]
		c.words = c.words[1:]
		if word == ")" {
			break
		}
		switch path, isValue := strings.CutPrefix(strings.TrimPrefix(word, "$"), ".Values."); {
		case word == "(":
			arguments = append(arguments, c.call())
		case isValue:
			arguments = append(arguments, c.value(path))
		case first:
			function = word
		default:
			arguments = append(arguments, Undecided)
		}
	}
	switch {
	case len(arguments) == 0:
	case function == "and", function == "" && len(arguments) == 1:
		return slices.Min(arguments)
	case function == "or":
		return slices.Max(arguments)
	case function == "not":
		return On - arguments[0]
	}
	return Undecided
}

// value reads a path of .Values as a switch.
func (c *condition) value(path string) State {
	state, deciding := c.release.setting(path, c.chart.state(path, false) == On)
	if strings.HasPrefix(path, "global.") {
		// The top chart's globals prevail in every subchart.
		if topState, set := c.release.top().setting(path, false); set.Exists() {
			state, deciding = topState, set
		}
	}
	// A null deletes the chart's default.
	if deciding.Exists() && deciding.Kind() == lint.Null {
		return Off
	}
	return state
}
