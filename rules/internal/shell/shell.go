// Package shell reads scripts, as far as rules need to know what they run and write.
package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// The parser recurses, so a script is bounded in size, and with that in depth.
const maxScriptBytes = 64 << 10

// Command is one simple command, with the variables that are assigned before it.
type Command struct {
	// Assignments are as in NAME=value.
	Assignments []string
	// Words have their quotes removed. Variables and substitutions stay as they are written.
	Words []string
	// Outputs are the files that standard output is redirected to.
	Outputs []string
}

// Commands returns those of a script in order, the ones in substitutions, branches and loops too.
// Reading stops at the first statement that is not shell.
func Commands(script string) []Command {
	script = strings.ReplaceAll(script[:min(len(script), maxScriptBytes)], "\r\n", "\n")
	var commands []Command
	for statement, err := range syntax.NewParser().StmtsSeq(strings.NewReader(script)) {
		if err != nil {
			break
		}
		syntax.Walk(statement, func(node syntax.Node) bool {
			if statement, isStatement := node.(*syntax.Stmt); isStatement {
				commands = append(commands, commandOf(script, statement))
			}
			return true
		})
	}
	return commands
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
		if assignment.Name != nil && assignment.Value != nil {
			command.Assignments = append(command.Assignments, assignment.Name.Value+"="+unquoted(script, assignment.Value.Parts))
		}
	}
	for _, redirect := range statement.Redirs {
		writes := redirect.Op == syntax.RdrOut || redirect.Op == syntax.AppOut || redirect.Op == syntax.RdrAll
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

// Program returns the commands of a program that is given as a list of words: the program itself,
// and those of a script that it hands to a shell with -c.
func Program(words []string) []Command {
	commands := []Command{{Words: words}}
	for i := 1; i+1 < len(words); i++ {
		if strings.HasPrefix(words[i], "-") && !strings.HasPrefix(words[i], "--") && strings.HasSuffix(words[i], "c") {
			commands = append(commands, Commands(words[i+1])...)
		}
	}
	return commands
}
