package render

import (
	"slices"
	"sync"
)

// agreed returns what two renders of a value have in common, with an unknown for the rest.
func agreed(a, b any) any {
	switch a := a.(type) {
	case Table:
		if other, isTable := b.(Table); isTable {
			return agreedTables(a, other)
		}
	case []any:
		if other, isList := b.([]any); isList {
			return agreedLists(a, other)
		}
	default:
		if a == b {
			return a
		}
	}
	return unknownOf(a, b)
}

func agreedTables(a, b Table) Table {
	both := make(Table, len(a))
	for key, item := range a {
		if other, shared := b[key]; shared {
			both[key] = agreed(item, other)
		}
	}
	if len(both) < max(len(a), len(b)) {
		both[MoreKeys] = MoreKeys
	}
	return both
}

// agreedLists pairs elements by their names where they have any, and else by their places.
func agreedLists(a, b []any) any {
	if slices.EqualFunc(a, b, func(x, y any) bool { return nameOfElement(x) == nameOfElement(y) }) {
		both := make([]any, len(a))
		for i := range a {
			both[i] = agreed(a[i], b[i])
		}
		return both
	}
	others := map[string]any{}
	for _, item := range b {
		others[nameOfElement(item)] = item
	}
	var both []any
	for _, item := range a {
		if name := nameOfElement(item); name != "" && others[name] != nil {
			both = append(both, agreed(item, others[name]))
		}
	}
	if len(both) == 0 {
		return unknownOf(a, b)
	}
	return append(both, MoreKeys)
}

func nameOfElement(item any) string {
	table, _ := item.(Table)
	return TextAt(table, "name")
}

// agreedDocuments pairs the objects of two renders of one file. An object that only one of them has is not certain.
func agreedDocuments(a, b []*Document) []*Document {
	// With the same kinds in the same order, objects pair by their places, even if a guess has changed a name.
	inStep := slices.EqualFunc(a, b, func(x, y *Document) bool { return x.Kind() == y.Kind() })
	unpaired := slices.Clone(b)
	for _, document := range a {
		at := 0
		if !inStep {
			at = slices.IndexFunc(unpaired, document.hasKindAndNameOf)
		}
		if at < 0 {
			continue
		}
		partner := unpaired[at]
		unpaired = slices.Delete(unpaired, at, at+1)

		// The same text is the same object, which keeps its Results. But the items of a list all have one text.
		isSameObject := document.text == partner.text && document.itemPath == nil
		if !isSameObject {
			document.Object = agreedTables(document.Object, partner.Object)
			document.Results = new(sync.Map)
		}
		document.Certain = true
		document.Blind = document.Blind || partner.Blind
	}
	return append(a, unpaired...)
}

func (d *Document) hasKindAndNameOf(other *Document) bool {
	return d.Kind() == other.Kind() && d.Name() == other.Name()
}
