package provider

import (
	"fmt"
	"strings"

	"github.com/tfk8slint/tfk8slint/lint"
	"github.com/tfk8slint/tfk8slint/lint/eval"
	"github.com/tfk8slint/tfk8slint/lint/module"
	"github.com/tfk8slint/tfk8slint/lint/report"
	"github.com/tfk8slint/tfk8slint/lint/value"
	"github.com/tfk8slint/tfk8slint/rules/internal/facts"
	"github.com/tfk8slint/tfk8slint/rules/internal/message"
	"github.com/tfk8slint/tfk8slint/rules/internal/provider"
	"github.com/tfk8slint/tfk8slint/rules/internal/signature"
)

var providerShortLivedToken = lint.Rule{
	ID:         "provider-short-lived-token",
	Severity:   report.Warning,
	Summary:    "a provider's token is fetched once and expires",
	Signatures: []lint.Signature{signature.Weak(signature.Unauthorized)},
	Check: func(pass *lint.Pass) {
		for _, conn := range provider.ConnectionsInUse(pass) {
			checkTokenLifetime(pass, conn)
		}
	},
}

func checkTokenLifetime(pass *lint.Pass, conn *provider.Connection) {
	token := conn.Body.Attr("token")
	if origin, issuer, expires := issuerOf(pass, token); expires {
		problem := expiringTokenProblem(conn, token, origin, issuer)
		adviseRenewal(&problem, pass, conn, origin.Resource, issuer)
		conn.Report(pass, problem)
	}
}

// issuerOf returns where a token comes from, if it expires.
func issuerOf(pass *lint.Pass, token value.Value) (origin eval.Origin, issuer facts.Issuer, expires bool) {
	// A token that passes through terraform_data is still the same token, and its shape has the first origin.
	for _, origin := range append(pass.TokenOrigins(token), pass.TokenOrigins(token.Shape())...) {
		if issuer, expires := facts.Of(pass).IssuerOf(pass.Root, origin); expires {
			return origin, issuer, true
		}
	}
	return origin, issuer, false
}

// tokenCause is the cause of all the findings about one expiring token.
func tokenCause(origin eval.Origin) string { return "token " + origin.Resource.BlockAddress().String() }

func expiringTokenProblem(
	conn *provider.Connection, token value.Value, origin eval.Origin, issuer facts.Issuer,
) lint.Problem {
	lifetime := "expires"
	if issuer.Lifetime != "" {
		lifetime = "lasts " + issuer.Lifetime
	}
	source := origin.Resource.BlockAddress()
	problem := lint.Problem{
		Value:    token,
		Trace:    withConclusion(origin, origin.Name()+" "+lifetime),
		Predicts: conn.UnauthorizedError(),
		When:     report.AtExpiredToken,
		Cause:    tokenCause(origin),
		Message: fmt.Sprintf("%s takes its token from %s; the token %s and is not renewed",
			conn.Label(), source, lifetime),
	}
	if origin.Resource.Mode() == module.Ephemeral {
		// The apply fetches such a token afresh, so a saved plan does no harm.
		problem.Severity = report.Info
		problem.Message += " during a long apply"
	}
	return problem
}

func adviseRenewal(
	problem *lint.Problem, pass *lint.Pass, conn *provider.Connection, source *eval.Resource, issuer facts.Issuer,
) {
	if conn.Body.Block("exec") != nil {
		problem.Help = "Remove token. The exec block fetches a new token when needed, " +
			"but it never runs while token is set."
		problem.Suggestion = suggestRemoving(pass.Root, conn, "token")
		return
	}
	if len(issuer.Exec) == 0 {
		problem.Help = "Replace token with an exec plugin, which fetches a new token whenever one is needed."
		return
	}
	example := execExample{expressions: expressions{root: pass.Root, conn: conn}, pass: pass, issuer: source}
	problem.Code = example.write(issuer.Exec)
	changes := message.ReplaceArgument(pass.Root, conn.Body, "token", problem.Code)
	replaced := "token"
	if conn.Body.Attr("client_certificate").Kind() != value.Null {
		// exec does not run beside a certificate.
		replaced = "token, client_certificate and client_key"
		changes = append(changes, removalOf(pass.Root, conn, "client_certificate")...)
	}
	problem.Help = "Replace " + replaced + " with this exec, which fetches a new token whenever one is needed"
	if len(example.blanks) > 0 {
		problem.Help += ", and fill in " + strings.Join(example.blanks, " and ") + ":"
		return
	}
	problem.Help += ":"
	problem.Suggestion = lint.Suggestion{Title: "Replace " + replaced + " with exec", Changes: changes}
}
