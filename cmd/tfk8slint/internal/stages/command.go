// Package stages presents the applies that bring a root up, as commands and as a diagram.
package stages

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/cmd/tfk8slint/internal/files"
	"github.com/tfk8slint/tfk8slint/cmd/tfk8slint/internal/format"
	"github.com/tfk8slint/tfk8slint/lint"
)

// Root is a root's stages, with the way to run them.
type Root struct {
	lint.RootStages
	// program is terraform or tofu.
	program string
	// flags are quoted for a shell. They give Terraform the variables that the stages assume.
	flags []string
	// environment names the shell variables that the flags expand, in place of --var values.
	environment []string
}

// Roots prepares the report that options gave. Options.Dir must be the working directory.
func Roots(report *lint.StageReport, options lint.Options) []Root {
	var roots []Root
	for _, staged := range report.Roots {
		dir := files.Absolute(options.Dir, staged.Path)
		root := Root{RootStages: staged, program: programFor(dir)}
		var variables []lint.Variable
		for _, name := range staged.VarFiles {
			variables = append(variables, lint.Variable{File: name})
		}
		for _, variable := range append(variables, options.Variables...) {
			if variable.File != "" && staged.Terragrunt {
				// Terragrunt runs Terraform in a copy.
				root.flags = append(root.flags, "-var-file="+quote(files.Absolute(options.Dir, variable.File)))
				continue
			}
			if variable.File != "" {
				// Terraform opens the file after -chdir.
				root.flags = append(root.flags, "-var-file="+quote(files.Relative(dir, files.Absolute(options.Dir, variable.File))))
				continue
			}
			// A value may be a secret. ":?" stops the shell rather than let a default be applied.
			name := "TF_VAR_" + notInShellName.ReplaceAllString(variable.Name, "_")
			root.flags = append(root.flags, fmt.Sprintf(`-var=%s="${%s:?}"`, quote(variable.Name), name))
			if !slices.Contains(root.environment, name) {
				root.environment = append(root.environment, name)
			}
		}
		roots = append(roots, root)
	}
	return roots
}

func programFor(dir string) string {
	entries, _ := os.ReadDir(dir) // The engine has reported a folder that cannot be read.
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && filepath.Ext(strings.TrimSuffix(name, ".json")) == ".tofu" {
			return "tofu"
		}
	}
	return "terraform"
}

func (r Root) command(stage lint.Stage) string {
	words := []string{r.program}
	if r.Terragrunt {
		words = []string{"terragrunt", "run", "--working-dir", quote(r.Path), "--"}
	} else if r.Path != "." {
		words = append(words, "-chdir="+quote(r.Path))
	}
	if r.Workspace != "" {
		words = slices.Insert(words, 0, "TF_WORKSPACE="+quote(r.Workspace))
	}
	words = append(append(words, "apply"), r.flags...)
	for _, target := range stage.Targets {
		words = append(words, "-target="+quote(target))
	}
	return strings.Join(words, " ")
}

var (
	plainWord      = regexp.MustCompile(`^[\w./+@:,-]+$`)
	notInShellName = regexp.MustCompile(`\W`)
)

// quote makes text one word for a POSIX shell, on one line that is safe on a terminal.
func quote(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	if format.Printable(text) == text {
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	var escaped strings.Builder
	for _, char := range []byte(text) {
		if char < ' ' || char > '~' || strings.IndexByte(`\'!`, char) >= 0 {
			fmt.Fprintf(&escaped, `\%03o`, char)
		} else {
			escaped.WriteByte(char)
		}
	}
	return "$'" + escaped.String() + "'"
}

// name is what to call the root in a sentence.
func (r Root) name() string {
	name := format.Printable(r.Path)
	if r.Path == "." {
		name = "This root"
	}
	return name + r.inEnvironment()
}

func (r Root) inEnvironment() string {
	if r.Environment == "" {
		return ""
	}
	return " (" + format.Printable(r.Environment) + ")"
}
