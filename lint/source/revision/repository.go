package revision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// repository runs git in one work tree.
type repository struct {
	top         string
	isSubmodule bool
}

// locationVariables tell git where the parts of a repository are.
var locationVariables = []string{"GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"}

// command prepares a git command that only reads: it takes no lock, refreshes no index, runs no hook
// and fetches nothing.
func (r repository) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", r.top, "-c", "core.fsmonitor=false"}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_TERMINAL_PROMPT=0")
	if r.isSubmodule {
		// In a hook, these name the parts of the outer repository.
		cmd.Env = slices.DeleteFunc(cmd.Env, func(variable string) bool {
			name, _, _ := strings.Cut(variable, "=")
			return slices.Contains(locationVariables, name)
		})
	}
	return cmd
}

func (r repository) output(ctx context.Context, args ...string) (string, error) {
	out, err := r.command(ctx, args...).Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed && len(exit.Stderr) > 0 {
		return "", fmt.Errorf("git %s: %s", args[0], strings.Join(strings.Fields(string(exit.Stderr)), " "))
	}
	return string(out), err
}

// files lists the paths that git ls-files chooses, without what init downloads.
func (r repository) files(ctx context.Context, which string) ([]string, error) {
	list, err := r.output(ctx, "ls-files", "-z", which,
		"--exclude-standard", "--exclude="+terraformDownloads, "--exclude="+terragruntDownloads)
	names := slices.DeleteFunc(strings.Split(list, "\x00"), func(name string) bool {
		isOtherRepository := strings.HasSuffix(name, "/")
		return name == "" || isOtherRepository
	})
	return names, err
}

// folders returns the folders of a commit, or none if git cannot list them.
func (r repository) folders(ctx context.Context, commit string) map[string]bool {
	list, _ := r.output(ctx, "ls-tree", "-z", "-r", "-d", "--name-only", commit)
	folders := map[string]bool{}
	for name := range strings.SplitSeq(list, "\x00") {
		folders[name] = true
	}
	return folders
}

// gitMode is git's mode of a path.
type gitMode string

const (
	modeAbsent    gitMode = "000000"
	modeLink      gitMode = "120000"
	modeSubmodule gitMode = "160000"
)

// difference is a tracked path that differs between a commit, which is old, and the work tree.
type difference struct {
	path             string
	oldMode, newMode gitMode
	oldObject        string
}

func (r repository) differences(ctx context.Context, commit string) ([]difference, error) {
	raw, err := r.output(ctx, "diff-index", "-z", "--raw", "--no-renames", "--ignore-submodules=none", commit, "--")
	if err != nil {
		return nil, err
	}
	var found []difference
	// Each difference is ":MODE MODE OBJECT OBJECT STATUS", and then its path.
	for fields := strings.Split(raw, "\x00"); len(fields) > 1; fields = fields[2:] {
		words := strings.Fields(strings.TrimPrefix(fields[0], ":"))
		found = append(found, difference{
			path:      filepath.Join(r.top, fields[1]),
			oldMode:   gitMode(words[0]),
			newMode:   gitMode(words[1]),
			oldObject: words[2],
		})
	}
	return found, nil
}

func (r repository) findCommit(ctx context.Context, name string) (commit string, found bool) {
	commit, err := r.output(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	// For ^NAME, which excludes a commit from a range, git succeeds and prints ^COMMIT.
	isExclusion := strings.HasPrefix(commit, "^")
	return strings.TrimSpace(commit), err == nil && !isExclusion
}

func (r repository) mergeBase(ctx context.Context, commit, other string) (string, bool) {
	otherCommit, found := r.findCommit(ctx, other)
	if !found {
		return "", false
	}
	shared, err := r.output(ctx, "merge-base", commit, otherCommit)
	return strings.TrimSpace(shared), err == nil
}

// lacksCommitsOf reports whether a commit is not in the history of HEAD.
func (r repository) lacksCommitsOf(ctx context.Context, commit string) bool {
	missing, _ := r.output(ctx, "rev-list", "--max-count=1", commit, "^HEAD", "--") // With no HEAD, nothing is missed.
	return missing != ""
}

// tracksAny reports whether a folder holds a file that is under version control.
func (r repository) tracksAny(ctx context.Context, dir string) bool {
	tracked, _ := r.output(ctx, "--literal-pathspecs", "ls-files", "--", dir) // It fails for a folder outside.
	return tracked != ""
}

// decrypted runs the filter that the user's own git configuration has for a path, as a checkout does.
func (r repository) decrypted(ctx context.Context, path, object string) ([]byte, error) {
	text, err := r.output(ctx, "cat-file", "--filters", "--path="+nameIn(r.top, path), object)
	return []byte(text), err
}

// resolve is findCommit for the user's own words. Its error has the cure.
func (r repository) resolve(ctx context.Context, name string) (string, error) {
	// As in git diff, main... is where the work tree's branch has left main.
	branch, other, isMergeBase := strings.Cut(name, "...")
	commit, found := r.findCommit(ctx, branch)
	if found && isMergeBase {
		commit, found = r.mergeBase(ctx, commit, cmp.Or(other, "HEAD"))
	}
	if found {
		return commit, nil
	}
	shallow, err := r.output(ctx, "rev-parse", "--is-shallow-repository")
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("--base needs git to read a revision, and git is not on PATH: " +
			"install it, or give a folder that holds what is deployed")
	}
	if err != nil {
		return "", fmt.Errorf("--base cannot read the repository: %w", err)
	}
	if strings.HasPrefix(shallow, "true") {
		return "", fmt.Errorf("--base %q is not in this shallow clone: "+
			"run `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`, "+
			"or check out with fetch-depth: 0 on GitHub and GIT_DEPTH: 0 on GitLab", name)
	}
	return "", fmt.Errorf("--base %q is neither a revision of this repository nor a folder: "+
		"check its spelling, and run `git fetch` if it is a remote branch", name)
}
