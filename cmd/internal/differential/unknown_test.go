//go:build conformance

package differential

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"
)

// variable is an input with no default, which stands in a tree for a part of the object.
type variable struct {
	name string
	// hidden is the value that makes the object what it was.
	hidden node
	// typed says that the declaration has a type.
	typed bool
	// before and after are what stays known of a string.
	before, after string
}

// obscured replaces one to four parts of each sample with variables.
func obscured(samples []sample, seed uint64) []sample {
	result := slices.Clone(samples)
	for i := range result {
		s := &result[i]
		random := rand.New(rand.NewPCG(^seed, uint64(i)))
		var paths []string
		for n := range 1 + random.IntN(4) {
			candidates := slices.DeleteFunc(places(s.object), func(p place) bool { return len(variablesIn(p.value)) > 0 })
			if len(candidates) == 0 {
				break
			}
			at := pick(random, candidates)
			s.object = at.replace(hide(random, fmt.Sprintf("%s_%d", s.label, n), at.value))
			paths = append(paths, at.path)
		}
		s.change += "; unknown: " + strings.Join(paths, ", ")
	}
	return result
}

func hide(random *rand.Rand, name string, value node) variable {
	v := variable{name: name, hidden: value, typed: random.IntN(2) == 0}
	text, _ := value.(string)
	length := utf8.RuneCountInString(text)
	if length > 1 && random.IntN(2) == 0 {
		runes := []rune(text)
		start := random.IntN(length)
		end := start + 1 + random.IntN(length-start)
		// A dollar sign before an interpolation would escape it.
		before := strings.TrimRight(string(runes[:start]), "$")
		v.before, v.hidden, v.after = before, string(runes[:end])[len(before):], string(runes[end:])
	}
	return v
}

func variablesIn(n node) (all []variable) {
	switch n := n.(type) {
	case variable:
		return []variable{n}
	case mapping:
		for _, key := range sortedKeys(n) {
			all = append(all, variablesIn(n[key])...)
		}
	case list:
		for _, element := range n {
			all = append(all, variablesIn(element)...)
		}
	}
	return all
}

func (v variable) declaration() string {
	constraint := "any"
	if v.typed {
		switch v.hidden.(type) {
		case string:
			constraint = "string"
		case int, int64, float64:
			constraint = "number"
		case bool:
			constraint = "bool"
		}
	}
	return fmt.Sprintf("variable %q {\n  type = %s\n}\n", v.name, constraint)
}
