package facts

import (
	_ "embed" // for the tables
	"slices"
	"strings"
	"sync"
)

// Kind is a kind of object in an API group.
type Kind struct {
	Kind, Plural string
	Namespaced   bool
	Versions     []string
	// Type names the kind's fields, for a built-in kind that the server serves.
	Type string `json:"-"`
	// FirstMinor is the 1.x release that introduced a built-in kind at this version, or 0 if that is long ago.
	FirstMinor int `json:"-"`
}

// Group is a built-in API group, or one of CRDs that many clusters have.
type Group struct {
	Group string
	// Complete is false when other projects add kinds to the group.
	Complete bool
	Builtin  bool `json:"-"`
	Kinds    []Kind
}

// Removal is an API version of a kind that Kubernetes no longer serves.
type Removal struct {
	Version, Kind string
	// Minor is the 1.x release that removed it.
	Minor int
	// Replacement is the apiVersion to use instead, or "" when the kind is gone.
	Replacement string
}

// Field is a field of a built-in type.
type Field struct {
	// Shape is a scalar's name or a type's, after any "[]" and "map[]".
	Shape string
	// DropsZero is true when the server returns nothing for false, 0, "" or an empty collection.
	DropsZero bool
	// MissingIn holds the releases whose schema lacks the field.
	MissingIn Minors
	// Gate is nil unless some supported release has the field, and drops it.
	Gate *FeatureGate
}

// FeatureGate is a switch of the API server that guards a field.
type FeatureGate struct {
	Field, Name string
	// OffIn holds the releases in which it is off by default.
	OffIn Minors
	// Kind is set if the server drops the field from only that kind, and not from templates in others.
	Kind string
}

var (
	//go:embed generated/kinds.tsv
	kindsTSV string
	//go:embed generated/fields.tsv
	fieldsTSV string
	//go:embed curated/gates.tsv
	gatesTSV string
	//go:embed curated/unserved.tsv
	unservedTSV string
	//go:embed curated/removed.tsv
	removedTSV string
	//go:embed curated/groups.json
	groupsJSON string

	served       = table[[]Kind]{text: kindsTSV, decode: decodeEach(decodeServedKind)}
	unserved     = table[[]Kind]{text: unservedTSV, decode: decodeEach(decodeUnservedKind)}
	removed      = table[[]Removal]{text: removedTSV, decode: decodeEach(decodeRemoval)}
	fields       = table[map[string]Field]{text: fieldsTSV, decode: decodeFields}
	gates        = table[[]FeatureGate]{text: gatesTSV, decode: decodeEach(decodeGate)}
	customGroups = jsonTable[Group]{text: groupsJSON, key: func(row Group) string { return row.Group }}
)

func decodeServedKind(row []string) Kind {
	first, _ := ParseMinor(row[6])
	return Kind{
		FirstMinor: first,
		Versions:   []string{row[1]},
		Kind:       row[2],
		Plural:     row[3],
		Namespaced: row[4] == "true",
		Type:       row[5],
	}
}

func decodeUnservedKind(row []string) Kind {
	first, _ := ParseMinor(row[4])
	return Kind{Versions: []string{row[1]}, Kind: row[2], Namespaced: row[3] == "true", FirstMinor: first}
}

func decodeRemoval(row []string) Removal {
	minor, _ := ParseMinor(row[3])
	return Removal{Version: row[1], Kind: row[2], Minor: minor, Replacement: row[4]}
}

func decodeGate(row []string) FeatureGate {
	firstOn, isOn := ParseMinor(row[3])
	if !isOn {
		firstOn = NewestMinor + 1
	}
	return FeatureGate{Field: row[1], Name: row[2], OffIn: Before(firstOn), Kind: row[4]}
}

func decodeFields(rows [][]string) map[string]Field {
	typeGates, _ := gates.get(rows[0][0])
	byName := make(map[string]Field, len(rows))
	for _, row := range rows {
		name := row[1]
		field := Field{Shape: row[2], DropsZero: row[3] == "dropped"}
		if first, isSet := ParseMinor(row[4]); isSet {
			field.MissingIn |= Before(first)
		}
		if last, isSet := ParseMinor(row[5]); isSet {
			field.MissingIn |= Since(last + 1)
		}
		if at := slices.IndexFunc(typeGates, func(gate FeatureGate) bool { return gate.Field == name }); at >= 0 {
			field.Gate = &typeGates[at]
		}
		byName[name] = field
	}
	return byName
}

// builtinGroups remembers each built-in Group by its name, since every object asks for its own many times.
var builtinGroups sync.Map

// GroupOf returns a known API group. The core group's name is "". The caller must not change its kinds.
func GroupOf(name string) (Group, bool) {
	if known, isKnown := builtinGroups.Load(name); isKnown {
		return known.(Group), true
	}
	current, isServed := served.get(name)
	others, isUnserved := unserved.get(name)
	_, isRemoved := removed.get(name)
	if isServed || isUnserved || isRemoved {
		group := Group{Group: name, Complete: true, Builtin: true, Kinds: slices.Concat(current, others)}
		builtinGroups.Store(name, group)
		return group, true
	}
	if found := customGroups.get(name); len(found) > 0 {
		return found[0], true
	}
	return Group{}, false
}

// Find returns a kind at a version.
func (g Group) Find(version, kind string) (Kind, bool) {
	for _, known := range g.Kinds {
		if known.Kind == kind && slices.Contains(known.Versions, version) {
			return known, true
		}
	}
	return Kind{}, false
}

// APIVersionsOf returns the apiVersions that serve a kind, built-in ones first.
func APIVersionsOf(kind string) []string {
	var homes []string
	add := func(group string, kinds []Kind) {
		for _, known := range kinds {
			if known.Kind == kind && len(known.Versions) > 0 {
				homes = append(homes, APIVersion(group, known.Versions[0]))
			}
		}
	}
	for _, group := range slices.Sorted(slices.Values(served.keys())) {
		kinds, _ := served.get(group)
		add(group, kinds)
	}
	for _, group := range customGroups.all() {
		add(group.Group, group.Kinds)
	}
	return homes
}

// APIVersion joins a group and a version.
func APIVersion(group, version string) string { return strings.TrimPrefix(group+"/"+version, "/") }

// RemovalOf returns the removal of a kind's API version, whichever release made it.
func RemovalOf(group, version, kind string) (Removal, bool) {
	removals, _ := removed.get(group)
	at := slices.IndexFunc(removals, func(r Removal) bool { return r.Version == version && r.Kind == kind })
	if at < 0 {
		return Removal{}, false
	}
	return removals[at], true
}

// FieldsOf returns the fields of a built-in type. The caller must not change them.
func FieldsOf(typeName string) map[string]Field {
	named, _ := fields.get(typeName)
	return named
}
