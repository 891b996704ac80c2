package main

import (
	_ "embed" // for the exceptions
	"errors"
	"fmt"
	"slices"
	"strings"
)

//go:embed exceptions.tsv
var exceptionsTSV string

var exceptionsTable = table{"exceptions.tsv", []string{"resource", "type", "arguments", "column", "value"}}

// An exception sets one cell of the mapping, where names and types do not tell what the provider does.
type exception struct {
	resource, owner, argument, column, value string
	used                                     bool
}

type exceptions []*exception

func loadExceptions() (exceptions, error) {
	rows, err := exceptionsTable.parse(exceptionsTSV)
	if err != nil {
		return nil, err
	}
	var all exceptions
	for _, row := range rows {
		if !slices.Contains([]string{"target", "conversion", "zero", "when", "blank"}, row[3]) {
			return nil, fmt.Errorf("%s cannot set the column %q", exceptionsTable.file, row[3])
		}
		for owner := range strings.SplitSeq(row[1], ",") {
			for argument := range strings.SplitSeq(row[2], ",") {
				all = append(all, &exception{resource: row[0], owner: owner, argument: argument, column: row[3], value: row[4]})
			}
		}
	}
	return all, nil
}

// of returns the cells that are set for an argument of a block, by column. The block becomes the Go type owner.
func (all exceptions) of(resource, owner, argument string) map[string]string {
	cells := map[string]string{}
	for _, e := range all {
		if e.argument == argument && (e.resource == "*" || e.resource == resource) &&
			(e.owner == "*" || strings.HasSuffix("."+owner, "."+e.owner)) {
			cells[e.column], e.used = e.value, true
		}
	}
	return cells
}

// allUsed fails for an exception that matched nothing, since it is misspelt or out of date.
func (all exceptions) allUsed() error {
	var failures []error
	for _, e := range all {
		if !e.used {
			failures = append(failures, fmt.Errorf("%s: nothing matches %s of %s", exceptionsTable.file, e.argument, e.owner))
		}
	}
	return errors.Join(failures...)
}
