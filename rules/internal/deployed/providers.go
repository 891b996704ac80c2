package deployed

import (
	"slices"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/connection"
	"github.com/tfk8slint/tfk8slint/rules/internal/inventory"
)

// inSameCluster reports whether an entry of the base and one of today go to one cluster: by the root's
// default providers, by the same provider block, or by two blocks with the same settings.
func inSameCluster(base *lint.Pass, old *inventory.Entry, pass *lint.Pass, current *inventory.Entry) bool {
	if old.Cluster == "default" && current.Cluster == "default" {
		return true
	}
	was, is := connection.Of(base, old.Resource), connection.Of(pass, current.Resource)
	if was == nil || is == nil {
		return old.Cluster == current.Cluster
	}
	settings := inventory.SettingsOf(base.Root, was)
	return was.Provider.BlockAddress() == is.Provider.BlockAddress() || settings != "" && settings == inventory.SettingsOf(pass.Root, is)
}

// redirectedProviders holds the addresses of those that the change points at another cluster, or may.
func redirectedProviders(pass, base *lint.Pass) map[string]bool {
	earlier, redirected := map[string]*connection.Connection{}, map[string]bool{}
	for _, was := range connection.All(base) {
		earlier[was.Provider.BlockAddress()] = was
	}
	for _, is := range connection.All(pass) {
		address := is.Provider.BlockAddress()
		if was := earlier[address]; was != nil {
			_, _, replaced := ReplacementBehind(pass, is)
			redirected[address] = replaced || namesAnotherServer(was, is) || waitsForNewServer(pass, is)
		}
	}
	return redirected
}

func namesAnotherServer(was, is *connection.Connection) bool {
	return slices.ContainsFunc([]string{"host", "config_context"}, func(name string) bool {
		before, beforeKnown := was.Body.Attr(name).Text()
		after, afterKnown := is.Body.Attr(name).Text()
		return beforeKnown && afterKnown && before != "" && after != "" && before != after
	})
}

// waitsForNewServer reports whether a provider takes its host from something that the change creates, or from a
// resource that hands out the kubeconfig of a cluster which the change creates.
func waitsForNewServer(pass *lint.Pass, c *connection.Connection) bool {
	isNew := func(resource *lint.Resource) bool { return Earlier(pass, resource) == nil && !resource.Imported() }
	comesFromNew := func(origin lint.Origin) bool { return slices.ContainsFunc(origin.Causes(), isNew) }
	namesNewCluster := func(resource *lint.Resource) bool {
		return slices.ContainsFunc(pass.Root.Origins(resource.Body().Attr("cluster_id")), comesFromNew)
	}
	return slices.ContainsFunc(c.Wait().Unknowns, func(unknown connection.Unknown) bool {
		return unknown.Name == "host" && (comesFromNew(unknown.Origin) || slices.ContainsFunc(unknown.Origin.Causes(), namesNewCluster))
	})
}
