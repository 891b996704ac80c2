// Command requests records what real kubernetes providers send for the root modules under
// rules/testdata/requests, so that the mapping's differential test needs only Go. From the top of
// the repository:
//
//	go run ./cmd/internal/requests [-check] [folder...]
//
// It writes the recordings in each folder, by default in all of them. With -check it writes nothing,
// and fails if a recording is not what the providers send. It needs ".ci/install-tools lab".
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tfk8slint/tfk8slint/cmd/internal/lab"
)

const topicsDir = "rules/testdata/requests"

func main() {
	check := flag.Bool("check", false, "compare with the recordings, and write nothing")
	flag.Parse()
	if err := run(context.Background(), flag.Args(), *check); err != nil {
		fmt.Fprintln(os.Stderr, "requests:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, dirs []string, check bool) error {
	tools, err := lab.FindTools()
	if err != nil {
		return err
	}
	lab.Isolate()

	if len(dirs) == 0 {
		dirs, err = topics()
		if err != nil {
			return err
		}
	}
	var failures []error
	for _, dir := range dirs {
		if err := record(ctx, tools, dir, check); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", dir, err))
		}
	}
	return errors.Join(failures...)
}

func topics() ([]string, error) {
	entries, err := os.ReadDir(topicsDir)
	if err != nil {
		return nil, fmt.Errorf("run this from the top of the repository: %w", err)
	}
	var dirs []string
	for _, entry := range entries {
		if entry.IsDir() {
			dirs = append(dirs, filepath.Join(topicsDir, entry.Name()))
		}
	}
	return dirs, nil
}

func record(ctx context.Context, tools lab.Tools, dir string, check bool) error {
	allowed, err := allowedReleases(dir)
	if err != nil {
		return err
	}
	recordings := map[string]recording{}
	for _, release := range allowed {
		sent, err := applyCopy(ctx, tools, dir, release)
		if err != nil {
			return fmt.Errorf("provider %s: %w", release, err)
		}
		fmt.Printf("%4d requests from %-6s in %s\n", len(sent), release, dir)
		recordings[release] = sent
	}
	if check {
		return compare(dir, files(recordings))
	}
	return replace(dir, files(recordings))
}
