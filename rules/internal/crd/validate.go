package crd

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"weak"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apimachinery/pkg/util/validation/field"
	openapierrors "k8s.io/kube-openapi/pkg/validation/errors"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/value"
	"github.com/tfk8slint/tfk8slint/rules/internal/facts"
	"github.com/tfk8slint/tfk8slint/rules/internal/object"
)

// Class is the way in which a field breaks its schema.
type Class int

// The classes of fault. Invalid is any that has no class of its own.
const (
	Invalid Class = iota
	Missing
	WrongType
	Repeated
	Undeclared
	BreaksRule
)

// Fault is a field that breaks its schema.
type Fault struct {
	Node  *object.Node
	Class Class
	// Field is the field that Node lacks, for the class Missing, or the one that a rule reads and does not find.
	Field string
	// Near is what was probably meant: a declared name for the class Undeclared, and otherwise a value of an enum.
	Near string
	// LeavesMissing is true for an undeclared field that stands in place of Near, which is required.
	LeavesMissing bool
	// Rule is set for the class BreaksRule, and for an undeclared field that breaks one by standing in place of Near.
	Rule *Rule
	// Reason is in plain words, and Says in the server's. Neither shows the value.
	Reason, Says string
}

// Faults returns the faults that all the definitions which serve an object's version agree on.
func (s Sources) Faults(pass *lint.Pass, obj *object.Object) []Fault {
	common := s.agreedFaults(obj, func(schema *lazySchema) []Fault {
		// A weak pointer names the schema, and does not keep it in memory.
		return object.FaultsBy(obj, weak.Make(schema), func() []Fault { return schema.faults(pass, obj) })
	})
	if s.IsCatalogue {
		common = provenByCatalogue(common)
	}
	common = joinMisspeltFields(common)
	common = joinRulesOfMisspeltFields(common)
	isMissing := func(fault Fault) bool { return fault.Class == Missing }
	if slices.ContainsFunc(common, isMissing) && obj.MayAddToExisting() {
		// The rest of the object is in the cluster.
		common = slices.DeleteFunc(common, isMissing)
		common = slices.DeleteFunc(common, Fault.isAboutAlternatives)
	}
	return common
}

// schemasFor returns the different schemas that an object's version has.
func (s Sources) schemasFor(obj *object.Object) (schemas []*lazySchema) {
	for _, definition := range s.Definitions {
		if !definition.Serves(obj.Version) {
			continue
		}
		// Each release of a chart brings its own copy.
		if schema := definition.schemas[obj.Version](); !slices.Contains(schemas, schema) {
			schemas = append(schemas, schema)
		}
	}
	return schemas
}

// agreedFaults returns the faults that an object has by each of its schemas.
func (s Sources) agreedFaults(obj *object.Object, faultsBy func(*lazySchema) []Fault) (common []Fault) {
	for i, schema := range s.schemasFor(obj) {
		if !schema.canJudge(obj) {
			return nil
		}
		faults := faultsBy(schema)
		if i == 0 {
			common = faults
		}
		common = slices.DeleteFunc(common, func(fault Fault) bool {
			return i > 0 && !slices.ContainsFunc(faults, fault.isSame)
		})
		if len(common) == 0 {
			break
		}
	}
	return common
}

// joinRulesOfMisspeltFields makes one fault of an undeclared field, and a rule that misses the one which was meant.
func joinRulesOfMisspeltFields(faults []Fault) []Fault {
	joined := map[*Rule]bool{}
	for i, stray := range faults {
		if stray.Class != Undeclared || stray.Near == "" {
			continue
		}
		for _, broken := range faults {
			if broken.Class == BreaksRule && broken.Rule.Scope.Holds(stray.Node) && broken.Rule.Reads(stray.Near) {
				faults[i].Rule = broken.Rule
				faults[i].Reason = broken.Reason
				faults[i].Says = broken.Says
				joined[broken.Rule] = true
			}
		}
	}
	return slices.DeleteFunc(faults, func(fault Fault) bool { return fault.Class == BreaksRule && joined[fault.Rule] })
}

// joinMisspeltFields makes one fault of a required field that is missing, and the undeclared one that was meant for it.
func joinMisspeltFields(faults []Fault) []Fault {
	type place struct {
		holder *object.Node
		field  string
	}
	misspelt := map[place]*Fault{}
	for i, fault := range faults {
		if fault.Class == Undeclared {
			misspelt[place{fault.Node.Parent, fault.Near}] = &faults[i]
		}
	}
	isMisspelt := func(fault Fault) bool {
		return fault.Class == Missing && misspelt[place{fault.Node, fault.Field}] != nil
	}
	for _, fault := range faults {
		if isMisspelt(fault) {
			misspelt[place{fault.Node, fault.Field}].LeavesMissing = true
		}
	}
	return slices.DeleteFunc(faults, isMisspelt)
}

// isSame ignores the words, which may differ between releases of a CRD.
func (f Fault) isSame(other Fault) bool {
	if f.Class == BreaksRule && other.Class == BreaksRule {
		return f.Rule.Scope == other.Rule.Scope && f.Rule.Text == other.Rule.Text
	}
	return f.Node == other.Node && f.Class == other.Class && f.Field == other.Field
}

// blocksRules is true for a fault with which the server does not come to run the CEL rules.
func (f Fault) blocksRules() bool {
	switch f.Class {
	case Missing, WrongType:
		return true
	case Undeclared:
		return !f.Node.IsDroppedSilently()
	case Invalid:
		// A text in the wrong format counts as one of the wrong type.
		isMalformed := strings.HasPrefix(f.Says, notOfType)
		return isMalformed || f.Says == notInEnum || f.Says == tooLong || f.Says == tooMany
	}
	return false
}

// The server's words for some faults.
const (
	notInEnum = "Unsupported value"
	notOfType = "in body must be of type"
	tooLong   = "Too long"
	tooMany   = "Too many"
)

func (s *lazySchema) canJudge(obj *object.Object) bool {
	return s.structure() != nil && obj.Tree().Type == value.Map
}

// faults returns what the server holds against a new object.
func (s *lazySchema) faults(pass *lint.Pass, obj *object.Object) []Fault {
	r := newRequest(obj, s)
	faults := r.valueFaults(s.checks())
	if s.rules() == nil || slices.ContainsFunc(faults, Fault.blocksRules) {
		return faults
	}
	return append(faults, brokenRules(pass, obj, s.rules(), r.parts(pass, obj.MayAddToExisting()), nil)...)
}

// valueFaults returns the faults that need no CEL.
func (r *request) valueFaults(checks *spec.Schema) []Fault {
	found := r.repeatedElements()
	if canAffordPatterns(checks, r.sent) {
		found = append(found, r.schemaFaults(checks)...)
	} else {
		r.obj.PassOver(object.CostlyPatterns)
	}
	// The validator goes through a mapping in no order.
	slices.SortStableFunc(found, compareFaults)
	for _, fault := range found {
		if r.isMuted(fault.Node) {
			continue
		}
		r.faults = append(r.faults, fault)
		// When no alternative fits, the validator also gives the complaints of one of them, which add nothing.
		if fault.Node.Parent != nil && fault.isAboutAlternatives() {
			r.mute(fault.Node)
		}
	}
	return r.faults
}

// isAboutAlternatives knows the validator's "must validate one and only one schema (oneOf)" and its like.
func (f Fault) isAboutAlternatives() bool {
	return f.Class == Invalid && strings.HasPrefix(f.Says, "must")
}

func compareFaults(a, b Fault) int {
	return cmp.Or(
		strings.Compare(a.Node.Path(), b.Node.Path()),
		cmp.Compare(a.Class, b.Class),
		strings.Compare(a.Field+a.Says, b.Field+b.Says),
	)
}

// repeatedElements finds the duplicates in lists that the schema declares to be sets or maps.
func (r *request) repeatedElements() (found []Fault) {
	for _, err := range listtype.ValidateListSetsAndMaps(nil, r.schema, r.sent) {
		if node := r.nodes[err.Field]; err.Type == field.ErrorTypeDuplicate && isCertain(node) {
			found = append(found, Fault{
				Node:   node,
				Class:  Repeated,
				Reason: "an earlier element has the same key",
				Says:   "Duplicate value",
			})
		}
	}
	return found
}

// schemaFaults runs the server's validator. It leaves out complaints about defaults, which have no node,
// and about what is not all known.
func (r *request) schemaFaults(schema *spec.Schema) (found []Fault) {
	validator := validate.NewSchemaValidator(schema, nil, "", strfmt.Default)
	for _, err := range validator.Validate(r.sent).Errors {
		if fault, isReliable := r.faultOf(err); isReliable {
			found = append(found, fault)
		}
	}
	return found
}

func (r *request) faultOf(err error) (fault Fault, isReliable bool) {
	complaint, namesField := errors.AsType[*openapierrors.Validation](err)
	if !namesField {
		return r.alternativesFault(err)
	}
	path := strings.TrimPrefix(complaint.Name, ".")
	if complaint.Code() == openapierrors.RequiredFailCode {
		return r.missingFault(path)
	}
	fault, isReliable = valueFault(r.nodes[path], complaint)
	return fault, isReliable && !r.mayIgnoreFormat(fault)
}

// mayIgnoreFormat is true for a text that is no k8s-short-name or k8s-long-name, in a cluster that may be older
// than those formats. They came in 1.34, and a server uses only what the release before it has too.
func (r *request) mayIgnoreFormat(fault Fault) bool {
	return strings.HasPrefix(fault.Says, notOfType+" k8s-") && r.obj.PossibleMinors().Overlaps(facts.Before(35))
}

// alternativesFault reads an error such as `"spec.a" must validate one and only one schema (oneOf). Found none valid`.
func (r *request) alternativesFault(err error) (fault Fault, isReliable bool) {
	path, says, _ := strings.Cut(strings.TrimPrefix(err.Error(), `"`), `" `)
	says, _, _ = strings.Cut(says, ". ")
	node := r.nodes[path]
	if !isCertain(node) || node.Type != value.Map {
		return Fault{}, false
	}
	if strings.Contains(says, "allOf") {
		return Fault{}, false // Each part of an allOf that fails has an error of its own.
	}
	reason := "it has none of the forms that the schema allows"
	if strings.Contains(says, "oneOf") {
		reason = "it must take exactly one of the forms that the schema allows"
	}
	return Fault{Node: node, Class: Invalid, Reason: reason, Says: says}, true
}

func (r *request) missingFault(path string) (fault Fault, isReliable bool) {
	if path == "status" {
		return Fault{}, false // A status is not judged.
	}
	dot := strings.LastIndexByte(path, '.')
	parent := r.nodes[path[:max(dot, 0)]]
	if parent == nil || parent.Open {
		return Fault{}, false
	}
	name := path[dot+1:]
	return Fault{
		Node:   parent,
		Class:  Missing,
		Field:  name,
		Reason: "it is required",
		Says:   name + ": Required value",
	}, true
}

// valueFault reads an error such as `spec.a in body must be of type date: "soon"`, and leaves out the value.
func valueFault(node *object.Node, complaint *openapierrors.Validation) (fault Fault, isReliable bool) {
	_, says, _ := strings.Cut(complaint.Error(), " in body ")
	says, _, _ = strings.Cut(says, `: "`)
	fault = Fault{
		Node:   node,
		Class:  Invalid,
		Reason: "it " + strings.Replace(says, "should", "must", 1),
		Says:   "in body " + says,
	}
	switch complaint.Code() {
	case openapierrors.EnumFailCode:
		fault.Reason = "it must be one of " + listOf(complaint.Values)
		fault.Says = notInEnum
		fault.Near = nearestChoice(node, complaint.Values)
	case openapierrors.TooLongFailCode:
		fault.Says = tooLong
	case openapierrors.MaxItemsFailCode, openapierrors.TooManyPropertiesCode:
		fault.Says = tooMany
	case openapierrors.InvalidTypeCode:
		// The types have been checked, so this is about a string's format.
		return fault, node != nil && node.Type == value.String
	}
	blamesSchema := strings.Contains(says, "pattern is invalid")
	return fault, isCertain(node) && !blamesSchema
}

func listOf(values []any) string {
	shown := make([]string, len(values))
	for i, choice := range values {
		encoded, _ := json.Marshal(choice) // It was decoded from JSON.
		shown[i] = string(encoded)
	}
	return strings.Join(shown, ", ")
}

// nearestChoice returns the value of an enum that a node's text is a slip for, or "".
func nearestChoice(node *object.Node, values []any) string {
	var choices []string
	for _, choice := range values {
		if text, isText := choice.(string); isText {
			choices = append(choices, text)
		}
	}
	text, _ := node.Text()
	return object.NearestKey(text, choices)
}

func isCertain(node *object.Node) bool { return node != nil && node.Certain() }
