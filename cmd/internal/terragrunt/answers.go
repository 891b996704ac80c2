package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"

	"github.com/aymanbagabas/go-udiff"
)

const answersFile = "answers.json"

// answers holds each unit under its folder, relative to the tree.
type answers struct {
	Units map[string]answer `json:"units"`
}

type answer struct {
	// Inputs stays raw because Terraform's numbers do not fit in a float64.
	Inputs json.RawMessage `json:"inputs"`
	// Generated holds the text of each generated file, without the signature line.
	Generated map[string]string `json:"generated"`
	// Dependencies are the units that "run --all" makes this one wait for directly.
	Dependencies []string `json:"dependencies,omitempty"`
}

// render writes $REPO for the repository's path, which differs in every run.
func (a answers) render(repo string) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(a); err != nil {
		return nil, err
	}
	return bytes.ReplaceAll(text.Bytes(), []byte(repo), []byte("$REPO")), nil
}

func compare(path string, text []byte) error {
	recorded, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if diff := udiff.Unified("recorded", "terragrunt", string(recorded), string(text)); diff != "" {
		return fmt.Errorf("%s is out of date; run again without -check\n%s", answersFile, diff)
	}
	return nil
}
