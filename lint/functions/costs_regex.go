package functions

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfk8slint/tfk8slint/lint/cache"
	"github.com/tfk8slint/tfk8slint/lint/value"
)

const (
	// instructionsPerByte is how many steps of a regular expression count as one byte of work.
	instructionsPerByte = 24
	maxPatternBytes     = 10_000
	// searchOverheadBytes is added to the text, so that a large pattern has a cost even on an empty one.
	searchOverheadBytes = 64
	// bytesPerMatch is what each match, or each group of one, adds to the work.
	bytesPerMatch = bytesPerPart + 1
)

func regexCost(args []cty.Value) int { return searchCost(stringOf(args[0]), stringOf(args[1])) }

func regexAllCost(args []cty.Value) int {
	pattern, text := stringOf(args[0]), stringOf(args[1])
	if cost := searchCost(pattern, text); cost > value.MaxStringBytes {
		return cost // Even measuring would cost too much.
	}
	cost, matches, groups := measureSearchForAll(pattern, text)
	return cost + times(matches, (groups+1)*bytesPerMatch)
}

func regexReplaceCost(args []cty.Value) int {
	text := stringOf(args[0])
	pattern := stringOf(args[1])
	replacement := stringOf(args[2])
	if cost := searchCost(pattern, text); cost > value.MaxStringBytes {
		return cost // Even measuring would cost too much.
	}
	cost, matches, _ := measureSearchForAll(pattern, text)
	// Each reference to a group, as in $1, may copy the whole text. One copy is no larger than the argument.
	furtherCopies := max(0, strings.Count(replacement, "$")-1)
	return cost + times(matches, len(replacement)+bytesPerMatch) + times(furtherCopies, len(text))
}

// searchCost bounds one search, which takes at most a step per instruction and byte.
func searchCost(pattern, text string) int {
	if len(pattern) > maxPatternBytes {
		return tooCostly
	}
	return times(measure(pattern).size, len(text)+searchOverheadBytes) / instructionsPerByte
}

// measuredPattern is zero for an invalid pattern, whose call fails before it searches.
type measuredPattern struct {
	// size counts its instructions.
	size int
	// compile gives the expression for the first search of a text, and the one for each later search, which may be nil.
	compile func() (first, later *regexp.Regexp)
}

// measuredPatterns serves all calls, since a loop uses one pattern in every turn.
var measuredPatterns = cache.NewFading[string, measuredPattern](1 << 20)

func measure(pattern string) measuredPattern {
	return measuredPatterns.Get(pattern, func() (measuredPattern, int) {
		const bytesPerInstruction = 200
		parsed, err := syntax.Parse(pattern, syntax.Perl)
		if err != nil {
			return measuredPattern{}, len(pattern)
		}
		compile := sync.OnceValues(func() (first, later *regexp.Regexp) {
			// A later search starts one character early, so that ^ and \b see what comes before.
			later, _ = regexp.Compile(`\A(?s:.+?)(?:` + parsed.String() + `)`) // It may now be too large.
			return regexp.MustCompile(pattern), later
		})
		size := instructions(parsed)
		return measuredPattern{size: size, compile: compile}, len(pattern) + times(size, bytesPerInstruction)
	})
}

// instructions estimates the size of a compiled expression, in which a repetition such as x{100} is written out.
func instructions(re *syntax.Regexp) int {
	total := 1 + len(re.Rune)/2 // A class has two runes for each of its ranges.
	for _, sub := range re.Sub {
		total += instructions(sub)
	}
	return times(total, max(1, re.Min, re.Max))
}

// measureSearchForAll measures a search for all matches. Each may look far ahead before it settles, which makes
// the whole quadratic, so this counts the bytes that are really read, and stops at the limits.
func measureSearchForAll(pattern, text string) (cost, matches, groups int) {
	measured := measure(pattern)
	if measured.compile == nil {
		return 0, 0, 0
	}
	first, later := measured.compile()
	if later == nil {
		return tooCostly, 0, 0
	}
	var reader strings.Reader
	search := first
	from := 0
	for cost <= value.MaxStringBytes && matches <= value.MaxValueSize {
		reader.Reset(text[from:])
		match := search.FindReaderIndex(&reader)
		bytesRead := len(text) - from - reader.Len()
		cost += times(measured.size, bytesRead) / instructionsPerByte
		if match == nil {
			break
		}
		matches++

		end := from + match[1]
		_, lastWidth := utf8.DecodeLastRuneInString(text[:end])
		if lastCharacter := end - lastWidth; lastCharacter > from {
			from = lastCharacter
		} else if search == later {
			// The match is empty, and would be found again from the same place.
			_, width := utf8.DecodeRuneInString(text[from:])
			from += width
		}
		search = later
	}
	return cost, matches, first.NumSubexp()
}
