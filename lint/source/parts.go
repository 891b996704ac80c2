package source

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfk8slint/tfk8slint/lint/garbage"
)

// part is a run of whole top-level blocks and arguments.
type part struct {
	start hcl.Pos
	text  []byte
}

const (
	// partBytes is the least size of a part. The lexer keeps all its tokens in one growing list,
	// whose copies cost least for about so much text.
	partBytes = 1 << 10
	// bytesPerHelper is how much text a file must have for each further thread that parses it.
	bytesPerHelper = 64 << 10
)

// partsOf cuts a file at some of the ends of its blocks.
func partsOf(text []byte, ends []int) []part {
	var parts []part
	start := hcl.InitialPos
	for _, end := range ends {
		if end-start.Byte < partBytes || end >= len(text) {
			continue
		}
		if text[end] >= utf8.RuneSelf {
			continue // The lexer would pass over a byte order mark at the start of a part.
		}
		lines := text[start.Byte:end]
		parts = append(parts, part{start: start, text: lines})
		start = afterLines(start, lines)
	}
	return append(parts, part{start: start, text: text[start.Byte:]})
}

// parse gives nil for a part that has a mistake.
func (p part) parse(path string) *hclsyntax.Body {
	// This may be a goroutine of its own. The parse of the whole file panics again, where that is reported.
	defer func() { _ = recover() }()
	parsed, diagnostics := hclsyntax.ParseConfig(p.text, path, p.start)
	if diagnostics.HasErrors() {
		return nil
	}
	return parsed.Body.(*hclsyntax.Body)
}

// parseNative gives what hcl does for the whole text, sooner and with less memory.
func parseNative(text []byte, path string, scanned layout) (*hclsyntax.Body, hcl.Diagnostics) {
	garbage.AwaitCollection()
	parts := partsOf(withoutProse(text, scanned.prose), scanned.ends)
	savesWork := len(parts) > 1 || len(scanned.prose) > 0
	if savesWork {
		if body := join(parseParts(parts, path, len(text)/bytesPerHelper)); body != nil {
			restoreStrings(text, body, scanned.prose)
			return body, nil
		}
	}
	parsed, diagnostics := hclsyntax.ParseConfig(text, path, hcl.InitialPos)
	return parsed.Body.(*hclsyntax.Body), diagnostics
}

// parseParts returns the body of each part, or nil for a part that cannot be parsed on its own.
func parseParts(parts []part, path string, maxHelpers int) []*hclsyntax.Body {
	bodies := make([]*hclsyntax.Body, len(parts))
	var taken atomic.Int64
	work := func() {
		for {
			i := int(taken.Add(1)) - 1
			if i >= len(parts) {
				return
			}
			garbage.AwaitCollection()
			bodies[i] = parts[i].parse(path)
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0)-1, maxHelpers) {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	return bodies
}

// join gives nil if a part has a mistake, or if two set the same argument. A parse of the whole then reports that.
func join(bodies []*hclsyntax.Body) *hclsyntax.Body {
	if slices.Contains(bodies, nil) {
		return nil
	}
	whole := bodies[0]
	for _, body := range bodies[1:] {
		for name, attribute := range body.Attributes {
			if whole.Attributes[name] != nil {
				return nil
			}
			whole.Attributes[name] = attribute
		}
		whole.Blocks = append(whole.Blocks, body.Blocks...)
	}
	last := bodies[len(bodies)-1]
	whole.SrcRange.End = last.SrcRange.End
	whole.EndRange = last.EndRange
	return whole
}

// Sections returns the text of a file in runs of whole blocks, each of which Parse can read.
func Sections(text []byte) (sections [][]byte) {
	for _, p := range partsOf(text, layoutOf(text).ends) {
		sections = append(sections, p.text)
	}
	return sections
}
