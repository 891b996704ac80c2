package diagnose

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// subject is the objects and fields that an error is about.
type subject struct {
	// kinds are stems, and names are as written.
	kinds, names []string
	// fields are paths of stems.
	fields [][]string
}

var (
	refusedObject = lazily(`([A-Za-z]+)(?:\.[\w.-]+)? "([^"]+)" (?:is invalid|already exists|in namespace)`)
	appliedObject = lazily(`([\w.:-]+) failed to run apply|(?:typed patch|convert new) object \([\w-]*/([\w.:-]+);|resource "[\w-]*/([\w.:-]+)" already exists`)
	refusedField  = lazily(`(\S+): (?:(?:Required|Invalid|Duplicate|Unsupported) value|Forbidden|Too (?:long|many)|Not found|field not declared|duplicate entries)` +
		`|Go struct field (\S+)|\bobject\.(\S+)|unknown field "([^"]+)"|\b([a-z_]+\.0\.[\w.]+)`)
	subscript = lazily(`\[[^\]]*\]`)
	// findingsObject and clauseEnd read a finding's message.
	findingsObject = lazily(`\bthe [A-Z]\w+ "([^"]+)"`)
	clauseEnd      = lazily(`, (?:which|but|so|and) |; `)
)

const maxSubjects = 32

func subjectOf(text string) (s subject) {
	for _, object := range refusedObject().FindAllStringSubmatch(text, maxSubjects) {
		s.kinds, s.names = append(s.kinds, stem(object[1])), append(s.names, object[2])
	}
	for _, object := range appliedObject().FindAllStringSubmatch(text, maxSubjects) {
		s.names = append(s.names, strings.Join(object[1:], ""))
	}
	for _, field := range refusedField().FindAllStringSubmatch(text, maxSubjects) {
		// The server puts a list of errors in brackets.
		path := subscript().ReplaceAllString(strings.TrimPrefix(strings.Join(field[1:], ""), "["), "")
		if steps := slices.DeleteFunc(stems(path), isEverywhere); len(steps) > 0 {
			s.fields = append(s.fields, steps)
		}
	}
	return s
}

// isEverywhere reports whether a step of a path tells no field from another.
func isEverywhere(step string) bool {
	return step == "spec" || step == "template" || step == "nil" || strings.Trim(step, "0123456789") == ""
}

// stem makes the API's volumeMounts and the provider's volume_mount equal.
func stem(word string) string {
	word = strings.ToLower(strings.ReplaceAll(word, "_", ""))
	if start, isPlural := strings.CutSuffix(word, "ies"); isPlural {
		return start + "y"
	}
	return strings.TrimSuffix(word, "s")
}

func stems(text string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		words[i] = stem(word)
	}
	return words
}

// objectsIn returns the names of the objects that a finding's message speaks of.
func objectsIn(message string) (names []string) {
	for _, object := range findingsObject().FindAllStringSubmatch(message, -1) {
		names = append(names, object[1])
	}
	return names
}

// fieldWordsIn returns the stems of a message's first clause, which names the field. The rest is prose.
func fieldWordsIn(message, address string) []string {
	return stems(strings.Replace(clauseEnd().Split(message, 2)[0], address, "", 1))
}

// byObject compares the objects of a finding with those of an error.
func byObject(s *suspect, f *failure) (score int) {
	if slices.ContainsFunc(s.objects, func(name string) bool { return slices.Contains(f.subject.names, name) }) {
		score += forObject
	}
	if slices.Contains(f.subject.kinds, stem(strings.TrimPrefix(plainType(s.address.kind()), "kubernetes"))) {
		score += forKind
	}
	return score
}

// isAboutOtherObject reports whether both name objects, and have none in common.
// A finding about several instances names only the first one's.
func isAboutOtherObject(s *suspect, f *failure) bool {
	return len(s.objects) > 0 && len(f.subject.names) > 0 && len(s.Instances) <= 1 && byObject(s, f) < forObject
}

var renderedObject = lazily(`^the ([A-Z]\w+) "([^"…]+)" of `)

// isAboutSibling is true when a finding and an error are about two objects of one kind, which one release installs.
func isAboutSibling(s *suspect, f *failure) bool {
	own := renderedObject().FindStringSubmatch(s.Message)
	return own != nil && len(s.Instances) <= 1 && slices.Contains(f.subject.kinds, stem(own[1])) && !strings.Contains(f.text, own[2]+`"`)
}

var (
	undecodedField = lazily(`Go struct field \S+\.(\w+) of type`)
	templateName   = lazily(`templates/[\w./-]+\.\w+`)
)

// isAboutOtherField is for the server's decoding errors, which have the same words for every field.
func isAboutOtherField(s *suspect, f *failure) bool {
	return s.Rule == "object-invalid" && undecodedField().MatchString(f.text) && byField(s, f) == 0
}

// isInOtherTemplate reports whether a render fails, in the log, in none of the templates that the finding does.
func isInOtherTemplate(s *suspect, f *failure) bool {
	if s.Rule != "helm-render-fails" || len(s.Trace) == 0 || !templateName().MatchString(f.text) {
		return false
	}
	last := s.Trace[len(s.Trace)-1]
	own := templateName().FindString(last.File + " " + last.Message)
	// For a failure in a named template, Helm may name only the file that includes it.
	return own != "" && !strings.HasPrefix(path.Base(own), "_") && !strings.Contains(f.text, own)
}

// byField scores the error's field that the finding names best, and is 0 if it names none.
func byField(s *suspect, f *failure) (best int) {
	names := func(step string) bool { return slices.Contains(s.fieldWords, step) }
	for _, path := range f.subject.fields {
		last, parents := path[len(path)-1], path[:len(path)-1]
		// A chart calls annotations podAnnotations. Shorter words end too many others.
		named := names(last) || len(last) > len("name") && slices.ContainsFunc(s.fieldWords, func(word string) bool { return strings.HasSuffix(word, last) })
		if last == "name" && len(parents) > 0 {
			named = names(parents[len(parents)-1])
		}
		if named {
			namedParents := len(slices.DeleteFunc(slices.Clone(parents), func(step string) bool { return !names(step) }))
			best = max(best, forField+namedParents)
		}
	}
	return best
}
