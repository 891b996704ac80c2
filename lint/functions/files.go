package functions

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tfk8slint/tfk8slint/lint/source"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

const (
	maxPathBytes = 4096
	stepsPerPath = 200
	// bytesPerScanStep is lower than bytesPerStep, because a rule goes on to scan the text.
	bytesPerScanStep = 4
)

// locate returns the real path that a configuration's path means, if it lies in the repository.
// Nothing outside is touched, so that a report cannot even tell whether a file exists there.
func (r *Runtime) locate(written string) (string, bool) {
	inHomeFolder := strings.HasPrefix(written, "~")
	if inHomeFolder || len(written) > maxPathBytes || !r.Spend(stepsPerPath) {
		return "", false
	}
	full := filepath.FromSlash(written)
	if !filepath.IsAbs(full) {
		full = filepath.Join(r.Dir, full)
	}
	full = r.FS.Real(filepath.Clean(full))
	if !r.Boundary.Holds(full) {
		return "", false
	}
	r.Reads[filepath.Dir(full)] = true
	return full, true
}

var errOutside = errors.New("it lies outside the repository")

func (r *Runtime) readFile(written string) (*source.File, error) {
	full, inside := r.locate(written)
	if !inside {
		return nil, errOutside
	}
	if file := r.Files[full]; file != nil {
		return file, nil
	}
	content, err := r.FS.Read(full)
	if errors.Is(err, fs.ErrNotExist) {
		entries, _ := r.FS.List(filepath.Dir(full))
		if _, listed := source.Find(entries, filepath.Base(full)); listed {
			return nil, errOutside // a dangling link, which may point anywhere
		}
	}
	if err != nil {
		return nil, err
	}
	file := &source.File{Path: full, Bytes: content}
	r.AddDataFile(file)
	return file, nil
}

// WithFile reads the file that a path names, and gives the result a trail that leads to it.
func (r *Runtime) WithFile(function string, name value.Value, use func(*source.File) value.Value) value.Value {
	read := value.FileRead{Path: name}
	written, known := name.Text()
	if !known && r.mayNameAssumedFile(name) {
		written, known = r.AssumedFile, true
	}
	if !known {
		r.noteComputedPath(name)
		return r.Derive(function, name).ViaFile(read)
	}
	file, err := r.readFile(written)
	if err == nil {
		return use(file).Conceal(r.SecretFiles[file.Path]).ViaFile(read)
	}
	if errors.Is(err, fs.ErrNotExist) {
		const message = "no file exists at"
		read.Missing = true
		detail := "reads " + shownPath(name) + ", which does not exist"
		return value.Mistake(function, message, message, detail).ViaFile(read).MarkUnfilled(r.UnfilledOf(name))
	}
	r.reportUnreadFile(function, name, err)
	id := value.Mix(value.HashText(function), name.Identity())
	why := value.Because(value.UnreadFile, "a file that "+function+"() names")
	return value.Identified(id, why).ViaFile(read)
}

// reportUnreadFile says why a function could not read a file, if that leaves anything unchecked.
func (r *Runtime) reportUnreadFile(function string, name value.Value, err error) {
	written, _ := name.Text()
	tooLarge := errors.Is(err, source.ErrTooLarge)
	needsText := function == "file" || function == "templatefile"
	if tooLarge && needsText {
		full, _ := r.locate(written)
		limit := source.LimitMessage(source.MaxFileBytes, "bytes in a file")
		r.Complain(value.FixedPlace{Filename: full}, limit+"; its text is treated as unknown")
		return
	}
	if function == "fileexists" {
		return // It asks for no contents.
	}
	if written == "" {
		return // An empty path is the default behind a condition, on the side that is not taken.
	}
	if !r.Spend(0) {
		return // The budget has run out, which is the real reason.
	}
	if tooLarge {
		return // No rule needs the hash or the base64 of an archive.
	}
	r.noticeUnread(name, err)
}

// Unreadable returns what file() and templatefile() make of a file that is not text.
func (r *Runtime) Unreadable(file *source.File) (value.Value, bool) {
	if why := source.WhyLocked(file.Bytes); why != "" {
		return r.skipFile(file, why), true
	}
	if !utf8.Valid(file.Bytes) {
		return value.NotText(file.Path), true
	}
	return value.Value{}, false
}

// skipFile gives a notice for a file whose real contents are not on disk, and returns them as unknown.
func (r *Runtime) skipFile(file *source.File, reason string) value.Value {
	message := "not read: " + reason + ", so what depends on it is not checked"
	r.Notices = append(r.Notices, source.ProblemAt(file.Path, message))
	return r.UnknownToUs(value.Because(value.UnreadFile, filepath.Base(file.Path)))
}

// TextOfFile returns what file() makes of a file. It is worked out once for each file.
func (r *Runtime) TextOfFile(file *source.File) value.Value {
	if text, done := r.texts[file]; done {
		return text
	}
	text, unreadable := r.Unreadable(file)
	if !unreadable {
		text = r.paidText(file, string(file.Bytes), bytesPerStep)
	}
	r.texts[file] = text
	return text
}

// paidText returns the content of a file as a value, if the budget allows it.
func (r *Runtime) paidText(file *source.File, content string, bytesForOneStep int) value.Value {
	if !r.Spend(len(content) / bytesForOneStep) {
		return r.OverBudget()
	}
	return r.FileText(file.Path, content)
}

// ReadFile returns the text of a file of the repository for a rule to scan. Unlike file(), it
// minds neither a byte order mark nor stray bytes, since Helm does not.
func (r *Runtime) ReadFile(path string) value.Value {
	return r.WithFile("file", value.OfText(path), func(file *source.File) value.Value {
		const byteOrderMark = "\uFEFF"
		content := strings.ToValidUTF8(string(file.Bytes), "?")
		return r.paidText(file, strings.TrimPrefix(content, byteOrderMark), bytesPerScanStep)
	})
}

func readText(c *Call) value.Value {
	r := c.runtime
	return r.WithFile(c.Name, c.Args[0], func(file *source.File) value.Value { return r.FillHoles(r.TextOfFile(file)) })
}

var generatedFile = value.Because(value.UnreadFile, "a generated file")

func readEncoded(encode func([]byte) string) func(*Call) value.Value {
	return func(c *Call) value.Value {
		return c.runtime.WithFile(c.Name, c.Args[0], func(file *source.File) value.Value {
			c.runtime.Spend(len(file.Bytes) / bytesPerStep)
			if value.HasHoleIn(file) {
				return c.runtime.UnknownToUs(generatedFile)
			}
			return value.OfText(encode(file.Bytes))
		})
	}
}

func fileExists(c *Call) value.Value {
	exists := c.runtime.WithFile(c.Name, c.Args[0], func(file *source.File) value.Value {
		if value.IsOneHole(file.Bytes) {
			return c.runtime.UnknownToUs(generatedFile) // It may not be generated at all.
		}
		return value.OfBool(true)
	})
	if exists.Is(value.Failed) {
		return exists.WithContent(value.OfBool(false))
	}
	return exists
}

func absPath(c *Call) value.Value {
	written, known := c.Args[0].Text()
	if !known {
		return c.unknownOrInvalid()
	}
	if !filepath.IsAbs(written) {
		written = filepath.Join(c.runtime.Dir, written)
	}
	return value.Inherit(value.OfText(filepath.ToSlash(filepath.Clean(written))), c.Args...)
}

// pathExpand leaves the ~ in its sketch: the home folder that counts is on the machine that runs Terraform.
func pathExpand(c *Call) value.Value {
	v := c.text()
	if !v.Is(value.String) || !strings.HasPrefix(v.Str(), "~") {
		return v
	}
	const salt = 5 // It gives the expanded path another identity than the written one.
	why := value.Because(value.FromProvider, "the home folder")
	expanded := value.Identified(value.Mix(v.Identity(), salt), why)
	expanded = expanded.WithDetails(func(details *value.Details) { details.NotNull = true })
	return v.WithContent(expanded.WithSketch(v.Str()))
}

// noticeUnread gives a notice that a path was not read. It never says whether a file outside the repository exists.
func (r *Runtime) noticeUnread(name value.Value, err error) {
	reason := source.ErrorCause(err)
	if errors.Is(err, errOutside) && !r.Boundary.Git {
		reason = "it lies outside the folder being checked, and no git work tree says that it belongs"
	}
	r.NoticeHere(shownPath(name) + " was not read, so what depends on it is not checked: " + reason)
}

// shownPath quotes a path, unless it could be a secret or the contents of a file.
func shownPath(name value.Value) string {
	const maxShownBytes = 200
	path, _ := name.Text()
	_, fromFile := name.FileRead()
	looksLikePath := len(path) <= maxShownBytes && !strings.ContainsAny(path, "\n={}")
	if fromFile || name.Secret() || !looksLikePath {
		return "a file"
	}
	return strconv.Quote(strings.TrimPrefix(path, "./"))
}

// IsIgnoredByGit reports whether the repository keeps out a path, as a configuration writes it.
func (r *Runtime) IsIgnoredByGit(written string) bool {
	full := filepath.FromSlash(written)
	if !filepath.IsAbs(full) {
		full = filepath.Join(r.Dir, full)
	}
	return r.Spend(stepsPerPath) && source.IsIgnoredByGit(r.FS, r.Boundary, full)
}
