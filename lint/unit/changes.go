package unit

// This file keeps an index up to date while an editor changes files.

import (
	"context"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint/module"
	"github.com/tfk8slint/tfk8slint/lint/source"
	"github.com/tfk8slint/tfk8slint/lint/unit/terragrunt"
)

// Outdated reports whether a change to a path may change which folders and environments there are.
func (x *Index) Outdated(path string) bool {
	_, err := x.FS.Mode(path)
	exists := err == nil
	name := filepath.Base(path)
	switch {
	case x.visited[path] || source.IsDir(x.FS, path):
		return true // A folder has come or gone.
	case name == terragrunt.StackFile, x.hasStack() && (terragrunt.IsConfig(path) || x.outlineReads(path)):
		return true // A stack may now generate other units.
	case name == terragrunt.UnitFile:
		return exists != x.hasUnitFile(filepath.Dir(path))
	case IsVarFile(name):
		return exists != slices.Contains(x.allVarFiles, path)
	}
	isFirstOfModule := module.IsConfig(name) && x.folders[filepath.Dir(path)] == nil
	return isFirstOfModule
}

// TopmostUnseen returns the highest folder above a path that the search has not seen, or else the path itself.
func (x *Index) TopmostUnseen(path string) string {
	dir := filepath.Dir(path)
	isUnseen := x.InScope(dir) && !x.visited[dir]
	if isFileSystemRoot := dir == path; isFileSystemRoot || !isUnseen {
		return path
	}
	return x.TopmostUnseen(dir)
}

func (x *Index) hasStack() bool {
	for file := range x.terragruntFiles {
		if filepath.Base(file) == terragrunt.StackFile {
			return true
		}
	}
	return false
}

// outlineReads reports whether a file helps to decide what some unit's source or dependencies are.
func (x *Index) outlineReads(path string) bool {
	return slices.ContainsFunc(x.outlined, func(site *Site) bool { return slices.Contains(site.Read, path) })
}

// Update takes in the changes to some files, none of which makes the index Outdated. It is false if a Terragrunt unit
// now has another outline. The index is then of no more use.
func (x *Index) Update(ctx context.Context, changed []string) (isUsable bool) {
	var dirs []string
	for _, path := range changed {
		x.Project.Forget(path)
		dirs = append(dirs, filepath.Dir(path))
	}
	for _, site := range x.outlined {
		if !site.Footprint.HasAny(changed) {
			continue
		}
		now := &Site{Site: site.Site, boundary: site.boundary}
		x.outline(ctx, now)
		if !outlineStands(site, now, changed) {
			return false
		}
		site.Footprint = now.Footprint
	}
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		x.rescan(dir)
	}
	return true
}

// outlineStands reports whether a site's outline may be kept, now that some files have changed.
func outlineStands(was, now *Site, changed []string) bool {
	// A file is broken for most of the time that someone types. All other units would be checked again for nothing.
	isBeingTyped := slices.ContainsFunc(now.Broken, func(path string) bool { return slices.Contains(changed, path) })
	return isBeingTyped || (now.layer == was.layer && reflect.DeepEqual(now.Outline, was.Outline))
}

// rescan reads a folder anew, if it is one that holds Terraform.
func (x *Index) rescan(dir string) {
	if f := x.folders[dir]; f != nil {
		entries, _ := x.FS.List(dir) // A folder that is gone has no entries.
		x.add(dir, f.Boundary, entries)
		if f.Site != nil {
			x.attach(f.Site)
		}
	}
}
