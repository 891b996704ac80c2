package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/tfk8slint/tfk8slint/cmd/internal/lab"
)

// repository is a copy of a tree that Terragrunt may write in. It ends with the lab's namespaces.
type repository struct {
	tools lab.Tools
	dir   string
	// original is the tree as it is committed.
	original string
}

func newRepository(ctx context.Context, tools lab.Tools, tree string) (repository, error) {
	dir, err := os.MkdirTemp("", "repository")
	if err != nil {
		return repository{}, err
	}
	if err := os.CopyFS(dir, os.DirFS(tree)); err != nil {
		return repository{}, err
	}
	// get_repo_root asks git. A caller's GIT_DIR, which hooks set, must not redirect this.
	git := exec.CommandContext(ctx, "git", "init", "--quiet", dir)
	git.Env = []string{"HOME=" + os.TempDir()}
	if output, err := git.CombinedOutput(); err != nil {
		return repository{}, fmt.Errorf("git init: %w\n%s", err, output)
	}
	return repository{tools: tools, dir: dir, original: tree}, nil
}

// terragrunt runs in a folder of the repository, and returns the standard output.
func (r repository) terragrunt(ctx context.Context, folder string, args ...string) ([]byte, error) {
	cmd := r.tools.Command(ctx, filepath.Join(r.dir, folder), "terragrunt", args...)
	cmd.Env = append(cmd.Env, "GOGC=400") // these processes are short-lived
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("terragrunt %s in %s: %w\n%s%s", args[0], folder, err, stdout, &stderr)
	}
	return stdout, nil
}
