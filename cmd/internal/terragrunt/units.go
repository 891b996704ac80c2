package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
)

// liveDir keeps Terragrunt from running a catalogue, or a parent that is named like a unit.
const liveDir = "live"

// unit is an entry of "terragrunt find". Its paths are relative to liveDir.
type unit struct {
	Type, Path   string
	Dependencies []string
}

// applyUnits applies each unit on its own, so that the excluded ones have answers too.
func (r repository) applyUnits(ctx context.Context) (answers, error) {
	if _, err := r.terragrunt(ctx, liveDir, "stack", "generate"); err != nil {
		return answers{}, err
	}
	all, err := r.findUnits(ctx)
	if err != nil {
		return answers{}, err
	}
	found := answers{Units: map[string]answer{}}
	var failures []error
	for _, u := range all {
		folder := path.Join(liveDir, u.Path)
		applied, err := r.apply(ctx, folder)
		failures = append(failures, err)
		for _, dependency := range u.Dependencies {
			applied.Dependencies = append(applied.Dependencies, path.Join(liveDir, dependency))
		}
		slices.Sort(applied.Dependencies)
		found.Units[folder] = applied
	}
	return found, errors.Join(failures...)
}

// findUnits lists each unit after those that it depends on.
func (r repository) findUnits(ctx context.Context) ([]unit, error) {
	listing, err := r.terragrunt(ctx, liveDir, "find", "--json", "--dag", "--dependencies")
	if err != nil {
		return nil, err
	}
	var units []unit
	if err := json.Unmarshal(listing, &units); err != nil {
		return nil, err
	}
	units = slices.DeleteFunc(units, func(u unit) bool { return u.Type != "unit" })
	if len(units) == 0 {
		return nil, fmt.Errorf("found no units under %s", liveDir)
	}
	return units, nil
}

func (r repository) apply(ctx context.Context, folder string) (answer, error) {
	log, err := r.terragrunt(ctx, folder, "run", "--", "apply", "-auto-approve", "-json")
	if err != nil {
		return answer{}, err
	}
	inputs := inputsOutput(log)
	if inputs == nil {
		return answer{}, fmt.Errorf(`%s has no output "inputs"`, folder)
	}
	generated, err := r.generatedFiles(folder)
	return answer{Inputs: inputs, Generated: generated}, err
}

// inputsOutput finds the value in the log of "apply -json", among the plain lines of an init.
func inputsOutput(log []byte) json.RawMessage {
	for line := range bytes.Lines(log) {
		var message struct {
			Outputs struct {
				Inputs struct{ Value json.RawMessage }
			}
		}
		if json.Unmarshal(line, &message) == nil && message.Outputs.Inputs.Value != nil {
			return message.Outputs.Inputs.Value
		}
	}
	return nil
}
