package manifest

import (
	"fmt"
	"slices"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/rules/internal/facts"
	"github.com/tfk8slint/tfk8slint/rules/internal/object"
	"github.com/tfk8slint/tfk8slint/rules/internal/release"
	"github.com/tfk8slint/tfk8slint/rules/internal/signature"
)

// autoscaler calls the beta API only when it has a metric or behavior block.
const autoscaler = "kubernetes_horizontal_pod_autoscaler"

// betaResources gives the API behind each typed resource that calls a removed one, as the
// provider's source has it, and the type to use instead.
var betaResources = map[string]struct{ group, version, kind, successor string }{
	"kubernetes_ingress":                           {"extensions", "v1beta1", "Ingress", "kubernetes_ingress_v1"},
	"kubernetes_cron_job":                          {"batch", "v1beta1", "CronJob", "kubernetes_cron_job_v1"},
	"kubernetes_pod_disruption_budget":             {"policy", "v1beta1", "PodDisruptionBudget", "kubernetes_pod_disruption_budget_v1"},
	"kubernetes_pod_security_policy":               {"policy", "v1beta1", "PodSecurityPolicy", ""},
	"kubernetes_pod_security_policy_v1beta1":       {"policy", "v1beta1", "PodSecurityPolicy", ""},
	"kubernetes_certificate_signing_request":       {"certificates.k8s.io", "v1beta1", "CertificateSigningRequest", "kubernetes_certificate_signing_request_v1"},
	"kubernetes_csi_driver":                        {"storage.k8s.io", "v1beta1", "CSIDriver", "kubernetes_csi_driver_v1"},
	autoscaler:                                     {"autoscaling", "v2beta2", "HorizontalPodAutoscaler", "kubernetes_horizontal_pod_autoscaler_v2"},
	"kubernetes_horizontal_pod_autoscaler_v2beta2": {"autoscaling", "v2beta2", "HorizontalPodAutoscaler", "kubernetes_horizontal_pod_autoscaler_v2"},
}

var manifestRemovedAPI = lint.Rule{
	ID:       "manifest-removed-api",
	Severity: lint.Error,
	Summary:  "a manifest or typed resource uses an API version that Kubernetes has removed",
	Signatures: []lint.Signature{signature.KindNotServed, {
		Pattern: `the server could not find the requested resource`,
		Meaning: "The provider called an API that this cluster does not serve. Resource types without _v1, such as kubernetes_ingress, call beta APIs that Kubernetes has removed.",
	}},
	Check: func(pass *lint.Pass) {
		known := facts.Of(pass.Root)
		for _, m := range object.All(pass) {
			removal, removed := facts.RemovalOf(m.Group, m.Version, m.KindName)
			if !removed || !known.Applies(removal) {
				continue
			}
			problem := removedAPIProblem(m.Resource, m.Group, removal, "apiVersion "+removal.Replacement)
			problem.Value, problem.Subject, problem.Conditional = m.APIVersion, m.Subject(problem.Subject), m.Conditional()
			group, _ := facts.GroupOf(m.Group)
			problem.Predicts, problem.When = m.NotServed(slices.ContainsFunc(group.Kinds, func(k facts.Kind) bool { return k.Kind == m.KindName && k.Type != "" }))
			pass.Report(problem)
		}
		for _, resource := range pass.Root.Resources(func(mode lint.Mode, resourceType string) bool {
			return mode == lint.Managed && betaResources[resourceType].kind != ""
		}) {
			api := betaResources[resource.Type()]
			if resource.Type() == autoscaler && resource.Body().Block("spec").Block("metric") == nil && resource.Body().Block("spec").Block("behavior") == nil {
				continue
			}
			if removal, _ := facts.RemovalOf(api.group, api.version, api.kind); known.Applies(removal) && release.FamilyOf(resource.ProviderSource()) == release.Kubernetes {
				problem := removedAPIProblem(resource, api.group, removal, api.successor)
				problem.Predicts, problem.When = "the server could not find the requested resource", lint.AtApply
				pass.Report(problem)
			}
		}
	},
}

func removedAPIProblem(resource *lint.Resource, group string, removal facts.Removal, successor string) lint.Problem {
	help := "Use " + successor + ", whose fields may differ."
	if removal.Replacement == "" {
		help = "The kind is gone: use Pod Security Admission labels on the namespace."
	}
	return lint.Problem{
		In: resource, Subject: removal.Kind,
		Message: fmt.Sprintf("%s uses %s %s, which Kubernetes removed in 1.%d", resource.BlockAddress(), facts.APIVersion(group, removal.Version), removal.Kind, removal.Minor),
		Help:    help + " For an older cluster, give its release with --kubernetes-version.",
	}
}
