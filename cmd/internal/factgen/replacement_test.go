package main

import (
	"slices"
	"testing"
)

func TestReplacementRows(t *testing.T) {
	known := effects{
		"metadata.labels": updates, "metadata.name": replacesIfSet, "type": replaces, "class": replaces,
		"selector": replaces, "selector.labels": replaces, "selector.expression.key": replaces,
	}
	known.merge("example", effects{"class": updates, "newer": replaces})
	want := [][]string{{"metadata.name", "kept"}, {"newer", ""}, {"selector", ""}, {"selector.*", ""}, {"type", ""}}
	if got := known.rows(); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnEditBlamesOnlyWhatThePlanNames(t *testing.T) {
	e := edit{paths: []string{"spec.port", "spec.selector", "spec.selectors"}}
	if got := e.blamed([][]any{{"spec", 0.0, "selector", 0.0, "key"}}); !slices.Equal(got, []string{"spec.selector"}) {
		t.Errorf("got %q", got)
	}
}
