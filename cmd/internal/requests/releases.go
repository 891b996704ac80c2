package main

import (
	"fmt"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/terraform-config-inspect/tfconfig"
)

var releases = []string{"2.38.0", "3.1.0"}

// allowedReleases honours a folder's required_providers, because each release has arguments that the other lacks.
func allowedReleases(dir string) ([]string, error) {
	module, diagnostics := tfconfig.LoadModule(dir)
	if diagnostics.HasErrors() {
		return nil, diagnostics.Err()
	}
	required := module.RequiredProviders["kubernetes"]
	if required == nil || len(required.VersionConstraints) == 0 {
		return releases, nil
	}
	constraints, err := version.NewConstraint(strings.Join(required.VersionConstraints, ","))
	if err != nil {
		return nil, err
	}
	var allowed []string
	for _, release := range releases {
		if constraints.Check(version.Must(version.NewVersion(release))) {
			allowed = append(allowed, release)
		}
	}
	if allowed == nil {
		return nil, fmt.Errorf("%q allows none of the releases %v", constraints, releases)
	}
	return allowed, nil
}
