package stages

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tfk8slint/tfk8slint/cmd/tfk8slint/internal/format"
)

// WriteText prints each root's commands with their reasons, and the split that would replace them.
func WriteText(w io.Writer, roots []Root) error {
	var sections, simple []string
	for _, root := range roots {
		var text strings.Builder
		switch {
		case len(root.Stages) == 0:
			root.writeObstacles(&text)
		case len(root.Stages) > 1:
			root.writeStages(&text)
		case len(roots) == 1:
			fmt.Fprintf(&text, "%s needs one apply:\n\n  %s\n", root.name(), root.command(root.Stages[0]))
			root.writeEnvironment(&text)
			if root.FromBase {
				root.writeSplit(&text, "A rebuild, or a change of its cluster, may need more. To prevent that")
			} else {
				root.writeSplit(&text, "A provider here depends on resources of the same root, which can break later plans. To prevent that")
			}
		default:
			simple = append(simple, root.inBrief())
			continue
		}
		if root.OtherErrors > 0 {
			fmt.Fprintf(&text, "\nIt also has %s that no order cures: see `tfk8slint %s`.\n", format.Count(root.OtherErrors, "error"), format.ShellWord(asPath(root.Path)))
		}
		sections = append(sections, text.String())
	}
	if len(simple) > 0 {
		sections = append(sections, "One apply is enough for "+format.Count(len(simple), "root")+":\n"+strings.Join(simple, ""))
		if slices.ContainsFunc(roots, func(root Root) bool { return len(root.Stages) == 1 && len(root.Split) > 1 }) {
			sections = append(sections, "Some feed a provider from their own resources. For the split that prevents that, name one root, and give --environment if it has several.\n")
		}
	}
	_, err := io.WriteString(w, strings.Join(sections, "\n"))
	return err
}

// asPath keeps a folder's name from being read as a flag or a subcommand.
func asPath(path string) string {
	if path == "." || strings.HasPrefix(path, "../") || strings.HasPrefix(path, "/") {
		return path
	}
	return "./" + path
}

func (r Root) inBrief() string {
	line := "  " + format.Printable(r.Path) + r.inEnvironment()
	if r.OtherErrors > 0 {
		line += " (but it has " + format.Count(r.OtherErrors, "error") + " that no order cures)"
	}
	return line + "\n"
}

func (r Root) writeObstacles(text *strings.Builder) {
	fmt.Fprintf(text, "%s cannot be brought up from %s by any order of applies:\n\n", r.name(), r.start())
	for _, obstacle := range r.Obstacles {
		fmt.Fprintf(text, "  - %s.\n", format.Printable(obstacle))
	}
}

// writeStages gives each command a line of its own. The reasons are not shell comments, because
// an interactive zsh would run them.
func (r Root) writeStages(text *strings.Builder) {
	fmt.Fprintf(text, "%s needs %d applies from %s:\n", r.name(), len(r.Stages), r.start())
	for _, stage := range r.Stages {
		fmt.Fprintf(text, "\n  %s\n", r.command(stage))
		label := "because"
		for reason := range strings.SplitSeq(stage.Reason, "; ") {
			fmt.Fprintf(text, "      %s %s\n", label, format.Printable(reason))
			label = "and"
		}
	}
	r.writeEnvironment(text)
	r.writeSplit(text, "To be rid of -target for good")
}

func (r Root) writeEnvironment(text *strings.Builder) {
	if len(r.environment) > 0 {
		fmt.Fprintf(text, "\nThe values of --var are not printed: set %s in the shell first.\n", strings.Join(r.environment, ", "))
	}
}

func (r Root) start() string {
	if r.FromBase {
		return "what is deployed"
	}
	return "empty state"
}
