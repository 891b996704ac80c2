package render

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// Document is one object that a chart renders.
type Document struct {
	// Object has unknown text where the renders differ. Renders share it, so it must not be changed.
	Object Table
	// Results keeps what others have worked out of Object. Documents with one Object share it.
	Results  *sync.Map
	Template *Template
	// Certain is false if something unknown decides whether the object is there.
	Certain bool
	// Blind is true if its template has looked something up, or looked into something unknown.
	Blind bool
	// InCRDs is true for a file of crds/, which Helm installs first, unless it is there already.
	InCRDs bool

	file   string
	output *output
	// text is the part of the output that holds the document.
	text string
	// firstLine is the line of the output at which the text starts, counting from 0.
	firstLine int
	// itemPath leads to the object, if the document is a list of them.
	itemPath []string
}

// Kind returns the object's kind, which may be unknown text.
func (d *Document) Kind() string { return TextAt(d.Object, "kind") }

// Name returns the object's metadata.name, which may be unknown text.
func (d *Document) Name() string { return TextAt(d.Object, "metadata", "name") }

// Hooks returns the events that the object is created for, or nothing for a part of the release itself.
func (d *Document) Hooks() []string { return hooksOf(d.Object) }

// IsForLater is true for a hook that an install does not create, such as a test.
func (d *Document) IsForLater() bool { return isForLater(d.Object) }

func hooksOf(object Table) []string {
	events := strings.ToLower(TextAt(object, "metadata", "annotations", "helm.sh/hook"))
	return strings.FieldsFunc(events, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func isForLater(object Table) bool {
	hooks := hooksOf(object)
	return len(hooks) > 0 && !slices.Contains(hooks, "pre-install") && !slices.Contains(hooks, "post-install")
}

var hookEvents = []string{
	"pre-install", "post-install",
	"pre-delete", "post-delete",
	"pre-upgrade", "post-upgrade",
	"pre-rollback", "post-rollback",
	"test", "test-success",
}

// hasUnsupportedHook is true for an object that Helm skips, such as one with Helm 2's crd-install.
func hasUnsupportedHook(object Table) bool {
	events, isHook := At(object, "metadata", "annotations", "helm.sh/hook").(string)
	return isHook && slices.ContainsFunc(strings.Split(events, ","), func(event string) bool {
		return !isUnknown(event) && !slices.Contains(hookEvents, strings.ToLower(strings.TrimSpace(event)))
	})
}

// documents cuts an output where Helm does, at each line that starts with three dashes, and decodes the parts.
// Of several failures it returns the first that is proven.
func (o *output) documents(file string) (found []*Document, failure *Failure) {
	if isNotes(file) {
		return nil, nil
	}
	// Dashes on the first line cut too.
	body := strings.TrimPrefix(strings.TrimLeftFunc(o.text, unicode.IsSpace), "---")
	line := leadingLineEnds(o.text)
	for part := range strings.SplitSeq(body, "\n---") {
		document := Document{
			Template:  o.template,
			Blind:     o.blind,
			file:      file,
			output:    o,
			text:      strings.TrimSpace(part),
			firstLine: line + leadingLineEnds(part),
		}
		line += strings.Count(part, "\n") + 1

		objects, mistake := document.decode()
		found = append(found, objects...)
		if mistake != nil && (failure == nil || failure.unproven) {
			failure = mistake
		}
	}
	return found, failure
}

// leadingLineEnds counts the line ends in the white space that a text starts with.
func leadingLineEnds(text string) int {
	rest := strings.TrimLeftFunc(text, unicode.IsSpace)
	return strings.Count(text[:len(text)-len(rest)], "\n")
}

// decode returns the document's object, or the items of a list of them.
func (d *Document) decode() ([]*Document, *Failure) {
	parsed := d.Template.parseYAML(d.text)
	if parsed.failure != nil {
		return nil, d.failureAt(parsed.failedLine, *parsed.failure)
	}
	if parsed.content == nil {
		return nil, nil
	}
	object, isTable := parsed.content.(Table)
	if !isTable {
		return nil, d.failureAt(0, Failure{Stage: InYAML, Message: "it is not a mapping", unproven: isUnknown(d.text)})
	}
	if len(object) == 0 {
		return nil, nil
	}
	if object["kind"] == nil || object["apiVersion"] == nil {
		if isForLater(object) {
			return nil, nil // An install does not make an object of it.
		}
		return nil, d.failureAt(0, Failure{
			Stage:    InObject,
			Message:  "it lacks kind or apiVersion",
			unproven: parsed.incomplete,
		})
	}
	// In crds/, Helm does not look at hooks.
	if hasUnsupportedHook(object) && !strings.HasPrefix(d.Template.name, "crds/") {
		return nil, nil
	}
	if items, isList := object["items"].([]any); isList || object["kind"] == "List" {
		return d.splitInto(items), nil
	}
	d.Object = object
	d.Results = &parsed.results
	return []*Document{d}, nil
}

// splitInto returns a document for each object of a list.
func (d *Document) splitInto(items []any) (documents []*Document) {
	for i, item := range items {
		if object, isObject := item.(Table); isObject {
			one := *d
			one.Object = object
			one.Results = new(sync.Map)
			one.itemPath = []string{"items", strconv.Itoa(i)}
			documents = append(documents, &one)
		}
	}
	return documents
}

// failureAt places a failure at a line of the document, counting from 0.
func (d *Document) failureAt(line int, failure Failure) *Failure {
	failure.Template = d.Template
	failure.Line = d.output.templateLine(d.firstLine + line)
	failure.file = d.file
	return &failure
}
