// Package diagnose recognises the errors in a Terraform log, and ranks the findings that explain them.
package diagnose

import (
	"slices"
	"strings"
)

// These bound the memory that a log takes, whatever its size.
const (
	maxText       = 16 << 10 // bytes of one error
	maxPerWording = 100      // different errors with one wording
	maxAddresses  = 4096     // resources in flight
)

// source says how sure it is that some text is an error. A source counts only when the surer
// ones have nothing, since Terraform also logs errors from which it recovers.
type source int

const (
	printed  source = iota // what Terraform showed its user
	logged                 // an [ERROR] line of TF_LOG
	fragment               // a few lines, copied without their "Error:"
	sources
)

// Log is what is kept of a log.
type Log struct {
	wordings []*wording
	found    [sources]collection
	// errors counts those that Terraform printed, recognised or not.
	errors int
	// busy holds the blocks that Terraform had started on and not finished, and lost those whose
	// provider died under them. They are the suspects when an error names no address.
	busy                map[string]step
	lost                map[string]bool
	applying, replacing bool
	// deletes says that Terraform has begun to destroy something.
	deletes bool
}

type collection struct {
	failures   []*failure
	perWording map[*wording]int
	seen       map[errorKey]bool
}

// errorKey is equal for an error that is printed twice.
type errorKey struct{ text, clauses, unit string }

func (l *Log) failures() []*failure {
	for _, found := range l.found {
		// A panic tells more than the errors that follow from it.
		if slices.ContainsFunc(found.failures, func(f *failure) bool { return f.crashed }) {
			return slices.DeleteFunc(slices.Clone(found.failures), func(f *failure) bool { return f.lost && !f.crashed })
		}
		if len(found.failures) > 0 {
			return found.failures
		}
	}
	return nil
}

// add keeps an error if it is recognised and new. Clauses are its "with" and "on" lines.
func (l *Log) add(from source, lineNumber int, text, clauses, unit string) {
	if from == printed {
		l.errors++
	}
	found := &l.found[from]
	text = strings.Join(strings.Fields(text), " ")
	key := errorKey{text, clauses, unit}
	if found.seen[key] {
		return
	}
	lowered := strings.ToLower(text)
	f := &failure{line: lineNumber, text: text, unit: unit, applying: l.applying, lost: lostProvider(lowered)}
	if f.lost && len(l.lost) < maxAddresses {
		if f.locate(clauses); f.address.block != "" && len(f.address.block) < maxMargin {
			l.lost[f.address.block] = true
		}
	}
	var candidates []*wording
	for _, w := range l.wordings {
		if w.mayMatch(lowered) && (l.deletes || !w.whileDeleting) {
			candidates = append(candidates, w)
		}
	}
	hasRoom := func(w *wording) bool { return found.perWording[w] < maxPerWording }
	if !slices.ContainsFunc(candidates, func(w *wording) bool { return hasRoom(w) && w.pattern().MatchString(text) }) {
		return
	}
	f.locate(clauses)
	f.deleting = l.wasDeleting(f.address)
	own := ownWords(text)
	for _, w := range candidates {
		if m, matches := w.find(own); matches && w.canMean(f) {
			f.matches = append(f.matches, m)
		}
	}
	if !slices.ContainsFunc(f.matches, func(m match) bool { return hasRoom(m.wording) }) {
		return
	}
	if found.seen == nil {
		found.seen, found.perWording = map[errorKey]bool{}, map[*wording]int{}
	}
	for _, m := range f.matches {
		found.perWording[m.wording]++
	}
	f.subject = subjectOf(text)
	// Terragrunt's summary repeats each error without its unit.
	found.seen[key], found.seen[errorKey{text: text, clauses: clauses}] = true, true
	found.failures = append(found.failures, f)
}

// wasDeleting reports whether a resource was being destroyed. One that has left the configuration
// fails with no address: then all of ours that are unfinished must have been.
func (l *Log) wasDeleting(failed address) bool {
	if failed.block != "" || !l.deletes {
		return l.busy[failed.instance] == deleting
	}
	found := false
	for instance, step := range l.busy {
		if (address{block: instance}).family() != "" {
			if step == changing {
				return false
			}
			found = found || step == deleting
		}
	}
	return found
}

// step is what a line of progress says about a resource.
type step int

const (
	reading step = iota
	changing
	deleting
	finished
)

// progress notes that Terraform has started or finished its work on a resource.
func (l *Log) progress(instance string, step step) {
	l.deletes = l.deletes || step == deleting
	if (step == changing || step == deleting) && !l.applying {
		l.applying = true
		clear(l.busy) // A refresh prints no end, but it is over by now.
	}
	switch {
	case step == finished:
		delete(l.busy, instance)
	case len(l.busy) < maxAddresses && len(instance) < maxMargin:
		l.busy[instance] = step
	}
}
