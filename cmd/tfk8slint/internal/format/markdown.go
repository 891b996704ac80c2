package format

import (
	"strings"
	"unicode"
)

// markdown returns text as one line of Markdown that shows the same words. Those that could be
// markup, a link, a mention or a GitLab quick action go in code spans: backslashes stop only the
// first, and spoil the text for a reader that shows it raw.
func markdown(text string) string {
	var parts, risky []string
	flush := func() {
		if len(risky) > 0 {
			code := strings.Join(risky, " ")
			trimmed := strings.TrimRight(code, ",.;")
			parts = append(parts, codeSpan(trimmed)+code[len(trimmed):])
			risky = nil
		}
	}
	rest := strings.Join(strings.Fields(sentence(text)), " ")
	for first := true; rest != ""; first = false {
		word, after, quoted := cutCode(rest)
		if !quoted {
			word, after, _ = strings.Cut(rest, " ")
		}
		// At the start of a line, these begin a list, a rule, a heading or a quick action.
		if quoted || inert(word) && (!first || !strings.ContainsAny(word[:1], "-=/:")) {
			flush()
			parts = append(parts, word)
		} else {
			risky = append(risky, word)
		}
		rest = after
	}
	flush()
	return strings.Join(parts, " ")
}

// cutCode takes a whole code span, which is as harmless as one of ours, from the start of text.
func cutCode(text string) (span, rest string, ok bool) {
	inner, opened := strings.CutPrefix(text, "`")
	code, after, closed := strings.Cut(inner, "`")
	punctuation, rest, _ := strings.Cut(after, " ")
	return "`" + code + "`" + punctuation, rest, opened && closed && code != "" && strings.Trim(punctuation, ",.;") == ""
}

// inert reports whether a word means nothing to GitHub's or GitLab's Markdown.
func inert(word string) bool {
	if strings.Contains(strings.TrimSuffix(word, ":"), ":") || strings.Contains(strings.ToLower(word), "www.") {
		return false
	}
	runes := []rune(word)
	alphanumeric := func(i int) bool {
		return i >= 0 && i < len(runes) && unicode.In(runes[i], unicode.Letter, unicode.Digit)
	}
	for i, r := range runes {
		switch {
		case alphanumeric(i), strings.ContainsRune(`.,;:?'"()/-=…`, r):
		case r == '_' && alphanumeric(i-1) && alphanumeric(i+1):
		default:
			return false
		}
	}
	return true
}

// fenceFor lengthens a fence until it is longer than any run of backticks in the code.
func fenceFor(code, fence string) string {
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence
}

// codeSpan quotes one line.
func codeSpan(code string) string {
	fence := fenceFor(code, "`")
	if len(fence) > 1 {
		code = " " + code + " "
	}
	return fence + code + fence
}

// codeBlock quotes HCL.
func codeBlock(code string) string {
	fence := fenceFor(code, "```")
	return fence + "hcl\n" + code + "\n" + fence
}
