//go:build conformance

package conformance

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tfk8slint/tfk8slint/lint"
)

// remedy is what a user does on reading a finding's help.
type remedy struct {
	fixture string
	// help is part of the advice that is followed.
	help string
	// edits replace text in main.tf.
	edits map[string]string
	// added files are written after the edits.
	added files
	setup
}

const (
	clusterRoot = `resource "aws_eks_cluster" "main" { name = "demo" }`
	addonsRoot  = `data "aws_eks_cluster" "main" { name = "demo" }

provider "kubernetes" {
  host                   = data.aws_eks_cluster.main.endpoint
  cluster_ca_certificate = base64decode(data.aws_eks_cluster.main.certificate_authority[0].data)
  exec {
    api_version = "client.authentication.k8s.io/v1beta1"
    command     = "aws"
  }
}

module "addons" { source = "../addons" }
`
)

var remedies = map[string]remedy{
	"token beside exec": {
		fixture: "provider-mixed-credentials/mixed-token-and-exec", help: "Remove token: the exec beside it",
		edits: map[string]string{"token                  = data.aws_eks_cluster_auth.main.token": ""},
	},
	"lookup with nothing to wait for": {
		fixture: "provider-same-apply/same-apply-lookup-depends-on-module", help: "no depends_on",
		edits: map[string]string{"depends_on = [module.eks]": "", eksModuleCall: ""},
		added: files{"cluster/main.tf": clusterRoot}, setup: setup{roots: []string{"cluster", "."}},
	},
	"new cluster": {
		fixture: "provider-unconfigured/new-cluster-and-no-provider-block", help: "Move these resources to a root of their own",
		added: files{"main.tf": clusterRoot, "apps/main.tf": addonsRoot}, setup: setup{roots: []string{".", "apps"}},
	},
	"comma in a list": {
		fixture: "helm-set-syntax/set-list-comma", help: `replace(element, ",", "\\,")`,
		edits: map[string]string{`"--zones=a,b"`: `replace("--zones=a,b", ",", "\\,")`},
		setup: fixtureSetups["helm-set-syntax/set-list-comma"],
	},
	"id for a name": {
		fixture: "object-reference/id-in-env", help: "Use metadata[0].name in place of id",
		edits: map[string]string{"database.id": "database.metadata[0].name"},
	},
	"custom resource before its CRD": {
		fixture: "object-order/kubectl-before-its-crd", help: "Add depends_on = [kubectl_manifest.definition] to kubectl_manifest.widget",
		edits: map[string]string{`"widget" {`: "\"widget\" {\ndepends_on = [kubectl_manifest.definition]"}, setup: slowCloud,
	},
	"namespace created twice": {
		fixture: "object-order/create-namespace-races-resource", help: "Write kubernetes_namespace_v1.shop.metadata[0].name",
		edits: map[string]string{`namespace        = "shop"`: "namespace = kubernetes_namespace_v1.shop.metadata[0].name"}, setup: slowCloud,
	},
	"lookup of what the root creates": {
		fixture: "object-order/order-data-secret-at-plan", help: "Add depends_on = [kubernetes_secret_v1.db]",
		edits: map[string]string{`data "kubernetes_secret_v1" "db" {`: "data \"kubernetes_secret_v1\" \"db\" {\ndepends_on = [kubernetes_secret_v1.db]"},
	},
	"claim before its consumer": {
		fixture: "object-order/order-claim-waits-for-its-consumer", help: "Set wait_until_bound = false",
		edits: map[string]string{`"data" {`: "\"data\" {\nwait_until_bound = false"},
	},
}

const eksModuleCall = `module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "~> 20.0"

  cluster_name = "demo"
  subnet_ids   = var.subnet_ids
}`

func TestRemedies(t *testing.T) {
	requireTools(t)
	t.Parallel()
	for name, r := range remedies {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testRemedy(t, r)
		})
	}
}

func testRemedy(t *testing.T, r remedy) {
	e := fixture(t, r.fixture, r.setup)
	advised := where(findings(t, e.files), func(f lint.Finding) bool { return strings.Contains(f.Help, r.help) })
	if len(advised) == 0 {
		t.Fatalf("no finding advises %q", r.help)
	}
	for before, after := range r.edits {
		if !strings.Contains(e.files["main.tf"], before) {
			t.Fatalf("main.tf lacks %q", before)
		}
		e.files["main.tf"] = strings.Replace(e.files["main.tf"], before, after, 1)
	}
	maps.Copy(e.files, r.added)
	requireClean(t, e.files)
	requireWorking(t, e)
	if moment := advised[0].When; slices.Contains(laterMoments, moment) {
		if result := newWorkspace(t, e).reach(moment); result.status != 0 {
			t.Errorf("the remedy does not last: %s", result)
		}
	}
}
