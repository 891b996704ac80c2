//go:build conformance

package conformance

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"
)

const (
	claimsPath       = "/api/v1/persistentvolumeclaims"
	statefulSetsPath = "/apis/apps/v1/statefulsets"
	definitionsPath  = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
)

// watchedPaths lists the built-in collections whose objects are followed by their UID. Helm's records are no objects of an example.
var watchedPaths = []string{
	"/api/v1/namespaces", "/api/v1/configmaps", "/api/v1/secrets?labelSelector=owner!=helm", "/api/v1/services", claimsPath,
	"/apis/apps/v1/deployments", "/apis/apps/v1/daemonsets", statefulSetsPath, "/apis/batch/v1/jobs", "/apis/batch/v1/cronjobs",
	"/apis/rbac.authorization.k8s.io/v1/rolebindings", "/apis/rbac.authorization.k8s.io/v1/clusterroles",
	"/apis/storage.k8s.io/v1/storageclasses", definitionsPath,
}

// liveObject has the fields that the suite reads, of any kind.
type liveObject struct {
	Kind     string
	Metadata struct{ Name, Namespace, UID, DeletionTimestamp string }
	Spec     struct {
		// These are a claim's.
		AccessModes      json.RawMessage
		StorageClassName string
		Resources        struct{ Requests json.RawMessage }
		// These are a CRD's.
		Group    string
		Names    struct{ Plural string }
		Versions []struct{ Name string }
	}
	Status struct {
		Phase    string
		Replicas int
	}
}

func (w *workspace) list(path string) []liveObject {
	w.t.Helper()
	answer, err := w.cluster.Get(w.t.Context(), path)
	must(w.t, err)
	list := decode[struct {
		Kind  string
		Items []liveObject
	}](w.t, answer)
	for i := range list.Items {
		list.Items[i].Kind = strings.TrimSuffix(list.Kind, "List")
	}
	return list.Items
}

// objects holds what is in a cluster, by UID.
type objects map[string]liveObject

// objects leaves out those that are being deleted.
func (w *workspace) objects() objects {
	w.t.Helper()
	found, paths := objects{}, slices.Clone(watchedPaths)
	for ; len(paths) > 0; paths = paths[1:] {
		for _, o := range w.list(paths[0]) {
			if o.Metadata.DeletionTimestamp != "" {
				continue
			}
			found[o.Metadata.UID] = o
			if paths[0] == definitionsPath {
				paths = append(paths, "/apis/"+o.Spec.Group+"/"+o.Spec.Versions[0].Name+"/"+o.Spec.Names.Plural)
			}
		}
	}
	return found
}

// requireLosses requires that the earlier objects which are gone, or have another UID, are of exactly these kinds.
func (w *workspace) requireLosses(earlier objects, kinds ...string) {
	w.t.Helper()
	w.eventually(func() error {
		now, lost := w.objects(), map[string]bool{}
		for uid, o := range earlier {
			if _, stays := now[uid]; !stays {
				lost[o.Kind] = true
			}
		}
		if got := slices.Sorted(maps.Keys(lost)); !slices.Equal(got, slices.Sorted(slices.Values(kinds))) {
			return fmt.Errorf("the objects that are lost are of the kinds %v, want %v", got, kinds)
		}
		return nil
	})
}

// bindClaims does what a provisioner would: it gives each claim a volume. The controllers must be running.
func (w *workspace) bindClaims() {
	w.t.Helper()
	w.waitFor(statefulSetsPath, "has made no pod or claim", func(o liveObject) bool { return o.Status.Replicas > 0 })
	for _, claim := range w.list(claimsPath) {
		_, err := w.cluster.Do(w.t.Context(), http.MethodPost, "/api/v1/persistentvolumes", fmt.Sprintf(
			`{"metadata": {"name": %q}, "spec": {"accessModes": %s, "capacity": %s, "storageClassName": %q,
			  "csi": {"driver": "disk.csi.example.com", "volumeHandle": %[1]q}, "claimRef": {"uid": %[1]q, "namespace": %[5]q, "name": %[6]q}}}`,
			claim.Metadata.UID, claim.Spec.AccessModes, claim.Spec.Resources.Requests, claim.Spec.StorageClassName, claim.Metadata.Namespace, claim.Metadata.Name))
		must(w.t, err)
	}
	w.waitFor(claimsPath, "is not bound", func(o liveObject) bool { return o.Status.Phase == "Bound" })
}

func (w *workspace) waitFor(path, otherwise string, isReady func(liveObject) bool) {
	w.t.Helper()
	w.eventually(func() error {
		for _, o := range w.list(path) {
			if !isReady(o) {
				return fmt.Errorf("the %s %q %s", o.Kind, o.Metadata.Name, otherwise)
			}
		}
		return nil
	})
}

// eventually gives the controllers time to act.
func (w *workspace) eventually(check func() error) {
	w.t.Helper()
	err := check()
	for deadline := time.Now().Add(40 * time.Second); err != nil && time.Now().Before(deadline); err = check() {
		time.Sleep(200 * time.Millisecond)
	}
	must(w.t, err)
}
