// Package functions holds Terraform's functions, and their access to the repository's files.
package functions

import (
	"context"

	"github.com/tfk8slint/tfk8slint/lint/source"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

// Runtime is what the functions of one root run against.
type Runtime struct {
	*value.Ops
	FS       source.FS
	Boundary source.Boundary
	// Dir is the working folder, which relative paths start from.
	Dir string
	// Reads holds the folders whose contents the results depend on.
	Reads map[string]bool
	// Probes holds single paths of which it matters whether they exist.
	Probes map[string]bool
	// SecretFiles holds the secrecy of each file that a wrapper has generated from a secret.
	SecretFiles map[string]value.Secrecy
	// Extra holds the functions that the caller supplies, because they evaluate expressions themselves.
	Extra map[string]Builtin
	// Wrapper holds the functions of a tool that runs Terraform, such as Terragrunt, while its configuration
	// is evaluated.
	Wrapper map[string]Builtin

	// AssumedFile, if set, is taken to be the file of each partly known path that may name it.
	AssumedFile string

	// computedPaths holds the partly known paths of files that could not be read.
	computedPaths map[computedPath]value.Value
	// namesAssumed remembers which of them may name AssumedFile.
	namesAssumed map[computedPath]bool
	// calls remembers the results of library calls on large texts.
	calls map[callKey]value.Value
	// texts remembers the results of TextOfFile.
	texts map[*source.File]value.Value
	// positions remembers, by the identity of a long list, where each string first is in it.
	positions map[uint64]map[string]int
}

// NewRuntime prepares the functions for a root in a working folder.
func NewRuntime(ctx context.Context, files source.FS, boundary source.Boundary, dir string) *Runtime {
	return &Runtime{
		Ops:           value.NewOps(ctx, dir),
		FS:            files,
		Boundary:      boundary,
		Dir:           dir,
		Reads:         map[string]bool{},
		Probes:        map[string]bool{},
		SecretFiles:   map[string]value.Secrecy{},
		computedPaths: map[computedPath]value.Value{},
		namesAssumed:  map[computedPath]bool{},
		calls:         map[callKey]value.Value{},
		texts:         map[*source.File]value.Value{},
		positions:     map[uint64]map[string]int{},
	}
}
