package eval

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfk8slint/tfk8slint/lint/cache"
	"github.com/tfk8slint/tfk8slint/lint/functions"
	"github.com/tfk8slint/tfk8slint/lint/module"
	"github.com/tfk8slint/tfk8slint/lint/source"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

const badTemplate = "the template has a syntax error"

type parsedTemplate struct {
	expr    hclsyntax.Expression
	problem *source.Problem
	// variables holds the first use of each variable.
	variables []hcl.Traversal
}

// templateKey holds the text itself, so that no change to a file can make an entry stale.
type templateKey struct{ path, text string }

// parsedTemplates serves all roots, since the templates of a module are those of each root that calls it.
var parsedTemplates = cache.NewFading[templateKey, parsedTemplate](8 << 20)

// templateOf returns a template that is parsed once, however many roots and instances render it.
func templateOf(path, text string) parsedTemplate {
	return parsedTemplates.Get(templateKey{path, text}, func() (parsedTemplate, int) {
		// Plain text is kept as it is, and each interpolation becomes some nodes.
		const bytesPerSequence = 600
		sequences := strings.Count(text, "${") + strings.Count(text, "%{")
		return parseTemplate(path, text), 2*len(text) + bytesPerSequence*(1+sequences)
	})
}

func parseTemplate(path, text string) parsedTemplate {
	expr, problem := source.ParseTemplate([]byte(text), path, hcl.InitialPos)
	if problem != nil {
		return parsedTemplate{problem: problem}
	}
	seen := map[string]bool{}
	return parsedTemplate{expr: expr, variables: slices.DeleteFunc(expr.Variables(), func(use hcl.Traversal) bool {
		repeated := seen[use.RootName()]
		seen[use.RootName()] = true
		return repeated
	})}
}

func (r *Root) templateFile(c *functions.Call) value.Value {
	return r.WithFile(c.Name, c.Args[0], func(file *source.File) value.Value {
		if v, unreadable := r.Unreadable(file); unreadable {
			return v
		}
		parsed, done := r.templates[file.Path]
		if !done {
			parsed = templateOf(file.Path, string(file.Bytes))
			r.templates[file.Path] = parsed
		}
		if problem := parsed.problem; problem != nil && !problem.IsLimit() {
			const detail = "renders a template that does not parse"
			failed := value.Mistake("templatefile", badTemplate, `Call to function "templatefile" failed`, detail)
			return failed.WrittenAt(value.FixedPlace(problem.Range))
		}
		return r.render(parsed, c.Args[1])
	})
}

func (r *Root) templateString(c *functions.Call) value.Value {
	return r.renderText(c.Args[0], c.Args[1])
}

// renderText renders a template that is a value. If it is a whole file, its lines are that file's.
func (r *Root) renderText(template, variables value.Value) value.Value {
	if !template.Is(value.String) {
		return r.EachSide(template, func(v value.Value) value.Value { return r.Derive("templatestring", v) })
	}
	name := template.SoleFile()
	if string(r.Source(name)) != template.Str() {
		name = ""
	}
	// Parsing costs by the byte, and more for each interpolation.
	if !r.Spend(len(template.Str())/4 + 16*strings.Count(template.Str(), "{")) {
		return r.OverBudget()
	}
	parsed := templateOf(name, template.Str())
	result := r.Convert(r.render(parsed, variables), cty.String, nil)
	if result.Is(value.Failed) && template.Secret() {
		result = value.Fail("templatestring", badTemplate) // The details would repeat a part of the template.
	}
	return result.Conceal(template.Secrecy())
}

func (r *Root) render(template parsedTemplate, variables value.Value) value.Value {
	if problem := template.problem; problem != nil {
		if problem.IsLimit() {
			r.ComplainHere(problem.Message + " in the template")
			return r.OverBudget()
		}
		return value.Fail("templatefile", badTemplate)
	}
	return r.EachSide(variables, func(variables value.Value) value.Value {
		variables = variables.Expanded()
		if variables.UnknownAtPlan() {
			return r.Derive("templatefile", variables)
		}
		if !r.Spend(len(template.variables)) {
			return r.OverBudget()
		}
		s := scope{root: r}
		for _, traversal := range template.variables {
			name := traversal.RootName()
			// Terraform demands every variable that the template names, even in a dead branch.
			given := r.Attribute(variables, name)
			if given.Is(value.Failed) && variables.Is(value.Map) && !variables.Has(name) {
				detail := "renders a template that needs the variable " + name + ", which it is not given"
				const predicts = "vars map does not contain key"
				failed := value.MistakeIn(variables, "templatefile", "no such attribute", predicts, detail)
				return failed.WrittenAt(traversalPlace(traversal))
			}
			if given.Is(value.Failed) {
				return given
			}
			s = s.with(name, given)
		}
		if slices.ContainsFunc(variables.Keys(), func(name string) bool { return !hclsyntax.ValidIdentifier(name) }) {
			return value.Fail("templatefile", "invalid template variable name")
		}
		return s.eval(template.expr).At(nil)
	})
}

func (s scope) template(expr *hclsyntax.TemplateExpr) value.Value {
	if literal, ok := module.LiteralText(expr); ok && expr.SrcRange.Start.Line == expr.SrcRange.End.Line {
		return concealCredentials(s.root.literal(value.OfText(literal), expr.SrcRange.Filename)).WrittenAt(expr)
	}
	parts := s.evalAll(expr.Parts)
	if s.root.Wrapper != nil && expr.SrcRange.Start.Line < expr.SrcRange.End.Line {
		// A generated file can have holes, but not two texts.
		for i, part := range parts {
			parts[i] = s.root.ForgetSides(part)
		}
	}
	return s.root.EachSideOfAll(parts, func(parts []value.Value) value.Value {
		return concealCredentials(s.root.Concatenate(parts, expr.Parts)).WrittenAt(expr)
	})
}
