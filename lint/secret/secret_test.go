package secret_test

import (
	"testing"

	"github.com/tfk8slint/tfk8slint/lint/secret"
)

func TestMaskCredentials(t *testing.T) {
	for text, want := range map[string]string{
		`url = "postgres://app:hünter@db/x"`: `url = "postgres://**********@db/x"`,
		`"https://ghp_abc@example.com"`:      `"https://*******@example.com"`,
		`host = "me:pw@example.com"`:         `host = "*****@example.com"`,
	} {
		if got := secret.MaskCredentials(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, text := range []string{"ops@example.com", "nginx:1.27@sha256:ab", "ssh://git@example.com/a.git"} {
		if secret.HasCredentials(text) {
			t.Errorf("%s has no credentials", text)
		}
	}
}

func TestIsNamedBy(t *testing.T) {
	for name, want := range map[string]bool{
		"db_password": true, "dbPassword2": true, "password_admin": true, "client_secret_value": true, "api-keys": true,
		"secret_name": false, "password_length": false, "keycloak_host": false, "cert_manager_version": false, "": false,
	} {
		if secret.IsNamedBy(name) != want {
			t.Errorf("%q: want %v", name, want)
		}
	}
}

func TestFirstWordIgnoresCaseInAnyScript(t *testing.T) {
	// The long s and the Kelvin sign are forms of s and k that take more than one byte.
	for text, want := range map[string]int{"db_PASSword": 3, "a \u017fecret": 2, "api_\u212aey": 4, "name": -1} {
		if got := secret.FirstWord(text); got != want {
			t.Errorf("FirstWord(%q) = %d, want %d", text, got, want)
		}
	}
}
