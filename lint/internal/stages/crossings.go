package stages

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfk8slint/tfk8slint/lint/internal/module"
	"github.com/tfk8slint/tfk8slint/lint/internal/report"
	"github.com/tfk8slint/tfk8slint/lint/internal/source"
)

// describeSplit adds to each root what its blocks use, and the references that lead into an earlier one.
// It returns the type of the backend.
func describeSplit(m *module.Module, roots []report.SplitRoot, locate func(hcl.Range) report.Location) (backend string) {
	s := splitter{module: m, roots: roots, locate: locate, home: map[string]int{}, outputs: map[string]string{}}
	for i := range roots {
		root := &roots[i]
		root.Folder, root.Uses, root.Outputs, root.References = fmt.Sprintf("root-%d", i+1), []string{}, []report.SplitOutput{}, []report.SplitReference{}
		for _, address := range root.Resources {
			top := topOfAddress(address)
			s.home[top] = i
			if top != address && !slices.Contains(root.Parted, top) {
				root.Parted = append(root.Parted, top)
			}
		}
	}
	for i := range roots {
		s.describe(i)
	}
	for _, file := range m.Files {
		for _, block := range blocksOf(file) {
			if inner := module.Child(block.Body, "backend"); block.Type == "terraform" && inner != nil && len(inner.Labels) == 1 {
				backend = inner.Labels[0]
			} else if block.Type == "terraform" && module.Child(block.Body, "cloud") != nil {
				backend = "remote"
			}
		}
	}
	return backend
}

func blocksOf(file *source.File) hclsyntax.Blocks {
	if file.Body == nil {
		return nil
	}
	return file.Body.Blocks
}

var topPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[^.]+\.[^.\[]+`) })

func topOfAddress(address string) string { return topPattern().FindString(address) }

type splitter struct {
	module *module.Module
	roots  []report.SplitRoot
	locate func(hcl.Range) report.Location
	// home gives the root of each resource and module of the root module, and outputs the name for each expression.
	home    map[string]int
	outputs map[string]string
	// current is the root being described, and used what it has been found to use.
	current int
	used    map[string]bool
}

func (s *splitter) describe(i int) {
	s.current, s.used = i, map[string]bool{}
	root, isLast := &s.roots[i], i == len(s.roots)-1
	for _, object := range s.module.Objects {
		home, hasState := s.home[object.String()]
		// What has no state, and whatever no earlier root takes, stays where it is.
		if slices.Contains(root.Parted, object.String()) || hasState && home == i || !hasState && isLast {
			s.addObject(object)
		}
	}
	if isLast {
		root.Folder = "."
		for _, name := range slices.Sorted(maps.Keys(s.module.Outputs)) {
			s.addBody(s.module.Outputs[name].Body)
		}
		for _, name := range slices.Sorted(maps.Keys(s.module.Locals)) {
			s.use("local."+name, func() { s.addExpression(s.module.Locals[name].Expr, false) })
		}
		for _, provider := range s.module.Providers {
			s.addProvider(provider)
		}
	}
	root.Uses = slices.AppendSeq(root.Uses, maps.Keys(s.used))
	root.Uses = slices.DeleteFunc(root.Uses, func(name string) bool { _, hasState := s.home[name]; return hasState })
	slices.Sort(root.Uses)
	slices.SortFunc(root.References, func(a, b report.SplitReference) int { return report.Compare(a.Location, b.Location) })
}

func (s *splitter) use(name string, add func()) {
	if !s.used[name] {
		s.used[name] = true
		add()
	}
}

func (s *splitter) addObject(object *module.Object) {
	s.use(object.String(), func() {
		body := object.Block.Body
		s.addBody(body)
		for _, provider := range s.module.Providers {
			if s.configures(provider, object) {
				s.addProvider(provider)
			}
		}
	})
}

// configures reports whether a block uses a provider. A module may inherit any but those that wait for this root.
func (s *splitter) configures(provider *module.Provider, object *module.Object) bool {
	body, name := object.Block.Body, strings.TrimSuffix(provider.Local+"."+provider.Alias, ".")
	for _, argument := range []string{"provider", "providers"} {
		if named := body.Attributes[argument]; named != nil {
			return slices.ContainsFunc(named.Expr.Variables(), func(use hcl.Traversal) bool { return strings.Join(module.TraversalNames(use), ".") == name })
		}
	}
	if object.Mode != module.Call {
		local, _, _ := strings.Cut(object.Type, "_")
		return name == local
	}
	return provider.Alias == "" && (s.current == len(s.roots)-1 || !s.waitsForCurrent(provider))
}

// waitsForCurrent reports whether a provider reads something of the root being described, or of a later one.
func (s *splitter) waitsForCurrent(provider *module.Provider) bool {
	trial := *s
	trial.roots, trial.outputs, trial.used, trial.current = make([]report.SplitRoot, len(s.roots)+1), map[string]string{}, map[string]bool{}, len(s.roots)
	trial.addBody(provider.Block.Body)
	return slices.ContainsFunc(trial.roots[trial.current].References, func(r report.SplitReference) bool { return r.From > s.current })
}

func (s *splitter) addProvider(provider *module.Provider) {
	s.use(strings.TrimSuffix("provider."+provider.Local+"."+provider.Alias, "."), func() { s.addBody(provider.Block.Body) })
}

func (s *splitter) addBody(body *hclsyntax.Body) {
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		if name != "provider" && name != "providers" && name != "ignore_changes" {
			s.addExpression(body.Attributes[name].Expr, name == "depends_on" || name == "replace_triggered_by")
		}
	}
	for _, block := range body.Blocks {
		s.addBody(block.Body)
	}
}

func (s *splitter) addExpression(expr hclsyntax.Expression, onlyOrders bool) {
	for _, use := range expr.Variables() {
		names := append(module.TraversalNames(use), "", "")
		top := names[0] + "." + names[1]
		name := module.Name{Mode: module.Call, Label: names[1]}
		if names[0] == "data" || names[0] == "ephemeral" {
			name = module.Name{Mode: map[string]module.Mode{"data": module.Data, "ephemeral": module.Ephemeral}[names[0]], Type: names[1], Label: names[2]}
		}
		switch home, hasState := s.home[top]; {
		case hasState && home < s.current:
			s.addCrossing(use, home, onlyOrders)
		case hasState:
		case names[0] == "var":
			s.used[top] = true
		case names[0] == "local" && s.module.Locals[names[1]] != nil:
			s.use(top, func() { s.addExpression(s.module.Locals[names[1]].Expr, false) })
		case (names[0] == "module" || name.Mode != module.Call) && s.module.ByName[name] != nil:
			s.addObject(s.module.ByName[name])
		}
	}
}

var notInName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\pL\pN]+`) })

func (s *splitter) addCrossing(use hcl.Traversal, from int, onlyOrders bool) {
	written := string(hclwrite.TokensForTraversal(use).Bytes())
	reference := report.SplitReference{Location: s.locate(use.SourceRange()), Expression: written, From: from + 1}
	if !onlyOrders {
		if s.outputs[written] == "" {
			name := strings.Trim(notInName().ReplaceAllString(strings.TrimPrefix(written, "module."), "_"), "_")
			for slices.Contains(slices.Collect(maps.Values(s.outputs)), name) {
				name += "_"
			}
			s.outputs[written], s.roots[from].Outputs = name, append(s.roots[from].Outputs, report.SplitOutput{Name: name, Value: written})
		}
		reference.Replacement = fmt.Sprintf("data.terraform_remote_state.root_%d.outputs.%s", from+1, s.outputs[written])
	}
	s.roots[s.current].References = append(s.roots[s.current].References, reference)
}
