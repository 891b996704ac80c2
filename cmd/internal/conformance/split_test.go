//go:build conformance

package conformance

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfk8slint/tfk8slint/lint"
)

var stateCommands = regexp.MustCompile(`(?ms)^  work=.*?^  rm -r "\$work"$`)

// TestSplit applies a root, and then splits it as "tfk8slint stages" says.
func TestSplit(t *testing.T) {
	requireTools(t)
	t.Parallel()
	for _, name := range []string{"lookup-and-local-between", "cluster-chart-resource-across-modules", "count-and-for-each-modules"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			original := fixture(t, "stages/"+name, setup{}).files
			dir := original.checkOut(t)
			printed := string(tfk8slint(t, dir, "stages"))
			roots := decode[lint.StageReport](t, tfk8slint(t, dir, "stages", "--format", "json")).Roots[0].Split
			script := stateCommands.FindString(printed)
			if len(roots) < 2 || script == "" {
				t.Fatalf("no split is printed:\n%s", printed)
			}
			d := deploy(t, change{before: original})
			resources := d.managedResources()

			split := maps.Clone(original)
			for i, root := range roots {
				part := partOf(t, original["main.tf"], roots, i)
				split[path.Join(root.Folder, "main.tf")] = part + additionsTo(printed, i+1)
				split.moveModules(part, root.Folder)
			}
			requireClean(t, split)
			d.edit(split)
			d.paste(script)

			var moved []string
			for _, root := range roots {
				d.root = root.Folder
				d.succeed("plan", "-detailed-exitcode")
				moved = append(moved, d.managedResources()...)
			}
			if slices.Sort(moved); !slices.Equal(moved, resources) {
				t.Errorf("the states hold %q, and the one state held %q", moved, resources)
			}
			d.requireLosses(d.deployed)
		})
	}
}

var localSource = regexp.MustCompile(`source += "\./(\w+)"`)

// moveModules takes the modules that a root calls into its folder.
func (f files) moveModules(root, folder string) {
	for _, source := range localSource.FindAllStringSubmatch(root, -1) {
		for name, content := range maps.Clone(f) {
			if strings.HasPrefix(name, source[1]+"/") {
				delete(f, name)
				f[path.Join(folder, name)] = content
			}
		}
	}
}

func (w *workspace) managedResources() []string {
	w.t.Helper()
	return slices.DeleteFunc(slices.Sorted(strings.Lines(w.succeed("state", "list").log)), func(address string) bool {
		return strings.Contains("."+address, ".data.")
	})
}

// additionsTo returns the outputs and lookups that are printed for a root.
func additionsTo(printed string, number int) (code string) {
	for _, section := range regexp.MustCompile(`(?m)^Add to root `+strconv.Itoa(number)+`:\n((?:(?:  .*)?\n)+)`).FindAllStringSubmatch(printed, -1) {
		code += section[1]
	}
	return code
}

// partOf returns what one root of a split takes from the root module's only file.
func partOf(t *testing.T, text string, roots []lint.SplitRoot, i int) string {
	t.Helper()
	root, isLast := roots[i], i == len(roots)-1
	for _, reference := range slices.Backward(root.References) {
		rest := text[reference.Range.End.Byte:]
		if reference.Replacement == "" {
			rest = strings.TrimPrefix(rest, ",")
		}
		text = text[:reference.Range.Start.Byte] + reference.Replacement + rest
	}
	belongs := func(name string) bool {
		if isLast {
			return !slices.ContainsFunc(roots[:i], func(earlier lint.SplitRoot) bool { return slices.Contains(earlier.Resources, name) })
		}
		return name == "terraform" || slices.Contains(root.Resources, name) || slices.Contains(root.Uses, name)
	}
	file, diagnostics := hclwrite.ParseConfig([]byte(text), "main.tf", hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	for _, block := range file.Body().Blocks() {
		if block.Type() == "locals" {
			for name := range block.Body().Attributes() {
				if !belongs("local." + name) {
					block.Body().RemoveAttribute(name)
				}
			}
		} else if !belongs(addressOf(block)) {
			file.Body().RemoveBlock(block)
		}
	}
	return string(file.Bytes())
}

// addressOf names a block as the split does.
func addressOf(block *hclwrite.Block) string {
	name := strings.Join(append([]string{block.Type()}, block.Labels()...), ".")
	return strings.TrimPrefix(strings.Replace(name, "variable.", "var.", 1), "resource.")
}
