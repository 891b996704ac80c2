package object

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/report"
	"github.com/tfk8slint/tfk8slint/lint/value"
	"github.com/tfk8slint/tfk8slint/rules/internal/apiserver"
	"github.com/tfk8slint/tfk8slint/rules/internal/facts"
	"github.com/tfk8slint/tfk8slint/rules/internal/object"
	"github.com/tfk8slint/tfk8slint/rules/internal/signature"
)

var objectInvalid = lint.Rule{
	ID:       "object-invalid",
	Severity: report.Error,
	Summary:  "the API server, or the provider's own check, rejects a built-in object",
	Signatures: []lint.Signature{
		signature.ObjectRejected,
		signature.FieldRejected,
		signature.ValueMissing,
		signature.IncompatibleManifest,
		signature.UndeclaredField,
		signature.BadQuantity,
		{
			Pattern: `cannot be handled as a \w+`,
			Weak:    true,
		},
		{
			Pattern: `cannot unmarshal \w+ into Go struct field|got "\w+", expected "\w+"`,
			Meaning: "A value has the wrong type. In YAML, 8080 and true are text only in quotes, and indentation " +
				"decides what is a mapping.",
		},
		{
			Pattern: `compilation failed: ERROR: <input>|must evaluate to (?:a )?(?:bool|string)`,
			Meaning: "A CEL expression in a CRD, a webhook or an admission policy does not compile. " +
				"The error gives the column, and the field or function at fault.",
		},
		{
			Pattern: `cost (?:total for entire OpenAPIv3 schema )?exceeds budget by factor`,
			Meaning: "The server estimates the cost of a CRD's CEL rules from the largest values that the schema " +
				"allows. Set maxItems, maxProperties and maxLength on what they read, and on the lists around them.",
		},
		{
			Pattern: `the server does not allow this method on the requested resource`,
			Meaning: "An object of a namespaced kind may have been sent with an empty namespace.",
			Weak:    true,
		},
		{
			Pattern: `duplicate entries for key`,
			Meaning: "Two elements of a list have the same key, which server-side apply refuses.",
		},
		{
			Pattern: `illegal base64 data`,
			Meaning: "A value is not base64. A Secret's data needs base64encode(), and its stringData takes plain " +
				"text.",
			Weak: true,
		},
		{
			Pattern: `parsing time "`,
			Weak:    true,
		},
		{
			Pattern: `a lowercase RFC 1123 \w+ must consist of` +
				`|(?:must|or) consist of alphanumeric characters` +
				`|expected \S+ to (?:be|not be|contain) ` +
				`|expected value of \S+ to match` +
				`|should be an valid Cron` +
				`|cannot parse \S+ as int` +
				`|must contain only alpha-numeric` +
				`|should start with '0'` +
				`|must be a relative path` +
				`|Too many \S+ (?:blocks|items)` +
				`|Insufficient \S+ blocks` +
				`|": conflicts with `,
			Weak: true,
		},
	},
	Check: checkValidity,
}

func checkValidity(pass *lint.Pass) {
	coverage := releaseCoverage{}
	for _, obj := range object.All(pass) {
		if obj.Route == object.ByLookup || !obj.Named {
			continue
		}
		whole := obj.WithHandWrittenSpec(apiserver.MaxDefinitionSize)
		coverage.note(whole)
		var problems []lint.Problem
		for _, refusal := range obj.Refusals() {
			problems = append(problems, refusalProblem(obj, refusal))
		}
		problems = append(problems, serverProblems(whole)...)
		problems = append(problems, droppedFields(obj)...)
		reportDistinct(pass, obj, problems)
	}
	coverage.passOverUnjudged(pass)
	checkNodePorts(pass)
}

// serverProblems runs the server's validation of an object, and tells coverage if we have only that of its metadata.
func serverProblems(obj *object.Object) []lint.Problem {
	if !apiserver.Validates(obj) {
		group, _ := facts.GroupOf(obj.Group)
		// object-schema accounts for custom kinds. One such object does not make a whole release unchecked.
		if group.Builtin && obj.Creates() && obj.Route != object.ByChart {
			obj.PassOver(whyNotValidated(obj))
		}
		if !hasStoredMetadata(obj) {
			return nil
		}
	}
	if isRefusedByValidate(obj) {
		return nil
	}
	var problems []lint.Problem
	rejections := object.FaultsBy(obj, "validation", func() []apiserver.Rejection { return apiserver.Rejections(obj) })
	for _, rejection := range rejections {
		isInStraysFinding := rejection.IsDueToStray() && obj.HasReportedStrays()
		if !isInStraysFinding {
			problems = append(problems, rejectionProblem(obj, rejection))
		}
	}
	return problems
}

// hasStoredMetadata is true for a manifest of a custom resource, or of a built-in kind that the server keeps.
func hasStoredMetadata(obj *object.Object) bool {
	// A List only wraps other objects, and has no name. A kind such as AccessList has no items.
	isWrapper := strings.HasSuffix(obj.KindName, "List") && obj.Content.Has("items")
	if !obj.Creates() || obj.Route == object.ByTyped || isWrapper {
		return false
	}
	if group, _ := facts.GroupOf(obj.Group); !group.Builtin {
		return strings.Contains(obj.Group, ".") // Any other group does not exist, which is a fault of its own.
	}
	// A review or a token request is only answered, and needs no name.
	kind, _ := obj.KindFacts()
	return kind.Type != "" && !strings.HasSuffix(obj.KindName, "Review")
}

// isRefusedByValidate is true for a typed resource with no metadata block, which never reaches the server.
func isRefusedByValidate(obj *object.Object) bool {
	return obj.Route == object.ByTyped && obj.Resource.Body().Block("metadata") == nil
}

// refusalProblem is for what the provider refuses by itself.
func refusalProblem(obj *object.Object, refusal object.Refusal) lint.Problem {
	node := refusal.Node
	problem := lint.Problem{
		Subject: subjectOf(node, ""),
		Message: fmt.Sprintf("%s %s, which the provider refuses: %s",
			obj.Label(), describe(node), plainly(refusal.Reason)),
		Predicts: refusal.Check.Error,
		When:     refusal.Check.When,
	}
	advise(&problem, node, refusal.Reason, refusal.Choices())
	// The table has each check's usual words. Where Kubernetes' library has several, the provider passes them on.
	isTooLong := strings.Contains(refusal.Reason, "must be no more than")
	hasSeveralWordings := refusal.Check.Kind == "port" || refusal.Check.Kind == "labels"
	if isTooLong || hasSeveralWordings {
		problem.Predicts = cutExample(refusal.Reason)
	}
	node.Locate(&problem)
	return problem
}

// rejectionProblem is for what the server rejects.
func rejectionProblem(obj *object.Object, rejection apiserver.Rejection) lint.Problem {
	node := rejection.Node
	detail := rejection.Error.Detail
	problem := lint.Problem{
		Subject:  rejectionSubject(rejection),
		Predicts: cmp.Or(rejection.Message, prediction(rejection)),
		When:     report.AtApply,
		Doubts:   rejection.Doubts,
		Help:     remedy(obj, rejection),
	}
	if problem.Help == "" {
		advise(&problem, node, detail, choicesIn(detail))
	}
	if rejection.Message == apiserver.IncompatibleManifest {
		problem.When = report.AtPlan
	}

	action := describe(node)
	// A field that is written as null is described as set to null, and not as missing.
	if rejection.Missing != "" && node.Type != value.Null {
		action = "has no " + missingName(obj, rejection)
		problem.Fault = strings.Trim(node.Fault()+"."+spell(obj, rejection.Missing), ".")
	}
	if key, lacksKey := missingSecretKey(obj, rejection); lacksKey {
		node = secretEntries(obj)
		argument := cmp.Or(node.Name(), "data")
		action = "has no " + key + " in " + argument
		problem.Help = "Add " + key + " to " + argument + "."
		problem.Trace = traceOfNullEntry(obj, key)
	}
	verb := "rejects"
	if rejection.Late {
		verb = "rejects in the pods or claims that are made from it"
		apiserver.PredictNoPods(&problem)
	}
	problem.Message = fmt.Sprintf("%s %s, which %s %s: %s",
		obj.Label(), action, rejection.Rejecter(), verb, reasonFor(rejection))
	node.Locate(&problem)
	return problem
}

// traceOfNullEntry leads to the null that a typed Secret has for a key, and that the provider leaves out.
func traceOfNullEntry(obj *object.Object, key string) []value.Step {
	for _, argument := range []string{"data", "data_wo", "binary_data", "binary_data_wo"} {
		entries := obj.Resource.Body().Attr(argument)
		if at, isWritten := entries.Find(key); isWritten {
			return entries.Member(at).Trace()
		}
	}
	return nil
}

func rejectionSubject(rejection apiserver.Rejection) string {
	outer, _, isNested := strings.Cut(rejection.Missing, ".")
	dotIsInKey := strings.Contains(outer, "[")
	if isNested && !dotIsInKey {
		return subjectOf(rejection.Node, outer) // All that a missing block should hold is one fault.
	}
	return subjectOf(rejection.Node, rejection.Missing)
}
