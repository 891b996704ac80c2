// Command commits runs "tfk8slint --base PARENT" on real commits of public repositories, and prints
// what it says of each change, for someone to read against the diff. The totals and the times follow.
//
//	go run ./cmd/internal/commits [-reports FOLDER] CLONES BINARY
//
// CLONES has a clone owner+name for each row of repositories.tsv. Their work trees are overwritten.
// FOLDER gets each whole report, as owner+name@commit.json.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// repositories has a row for each public repository, with the commit at which its history ends.
//
//go:embed repositories.tsv
var repositories string

func main() {
	reports := flag.String("reports", "", "the `folder` in which to keep each report")
	flag.Parse()
	if flag.NArg() != 2 {
		fmt.Fprintln(os.Stderr, "usage: commits [-reports FOLDER] CLONES BINARY")
		os.Exit(2)
	}
	if err := run(context.Background(), flag.Arg(0), flag.Arg(1), *reports); err != nil {
		fmt.Fprintln(os.Stderr, "commits:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, clones, binary, reports string) error {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return err
	}
	m := measurement{binary: binary, reports: reports, counts: map[string]int{}}
	for _, row := range strings.Split(strings.TrimSpace(repositories), "\n")[1:] {
		repository, head, _ := strings.Cut(row, "\t")
		clone := filepath.Join(clones, strings.Replace(repository, "/", "+", 1))
		commits, err := choose(ctx, clone, head)
		if err != nil {
			return fmt.Errorf("%s should be a clone of %s that has %s: %w", clone, repository, head, err)
		}
		m.counts["repositories"]++
		for _, commit := range commits {
			if err := m.check(ctx, clone, commit); err != nil {
				return fmt.Errorf("%s at %s: %w", repository, commit, err)
			}
		}
	}
	m.printTotals()
	return nil
}
