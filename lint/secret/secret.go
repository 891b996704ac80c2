// Package secret knows the signs by which a text that nobody has marked sensitive may still be a secret.
package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// words are found in the names under which people keep secrets.
var words = []string{
	"pass", "pwd", "secret", "token", "key", "credential", "cert", "auth", "private", "sensitive",
}

var anyWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)` + strings.Join(words, "|")) })

// IsSuggestedBy reports whether a name, or a text that holds names, has a word for a secret.
func IsSuggestedBy(name string) bool { return anyWord().MatchString(name) }

// IsNamedBy is the strict form of IsSuggestedBy, for a name that says what a value is. Its last word tells:
// db_password is a secret, and secret_name and keycloak_host are not.
func IsNamedBy(name string) bool {
	parts := strings.FieldsFunc(strings.ToLower(name), func(char rune) bool { return !unicode.IsLetter(char) })
	if len(parts) > 1 && slices.Contains(formWords, parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	if len(parts) == 0 {
		return false
	}
	// As in password_admin.
	startsWithPassword := strings.HasPrefix(parts[0], "passw") && !slices.Contains(aboutWords, parts[len(parts)-1])
	return startsWithPassword || endsInWord(parts[len(parts)-1])
}

// formWords end a name without changing what it names, and aboutWords name something else about a secret.
var (
	formWords  = []string{"value", "text", "plain", "raw", "base"}
	aboutWords = []string{"name", "length", "ref", "id", "arn", "path", "file", "field", "policy"}
)

func endsInWord(part string) bool {
	for _, ending := range []string{"", "s", "word", "words", "wd", "phrase"} {
		stem, hasEnding := strings.CutSuffix(part, ending)
		for _, word := range words {
			if hasEnding && strings.HasSuffix(stem, word) {
				return true
			}
		}
	}
	return false
}

// FirstWord returns the offset of the first word for a secret in a text, or -1.
func FirstWord(text string) int {
	if match := anyWord().FindStringIndex(text); match != nil {
		return match[0]
	}
	return -1
}

// userInfo matches the user and password of a URL. Without a scheme, it takes a password to tell them from an email.
var userInfo = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`://([^\s/"@]+)@|([^\s/"@:=]+:[^\s/"@]+)@[\w$\[]`)
})

// HasCredentials reports whether a text holds a URL with a user or password in it.
func HasCredentials(text string) bool {
	mayMatch := strings.Contains(text, "@") && strings.Contains(text, ":")
	return mayMatch && MaskCredentials(text) != text
}

// MaskCredentials puts stars in place of the user and password of each URL, and keeps the text's length in characters.
func MaskCredentials(text string) string {
	var masked strings.Builder
	done := 0
	for _, match := range userInfo().FindAllStringSubmatchIndex(text, -1) {
		// One of the two groups has matched, and the other's offsets are -1.
		start, end := max(match[2], match[4]), max(match[3], match[5])
		isDigest := strings.HasPrefix(text[end:], "@sha256:") // As in nginx:1.27@sha256:…
		if isDigest || text[start:end] == "git" {
			continue
		}
		masked.WriteString(text[done:start])
		masked.WriteString(strings.Repeat("*", len([]rune(text[start:end]))))
		done = end
	}
	return masked.String() + text[done:]
}
