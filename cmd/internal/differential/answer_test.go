//go:build conformance

package differential

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// answer is the API server's Status for one request.
type answer struct {
	Code    int
	Message string
	Details struct{ Causes []cause }
}

type cause struct{ Field, Message string }

type verdict int

const (
	accepted verdict = iota
	// rejected is for a fault in the object, which every cluster refuses.
	rejected
	// circumstantial is for a refusal that another cluster need not give.
	circumstantial
	// undecided is for any other status, such as the server's own failure.
	undecided
)

// circumstance matches the causes that come from a cluster's flags or from what it holds.
var circumstance = regexp.MustCompile(`already allocated|not in the valid range|failed to allocate IP|` +
	`not configured (on|for) |disallowed by cluster policy`)

func (a answer) verdict() verdict {
	switch a.Code {
	case http.StatusCreated:
		return accepted
	case http.StatusBadRequest, http.StatusUnprocessableEntity:
		if len(a.Details.Causes) > 0 && len(a.faults()) == 0 {
			return circumstantial
		}
		return rejected
	case http.StatusForbidden, http.StatusNotFound, http.StatusConflict: // a missing class or namespace, or a name in use
		return circumstantial
	}
	return undecided
}

// faults returns the causes that lie in the object itself.
func (a answer) faults() []cause {
	return slices.DeleteFunc(slices.Clone(a.Details.Causes), func(c cause) bool { return circumstance.MatchString(c.Message) })
}

// reason is the first cause, with only the end of its path so that kinds which share a field agree.
func (a answer) reason() string {
	causes := slices.Concat(a.faults(), a.Details.Causes)
	if len(causes) == 0 || causes[0].Message == "" {
		return a.Message
	}
	field := causes[0].Field
	return field[strings.LastIndex(field, ".")+1:] + ": " + causes[0].Message
}
