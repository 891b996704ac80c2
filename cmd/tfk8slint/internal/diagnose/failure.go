package diagnose

import (
	"cmp"
	"strconv"
	"strings"
)

// failure is one error of the log.
type failure struct {
	// line is where it starts in the log.
	line int
	// text is its summary and detail on one line. It may hold credentials, and is never printed.
	text    string
	address address
	// file and fileLine are the place in the configuration, as the log gives it.
	file     string
	fileLine int
	// applying says that Terraform had begun to make changes.
	applying bool
	matches  []match

	// functions are the provider's own frames of a panic, innermost first.
	functions []string
	crashed   bool
	// lost says that the error tells only that the provider's process has gone.
	lost bool
	// foreign says that the error comes from a provider that no rule is about.
	foreign bool
}

// match is a wording that a failure has.
type match struct {
	*wording
	quoted string
}

var (
	withClause = lazily(`(?:^| )with (` + addressPattern + `),`)
	onClause   = lazily(`(?:^| )on (\S.{0,300}?\.(?:tf|tofu)(?:\.json)?) line (\d+)(?:, in (resource|data|ephemeral|provider) "([\pL\pN_-]+)"(?: "([\pL\pN_-]+)")?)?`)
	// Before 0.12 an error starts with its address. Those of Terraform's core name it in passing.
	leadingAddress = lazily(`^(` + addressPattern + `)(?:\.\d+)?(?: \((?:destroy|deposed)[^)]*\))?: `)
	namedAddress   = lazily(`(?:applying changes to|expanding the plan for|^vertex) "?(` + addressPattern + `)`)
	frame          = lazily(`terraform-provider-([\w-]+)/[\w/]+\.(?:\(\*?\w+\)\.)?(\w+)[\w.]*\(`)
)

const maxFrames = 32

// locate finds what failed, in the lines that say so or, where lines were run together, the text.
func (f *failure) locate(clauses string) {
	where := cmp.Or(clauses, f.text)
	if strings.Contains(where, " line ") {
		if on := onClause().FindStringSubmatch(where); on != nil {
			f.file = on[1]
			f.fileLine, _ = strconv.Atoi(on[2]) // A number that is too large is as good as none.
			if on[3] != "" {
				block := strings.TrimSuffix(on[3]+"."+on[4]+"."+on[5], ".")
				f.address = parseAddress(strings.TrimPrefix(block, "resource."), true)
			}
		}
	}
	if with := withClause().FindStringSubmatch(where); with != nil && (clauses != "" || f.file != "") {
		f.address = parseAddress(with[1], false)
	} else if leading := leadingAddress().FindStringSubmatch(f.text); leading != nil {
		f.address = parseAddress(leading[1], true)
	} else if named := namedAddress().FindStringSubmatch(strings.ReplaceAll(f.text, `\"`, `"`)); named != nil {
		f.address = parseAddress(named[1], false)
	}
	f.crashed = strings.HasPrefix(f.text, string(panicHead))
	if f.crashed {
		for _, call := range frame().FindAllStringSubmatch(f.text, maxFrames) {
			f.functions = append(f.functions, call[2])
			f.foreign = address{block: "provider." + call[1]}.family() == ""
		}
	} else {
		// A cluster's lookup is a cloud provider's data source.
		f.foreign = f.address.block != "" && f.address.family() == "" && !f.address.isData()
	}
}

// crashedType returns the plainType of the resource that a panic's frames show, or "".
func (f *failure) crashedType() string {
	found := ""
	for _, function := range f.functions {
		name, isResource := strings.CutPrefix(function, "resource")
		for _, operation := range [...]string{"Create", "Update"} {
			if name, isOperation := strings.CutSuffix(name, operation); isResource && isOperation {
				found = plainType(name)
			}
		}
	}
	return found
}

// lostProvider reports whether an error only says that the provider's process has gone.
func lostProvider(lowered string) bool {
	for _, words := range [...]string{"plugin did not respond", "request cancelled", "transport is closing", "connection is shut down"} {
		if strings.Contains(lowered, words) {
			return true
		}
	}
	return false
}
