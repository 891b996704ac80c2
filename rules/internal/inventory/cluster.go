package inventory

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/connection"
)

var clusters = lint.Shared[map[*lint.Provider]string]{Analyse: func(pass *lint.Pass) map[*lint.Provider]string {
	names, bySettings := map[*lint.Provider]string{}, map[string]string{}
	var main *connection.Connection
	isDefault := func(c *connection.Connection) bool { return c.Provider.Alias() == "" && c.Provider.Caller() == nil }
	defaults := slices.DeleteFunc(slices.Clone(connection.All(pass)), func(c *connection.Connection) bool { return !isDefault(c) })
	for i, c := range slices.Concat(defaults, connection.All(pass)) {
		if names[c.Provider] != "" {
			continue
		}
		if main == nil && isDefault(c) {
			main = c
		}
		settings := SettingsOf(pass.Root, c)
		name := cmp.Or(bySettings[settings], strconv.Itoa(i))
		// A root's default providers are meant for one cluster, however each says so.
		if isDefault(c) && !connection.Apart(pass.Root, main, c) {
			name = "default"
		}
		names[c.Provider] = name
		if settings != "" {
			bySettings[settings] = name
		}
	}
	return names
}}

// SettingsOf sketches what picks the cluster, or gives "" when the environment does.
func SettingsOf(root *lint.Root, c *connection.Connection) string {
	settings := ""
	for _, name := range []string{"host", "config_path", "config_paths", "config_raw", "config_context", "config_context_cluster"} {
		if v := c.Body.Attr(name); v.Kind() != lint.Null {
			settings += name + "=" + root.Sketch(v) + "\n"
		}
	}
	return settings
}

// ClusterOf returns a key that is equal for resources which reach the same cluster. Different keys may still be one cluster.
func ClusterOf(pass *lint.Pass, resource *lint.Resource) string {
	return cmp.Or(clusters.Of(pass)[resource.Provider()], resource.Address())
}
