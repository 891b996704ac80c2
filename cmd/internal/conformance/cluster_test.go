//go:build conformance

package conformance

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tfk8slint/tfk8slint/cmd/internal/lab"
)

// idleClusters are reset and ready. They end with the lab's namespaces.
var idleClusters = make(chan *lab.Cluster, 64)

// borrowCluster gives the test an empty cluster to itself.
func borrowCluster(t *testing.T) *lab.Cluster {
	t.Helper()
	var cluster *lab.Cluster
	select {
	case cluster = <-idleClusters:
	default:
		var err error
		cluster, err = tools.StartCluster(t.Context())
		must(t, err)
	}
	t.Cleanup(func() {
		must(t, cluster.Reset(context.Background()))
		idleClusters <- cluster
	})
	return cluster
}

// crd is a custom kind that somebody else has installed. Its spec takes any field.
type crd struct {
	apiVersion, kind string
	clusterScoped    bool
}

func (c crd) install(t *testing.T, cluster *lab.Cluster) {
	t.Helper()
	group, version, _ := strings.Cut(c.apiVersion, "/")
	plural, scope := strings.ToLower(c.kind)+"s", "Namespaced"
	if c.clusterScoped {
		scope = "Cluster"
	}
	_, err := cluster.Do(t.Context(), http.MethodPost, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", fmt.Sprintf(
		`{"metadata": {"name": %q}, "spec": {"group": %q, "scope": %q, "names": {"kind": %q, "plural": %q},
		  "versions": [{"name": %q, "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object",
		    "properties": {"spec": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}}}}]}}`,
		plural+"."+group, group, scope, c.kind, plural, version))
	must(t, err)
	for range 300 {
		_, err = cluster.Get(t.Context(), "/apis/"+c.apiVersion+"/"+plural)
		if err == nil {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatal(err)
}

// intent is something that the cluster holds when a configuration has done what it says.
type intent struct {
	// path is that of an object or collection in the API, and text is part of its JSON.
	path, text string
}

func (i intent) met(t *testing.T, cluster *lab.Cluster) bool {
	t.Helper()
	answer, err := cluster.Get(t.Context(), i.path)
	must(t, err)
	return strings.Contains(string(answer), i.text)
}
