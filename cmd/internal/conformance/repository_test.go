//go:build conformance

package conformance

import (
	"bytes"
	"crypto/sha256"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// repositoryAddress stands in an example for the address of a chartRepository.
const repositoryAddress = "127.0.0.1:8879"

// chartRepository serves version 0.1.0 of the chart "app" over TLS: from an index at its top, and as an
// OCI registry at charts/app.
type chartRepository struct {
	address string
	// trust is the environment variable that makes a Go program accept its certificate.
	trust string
}

func serveCharts(t *testing.T) chartRepository {
	t.Helper()
	dir := t.TempDir()
	runHelm(t, "package", "--destination", dir, "testdata/charts/app")
	runHelm(t, "repo", "index", dir)
	archive, err := os.ReadFile(filepath.Join(dir, "app-0.1.0.tgz"))
	must(t, err)

	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(dir)))
	serveRegistry(mux, archive)
	server := httptest.NewUnstartedServer(mux)
	server.Config.ErrorLog = log.New(io.Discard, "", 0) // Helm drops connections that it has opened ahead.
	server.StartTLS()
	t.Cleanup(server.Close)

	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	return chartRepository{server.Listener.Addr().String(), "SSL_CERT_FILE=" + filepath.Join(files{"ca.pem": string(certificate)}.checkOut(t), "ca.pem")}
}

// serveRegistry adds as much of the OCI distribution API as a pull needs.
func serveRegistry(mux *http.ServeMux, archive []byte) {
	digest := func(content []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(content)) }
	serve := func(path, mediaType string, content []byte) {
		mux.HandleFunc("/v2/charts/app/"+path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", mediaType)
			w.Header().Set("Docker-Content-Digest", digest(content))
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
		})
	}
	blob := func(mediaType string, content []byte) (descriptor string) {
		serve("blobs/"+digest(content), mediaType, content)
		return fmt.Sprintf(`{"mediaType": %q, "digest": %q, "size": %d}`, mediaType, digest(content), len(content))
	}
	manifest := fmt.Appendf(nil, `{"schemaVersion": 2, "config": %s, "layers": [%s]}`,
		blob("application/vnd.cncf.helm.config.v1+json", []byte(`{"apiVersion": "v2", "name": "app", "version": "0.1.0"}`)),
		blob("application/vnd.cncf.helm.chart.content.v1.tar+gzip", archive))
	for _, reference := range []string{"0.1.0", digest(manifest)} {
		serve("manifests/"+reference, "application/vnd.oci.image.manifest.v1+json", manifest)
	}
	serve("tags/list", "application/json", []byte(`{"name": "charts/app", "tags": ["0.1.0"]}`))
}

func runHelm(t *testing.T, args ...string) {
	t.Helper()
	if output, err := tools.Command(t.Context(), ".", "helm", args...).CombinedOutput(); err != nil {
		t.Fatalf("helm %q: %v\n%s", args, err, output)
	}
}

func (f files) nameRepository() bool {
	for _, content := range f {
		if strings.Contains(content, repositoryAddress) {
			return true
		}
	}
	return false
}

// redirect returns the files with the repository's real address.
func (r chartRepository) redirect(original files) files {
	result := files{}
	for name, content := range original {
		result[name] = strings.ReplaceAll(content, repositoryAddress, r.address)
	}
	return result
}
