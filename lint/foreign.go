package lint

import (
	"github.com/hashicorp/hcl/v2"

	"github.com/tfk8slint/tfk8slint/lint/internal/functions"
	"github.com/tfk8slint/tfk8slint/lint/internal/value"
	"github.com/tfk8slint/tfk8slint/lint/internal/view"
)

// What follows is for rules that evaluate something which Terraform does not, such as a chart.

// TreeFile is a file that ReadTree returns.
type TreeFile = functions.TreeFile

// ReadTree returns all the files below a folder of the repository that skip lets through, or for a file that
// one with no name. It fails if any cannot be read, and with fs.ErrNotExist only if the path itself is missing.
func ReadTree(root *Root, path string, skip func(name string, isDir bool) bool) ([]TreeFile, error) {
	return view.Evaluator(root).ReadTree(path, skip)
}

// LineIn returns a line of a file of the repository, so that a trace can lead there.
func LineIn(root *Root, path string, line int) (hcl.Range, bool) {
	return view.Evaluator(root).LineIn(path, line)
}

// Placeholder returns a word such as Root.Sketch puts in place of an unknown.
func Placeholder(identity uint64) string { return value.Placeholder(identity) }

// HasPlaceholder reports whether text holds such a word.
func HasPlaceholder(text string) bool { return value.HasHole(text) }

// Adopt makes a value of decoded JSON, as given by the same expression as another. Text with a placeholder is
// unknown, and a key with one leaves its mapping open. With secret, every scalar is sensitive.
func Adopt(root *Root, decoded any, at Value, secret bool) Value {
	return Value(view.Evaluator(root).Adopt(decoded, secret).At(value.Value(at).Site()))
}

// Refuse reports input that is past a limit, which makes the run incomplete.
func Refuse(root *Root, at hcl.Range, message string) {
	view.Evaluator(root).Complain(value.FixedPlace(at), message)
}
