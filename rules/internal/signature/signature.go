// Package signature holds the wordings of errors that several rules predict.
package signature

import "github.com/tfk8slint/tfk8slint/lint"

// The wordings of a provider that has no usable connection, which several rules predict.
var (
	DialledLocalhost = lint.Signature{
		Pattern: `dial tcp (?:127\.0\.0\.1|\[::1\]|localhost):(?:80|8080): (?:connect|connectex|getsockopt):(?: connection refused)?`,
		Meaning: "The provider had no host, so it fell back to localhost. Its settings were unknown at that moment, or empty: the cluster is created or replaced in the same run, its kubeconfig is missing, or the resource uses another provider block than you think.",
		Weak:    true,
	}
	NoConfiguration = lint.Signature{
		Pattern: `no configuration has been provided`,
		Meaning: "The provider had no connection settings. They were unknown at that moment, or the resource landed on an empty default provider.",
		Weak:    true,
	}
	NoClientConfig = lint.Signature{
		Pattern: `no client config(?:uration)?\b|Failed to construct REST client|Failed to get RESTMapper client|Invalid configuration for API client`,
		Meaning: "kubernetes_manifest needs a working connection during plan, and the provider's settings were unknown or unusable: a cluster made in the same apply, a host without https://, or a certificate still in base64.",
		Weak:    true,
	}
	Unauthorized = lint.Signature{
		Pattern: `\bUnauthorized\b|the server has asked for the client to provide credentials|You must be logged in to the server`,
		Meaning: "The server refused the credentials. Most often a token was read at plan, or kept in state, and expired before it was used.",
	}
	Anonymous = lint.Signature{
		Pattern: `User \\?"system:anonymous\\?" cannot`,
		Meaning: "The provider had a host and no credentials, usually because its token was unknown during plan.",
	}
	NoServer = lint.Signature{
		Pattern: `default cluster has no server defined`,
		Meaning: "The provider had a CA or the insecure flag, and no host: the host was unknown during plan.",
	}
	UnknownAuthority = lint.Signature{
		Pattern: `x509: certificate signed by unknown authority`,
		Meaning: "The provider had no CA for this cluster, or an old one: its cluster_ca_certificate was unknown during plan, or the cluster has been replaced.",
		Weak:    true,
	}
	ReleaseForgotten = lint.Signature{
		Pattern: `cannot re-?use a name that is still in use`,
		Meaning: "The release exists, and the state lacks it. The helm 3 provider forgets a release when it cannot connect during a plan, and then tries to install it again.",
		Weak:    true,
	}
	// Whether a kind is misspelt, removed or not yet installed, the server says the same. The
	// provider's headlines count only alone, because it puts them above other causes too.
	KindNotServed = lint.Signature{
		Pattern: `no matches for kind|API did not recognize GroupVersionKind from manifest[^.]{0,40}$|Failed to determine (?:GroupVersionResource|resource GroupVersion)(?: for manifest)?$|cannot select exact GV from REST mapper|isn't valid for cluster, check the APIVersion and Kind`,
		Meaning: "The server does not serve that apiVersion and kind: its CRD is not installed yet, the name is misspelt, or Kubernetes has removed that version.",
	}
)

// The wordings of an empty block or a blank element.
var (
	ObjectRejected = lint.Signature{
		Pattern: `is invalid: .{0,300}?(?:Required value|Invalid value|Duplicate value|Unsupported value|must specify|must have at least one|hostPath)`,
		Meaning: "The server rejected the object, and the error names the field. One cause is a block, or a list's element, that is written but null or empty.",
		Weak:    true,
	}
	ProviderLost = lint.Signature{
		Pattern: `Plugin did not respond|transport is closing`,
		Meaning: "The provider crashed or was killed. An empty block or an empty string in a list can crash it, and TF_LOG=debug shows the stack.",
		Weak:    true,
	}
	ValueMissing = lint.Signature{
		Pattern: `Missing Configuration for Required Attribute|Missing required argument|required field is not set|Not enough list items|expected \S+ to (?:be one of|contain a valid IP)|port (?:must contain at least one letter|is not a valid integer)`,
		Meaning: "A value that must be set is missing, null, empty or not one that the provider allows.",
		Weak:    true,
	}
)

func Weak(signature lint.Signature) lint.Signature {
	signature.Weak = true
	return signature
}
