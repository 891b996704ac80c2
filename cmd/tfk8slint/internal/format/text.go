package format

import (
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
)

// style is the parameter of an ANSI "select graphic rendition" sequence.
type style string

const (
	bold   style = "1"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	blue   style = "1;34"
	cyan   style = "1;36"
)

// maxListed is how many roots, instances or modules the text names before it counts the rest.
const maxListed = 3

// printer writes text, in colour or not.
type printer struct {
	w     io.Writer
	color bool
}

func (p printer) paint(s style, text string) string {
	if !p.color {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func severityStyle(severity lint.Severity) style {
	switch severity {
	case lint.Error:
		return red
	case lint.Warning:
		return yellow
	default:
		return cyan
	}
}

func writeText(out *output) error {
	stdout := printer{out.stdout, out.Color}
	for _, finding := range out.Findings {
		stdout.finding(finding)
	}
	for _, notice := range out.Notices {
		stdout.headline(cyan, "notice", notice.Message, notice.Location)
		fmt.Fprintln(out.stdout)
	}
	// Errors come last, where a long report does not scroll them away.
	if err := out.stdout.Flush(); err != nil {
		return err
	}
	stderr := printer{out.stderr, out.ErrorColor}
	checked := out.Summary.Files > 0 || len(out.Findings) > 0 || len(out.Errors) == 0
	for i, failure := range out.Errors {
		stderr.headline(red, "error", failure.Message, failure.Location)
		if checked || i < len(out.Errors)-1 {
			fmt.Fprintln(out.stderr)
		}
	}
	if checked {
		stdout.summary(out)
	}
	return nil
}

// headline prints a message, its place and the source line. It returns the margin's indent.
func (p printer) headline(s style, label, message string, location lint.Location) string {
	fmt.Fprintf(p.w, "%s: %s\n", p.paint(s, label), p.paint(bold, sentence(message)))
	number := strconv.Itoa(location.Range.Start.Line)
	indent := strings.Repeat(" ", len(number)+1)
	if location.File != "" {
		fmt.Fprintf(p.w, "%s%s %s\n", indent, p.paint(blue, "-->"), Place(location))
	}
	if location.Range.Start.Line > 0 && location.Excerpt != "" {
		line, offset, width := excerpt(location)
		bar := p.paint(blue, "|")
		fmt.Fprintf(p.w, "%s %s\n", indent, bar)
		fmt.Fprintf(p.w, " %s %s %s\n", p.paint(blue, number), bar, line)
		fmt.Fprintf(p.w, "%s %s %s%s\n", indent, bar, strings.Repeat(" ", offset), p.paint(s, strings.Repeat("^", width)))
	}
	return indent
}

func (p printer) finding(finding lint.Finding) {
	label := fmt.Sprintf("%s[%s]", finding.Severity, Printable(finding.Rule))
	indent := p.headline(severityStyle(finding.Severity), label, finding.Message, finding.Location)
	note := func(label, text string) {
		if text != "" {
			fmt.Fprintf(p.w, "%s %s %s %s\n", indent, p.paint(blue, "="), p.paint(bold, label+":"), text)
		}
	}
	for _, cause := range finding.Trace {
		note("trace", step(cause))
	}
	if len(finding.Instances) > 1 {
		note("affects", some(finding.Instances))
	}
	if len(finding.Roots) > 1 || len(finding.Roots) == 1 && finding.Roots[0] != path.Dir(finding.File) && finding.Roots[0] != "." {
		note("reached from", some(finding.Roots))
	}
	note("environments", some(finding.Environments))
	note(moment(finding.When), sentence(finding.Predicts))
	note("help", sentence(finding.Help))
	if finding.Fix != nil {
		note("--fix can do this", sentence(finding.Fix.Title))
	}
	fmt.Fprintln(p.w)
}

// some names the first few items and counts the rest.
func some(items []string) string {
	if len(items) <= maxListed+1 {
		return sentence(strings.Join(items, ", "))
	}
	return fmt.Sprintf("%s and %d more", sentence(strings.Join(items[:maxListed], ", ")), len(items)-maxListed)
}

func (p printer) summary(out *output) {
	counts := map[lint.Severity]int{}
	fixable := 0
	for _, finding := range out.Findings {
		counts[finding.Severity]++
		if finding.Fix != nil {
			fixable++
		}
	}
	var totals []string
	for severity := lint.Error; severity >= lint.Info; severity-- {
		noun := severity.String()
		if severity == lint.Info {
			noun = "info finding"
		}
		if counts[severity] > 0 {
			totals = append(totals, p.paint(severityStyle(severity), Count(counts[severity], noun)))
		}
	}
	switch {
	case len(totals) > 0:
	case len(out.Errors) > 0:
		totals = []string{"No findings"}
	default:
		totals = []string{p.paint(green, "No findings")}
	}
	fmt.Fprintf(p.w, "%s in %s (%s).", strings.Join(totals, ", "), Count(out.Summary.Files, "file"), Count(out.Summary.Roots, "root"))
	if fixable > 0 {
		fmt.Fprintf(p.w, " --fix can repair %d.", fixable)
	}
	fmt.Fprintln(p.w)
	if out.Baselined > 0 {
		fmt.Fprintf(p.w, "The baseline hides %s.\n", Count(out.Baselined, "finding"))
	}
	if out.hiddenInfo > 0 {
		fmt.Fprintf(p.w, "--show-info shows %s.\n", Count(out.hiddenInfo, "info finding"))
	}
	if unread := out.Summary.UnreadModules; len(unread) > 0 {
		fmt.Fprintf(p.w, "%s not on disk, so not read: %s.\n", Count(len(unread), "module"), some(unread))
	}
	if len(out.Errors) > 0 {
		fmt.Fprintf(p.w, "%s: %s kept something from being checked.\n", p.paint(red, "Incomplete"), Count(len(out.Errors), "problem"))
	}
}
