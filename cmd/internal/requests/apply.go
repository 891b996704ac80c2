package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/tfk8slint/tfk8slint/cmd/internal/lab"
)

// A lock without checksums picks the release, and spares every command from hashing the provider.
const lockFormat = "provider \"registry.terraform.io/hashicorp/kubernetes\" {\nversion = %q\n}\n"

// applyCopy applies a root module from empty state. It works on a copy because Terraform writes
// beside the configuration.
func applyCopy(ctx context.Context, tools lab.Tools, dir, release string) (sent recording, err error) {
	work, err := os.MkdirTemp("", "requests")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(work)) }()
	if err := os.CopyFS(work, os.DirFS(dir)); err != nil {
		return nil, err
	}
	if err := initialise(ctx, tools, work, release); err != nil {
		return nil, err
	}

	api := &endpoint{}
	server := httptest.NewServer(api)
	defer server.Close()
	apply := tools.Command(ctx, work, "terraform", "apply", "-auto-approve", "-json")
	apply.Env = append(apply.Env, "KUBE_HOST="+server.URL)
	// The endpoint refuses everything, so only a failure with no log is news.
	log, err := apply.Output()
	if len(log) == 0 {
		return nil, fmt.Errorf("terraform apply printed nothing: %w", err)
	}
	return attribute(log, api)
}

func initialise(ctx context.Context, tools lab.Tools, dir, release string) error {
	lock := func() error {
		return os.WriteFile(filepath.Join(dir, ".terraform.lock.hcl"), fmt.Appendf(nil, lockFormat, release), 0o644)
	}
	if err := lock(); err != nil {
		return err
	}
	output, err := tools.Command(ctx, dir, "terraform", "init", "-no-color").CombinedOutput()
	if err != nil {
		return fmt.Errorf("terraform init: %w\n%s", err, output)
	}
	return lock() // Init has added the checksums.
}

// attribute gives each request to the resource whose error quotes its refusal.
func attribute(log []byte, api *endpoint) (recording, error) {
	sent := recording{}
	var failures []error
	for line := range bytes.Lines(log) {
		var event struct {
			Diagnostic struct{ Severity, Summary, Detail, Address string }
		}
		if err := json.Unmarshal(line, &event); err != nil {
			return nil, fmt.Errorf("%w in %q", err, line)
		}
		d := event.Diagnostic
		if d.Severity != "error" {
			continue
		}
		message := d.Summary + " " + d.Detail
		body, found := api.refused(message)
		if !found {
			failures = append(failures, fmt.Errorf("%s sent nothing: %s", d.Address, message))
			continue
		}
		text, err := compact(body)
		if err != nil {
			return nil, fmt.Errorf("reading the request of %s: %w", d.Address, err)
		}
		sent[d.Address] = text
	}
	return sent, errors.Join(failures...)
}
