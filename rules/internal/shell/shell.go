// Package shell reads scripts, as far as rules need to know what they run and write.
package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Command is one simple command, with the variables that are assigned before it.
type Command struct {
	// Assignments are as in NAME=value.
	Assignments []string
	// Words have their quotes removed. Variables and substitutions stay as they are written.
	Words []string
	// Outputs are the files that standard output is redirected to.
	Outputs []string
	// Input is the text of a here-document.
	Input string
}

// Commands returns those of a script in order, the ones in substitutions, branches and loops too.
// Provisioners also run PowerShell and cmd, so a script that is not shell is read line by line.
func Commands(script string) []Command {
	script = strings.ReplaceAll(script, "\r\n", "\n")
	if commands, isShell := parse(script); isShell {
		return commands
	}
	var commands []Command
	for line := range strings.Lines(strings.NewReplacer("`\n", " ", "^\n", " ", "\\\n", " ").Replace(script)) {
		found, isShell := parse(line)
		if !isShell {
			found = []Command{{Words: strings.FieldsFunc(line, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"'(){};&`, r) })}}
		}
		commands = append(commands, found...)
	}
	return commands
}

// maxNesting keeps the parser, which recurses, from scripts that nobody writes.
const maxNesting = 32

func isTooDeep(script string) bool {
	depth := 0
	for _, char := range script {
		switch char {
		case '(', '{':
			depth++
		case ')', '}':
			depth = max(0, depth-1)
		}
		if depth > maxNesting {
			return true
		}
	}
	// Branches and pipelines nest too, with no brackets.
	return len(script) > 64<<10
}

func parse(script string) (commands []Command, isShell bool) {
	if isTooDeep(script) {
		return nil, false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return nil, false
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if statement, isStatement := node.(*syntax.Stmt); isStatement {
			commands = append(commands, commandOf(script, statement))
		}
		return true
	})
	return commands, true
}

func commandOf(script string, statement *syntax.Stmt) Command {
	var command Command
	var assignments []*syntax.Assign
	switch run := statement.Cmd.(type) {
	case *syntax.DeclClause:
		assignments = run.Args
	case *syntax.CallExpr:
		assignments = run.Assigns
		for _, word := range run.Args {
			command.Words = append(command.Words, unquoted(script, word.Parts))
		}
	}
	for _, assignment := range assignments {
		switch {
		case assignment.Value == nil:
		case assignment.Name == nil:
			// export "NAME=value"
			command.Assignments = append(command.Assignments, unquoted(script, assignment.Value.Parts))
		default:
			command.Assignments = append(command.Assignments, assignment.Name.Value+"="+unquoted(script, assignment.Value.Parts))
		}
	}
	for _, redirect := range statement.Redirs {
		if redirect.Hdoc != nil {
			command.Input = unquoted(script, redirect.Hdoc.Parts)
		}
		writes := slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.AppAll}, redirect.Op)
		if writes && (redirect.N == nil || redirect.N.Value == "1") {
			command.Outputs = append(command.Outputs, unquoted(script, redirect.Word.Parts))
		}
	}
	return command
}

func unquoted(script string, parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(part.Value)
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(unquoted(script, part.Parts))
		default:
			text.WriteString(script[part.Pos().Offset():part.End().Offset()])
		}
	}
	return text.String()
}

// AllWords returns the words of a program, with each that is itself a script, as after sh -c, taken apart.
func AllWords(words []string) []string {
	// Each level needs its own quoting, so real programs have few.
	for range 3 {
		var apart []string
		for _, word := range words {
			if !strings.ContainsAny(word, " \n") || strings.HasPrefix(word, "$(") && strings.HasSuffix(word, ")") {
				apart = append(apart, word)
				continue
			}
			for _, command := range Commands(word) {
				apart = append(apart, command.Words...)
			}
		}
		words = apart
	}
	return words
}
