package revision

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/tfk8slint/tfk8slint/lint/source"
)

func openGit(ctx context.Context, top, name string) (*Revision, error) {
	repo := repository{top: top}
	commit, err := repo.resolve(ctx, name)
	if err != nil {
		return nil, err
	}
	t := &gitTree{
		decrypt:      func(path, object string) ([]byte, error) { return repo.decrypted(ctx, path, object) },
		top:          top,
		commits:      map[string]*storedCommit{},
		changed:      map[string]storedFile{},
		changedNames: map[string][]string{},
		storedDirs:   map[string]bool{},
	}
	isAhead := make(chan bool, 1)
	go func() { isAhead <- repo.lacksCommitsOf(ctx, commit) }()
	if err := t.noteDifferences(ctx, repo, &storedCommit{name: commit}); err != nil {
		_ = t.close() // The first failure is the cause.
		return nil, fmt.Errorf("--base cannot read %q: %w", name, err)
	}
	go t.commits[top].folders() // Every root asks for them, so git may list them while the search runs.
	return &Revision{Name: name, tree: t, IsAhead: <-isAhead}, nil
}

// noteDifferences notes each path at which a repository's work tree differs from a commit.
func (t *gitTree) noteDifferences(ctx context.Context, repo repository, commit *storedCommit) error {
	var untracked []string
	var listing sync.WaitGroup
	var listError error
	listing.Go(func() { untracked, listError = repo.files(ctx, "--others") })
	differences, err := repo.differences(ctx, commit.name)
	listing.Wait()
	if err = cmp.Or(err, listError); err != nil {
		return err
	}
	const cure = "in a partial clone, run `git fetch --refetch --no-filter`"
	if err := t.startReading(ctx, repo, commit, cure); err != nil {
		return err
	}
	for _, name := range untracked {
		t.note(filepath.Join(repo.top, name), storedFile{})
	}
	for _, change := range differences {
		switch {
		case change.oldMode == modeSubmodule && change.newMode == modeSubmodule:
			err = t.noteSubmodule(ctx, change.path, change.oldObject)
		case change.oldMode == modeAbsent && change.newMode == modeSubmodule:
			err = t.noteSubmodule(ctx, change.path, "")
		case change.oldMode == modeAbsent || change.oldMode == modeSubmodule:
			t.note(change.path, storedFile{})
		default:
			t.note(change.path, storedFile{
				object: change.oldObject,
				isLink: change.oldMode == modeLink,
				reader: commit.objects,
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// noteSubmodule compares a submodule with the commit that the base pins, which is "" if the submodule is new.
func (t *gitTree) noteSubmodule(ctx context.Context, dir, pinned string) error {
	if top, _ := source.WorkTree(dir); top != dir {
		return nil // A submodule that is not checked out is absent from both revisions.
	}
	if !source.Confined(t.top, source.RealPath(dir)) {
		return nil // A link must not lead git out of the repository.
	}
	repo := repository{top: dir, isSubmodule: true}
	if pinned == "" {
		emptyTree, err := repo.output(ctx, "hash-object", "-t", "tree", "--stdin")
		if err != nil {
			return err
		}
		return t.noteDifferences(ctx, repo, &storedCommit{name: strings.TrimSpace(emptyTree), isEmpty: true})
	}
	commit := &storedCommit{name: pinned}
	if _, found := repo.findCommit(ctx, pinned); found {
		return t.noteDifferences(ctx, repo, commit)
	}
	// The submodule may hold no Terraform, so its missing commit is an error only once a file of it is read.
	names, err := repo.files(ctx, "--cached")
	if err != nil {
		return err
	}
	cure := fmt.Sprintf("run `git fetch origin %s` in the submodule %s", pinned, nameIn(t.top, dir))
	if err := t.startReading(ctx, repo, commit, cure); err != nil {
		return err
	}
	for _, name := range names {
		t.note(filepath.Join(dir, name), storedFile{object: pinned, reader: commit.objects})
	}
	return nil
}

// startReading starts the process that reads a commit's objects. cure says how to get one that is missing.
func (t *gitTree) startReading(ctx context.Context, repo repository, commit *storedCommit, cure string) error {
	objects, err := startObjectReader(repo.command(ctx, "cat-file", "--batch"), cure)
	if err != nil {
		return err
	}
	commit.objects = objects
	commit.folders = sync.OnceValue(func() map[string]bool { return repo.folders(ctx, commit.name) })
	t.commits[repo.top] = commit
	return nil
}

// note records what the commit has at a path that differs, and enters the path in the folders above it.
func (t *gitTree) note(path string, stored storedFile) {
	if !source.Confined(t.top, path) || path == t.top {
		return
	}
	earlier, isListed := t.changed[path]
	if earlier.exists() {
		return // A folder that has become a submodule is both deleted and added.
	}
	t.changed[path] = stored
	if stored.isLink || isLinkOnDisk(path) {
		t.hasLinks = true
	}
	for ; path != t.top; path = filepath.Dir(path) {
		dir := filepath.Dir(path)
		if stored.exists() {
			t.storedDirs[dir] = true
		}
		if !isListed {
			// A folder that has names already is itself listed in the folders above it.
			isListed = len(t.changedNames[dir]) > 0
			t.changedNames[dir] = append(t.changedNames[dir], filepath.Base(path))
		}
	}
}

func isLinkOnDisk(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}
