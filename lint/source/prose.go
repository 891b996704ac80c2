package source

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// prose is a comment, or a long string of plain text that ends its line. hcl splits
// such text into graphemes to count its columns, which is slow, and passes over spaces at no cost.
type prose struct {
	start, end int
	isString   bool
}

// longStringBytes is the length from which a string is worth putting back after the parse.
const longStringBytes = 32

// noteComment notes the comment that has just been read.
func (s *prescan) noteComment(start int) {
	if s.found != nil {
		s.found.prose = append(s.found.prose, prose{start: start, end: s.at})
	}
}

// noteString notes the string that has just been read, with its quotes, if it is prose.
func (s *prescan) noteString(start int) {
	if s.found == nil || s.at-start < longStringBytes {
		return
	}
	isWholeValue := bytes.HasSuffix(s.text[:start], []byte(" = ")) && s.atLineEnd()
	// Any other string may start a larger expression, or be a label or an index, which restoreStrings cannot mend.
	endsElement := s.next(",\n") || s.next(",\r\n")
	if (isWholeValue || endsElement) && isPlainText(s.text[start:s.at]) {
		s.found.prose = append(s.found.prose, prose{start: start, end: s.at, isString: true})
	}
}

// isPlainText is true if each byte stands for itself, and takes one column.
func isPlainText(text []byte) bool {
	for _, b := range text {
		isPrintableASCII := ' ' <= b && b <= '~'
		isSpecial := b == '\\' || b == '$' || b == '%'
		if !isPrintableASCII || isSpecial {
			return false
		}
	}
	return true
}

// withoutProse puts spaces in place of the prose. A string leaves an empty one at its end, so that
// every other range stays.
func withoutProse(text []byte, all []prose) []byte {
	if len(all) == 0 {
		return text
	}
	masked := bytes.Clone(text)
	for _, p := range all {
		blank(masked[p.start:p.end])
		if p.isString {
			copy(masked[p.end-len(`""`):], `""`)
		}
	}
	return masked
}

// blank overwrites text with spaces, and keeps its line ends.
func blank(text []byte) {
	for at := range text {
		if text[at] != '\n' {
			text[at] = ' '
		}
	}
}

// restoreStrings gives the strings that withoutProse emptied their real contents and places.
func restoreStrings(text []byte, body *hclsyntax.Body, all []prose) {
	emptied := slices.DeleteFunc(slices.Clone(all), func(p prose) bool { return !p.isString })
	if len(emptied) > 0 {
		restorer{text: text, emptied: emptied}.body(body)
	}
}

// restorer has the emptied strings of a text, in order.
type restorer struct {
	text    []byte
	emptied []prose
}

// firstIn returns the first of the strings that ends in a range.
func (r restorer) firstIn(at hcl.Range) (first prose, exists bool) {
	byEnd := func(p prose, offset int) int { return p.end - offset }
	i, _ := slices.BinarySearchFunc(r.emptied, at.Start.Byte+1, byEnd)
	if i == len(r.emptied) || r.emptied[i].end > at.End.Byte {
		return prose{}, false
	}
	return r.emptied[i], true
}

// body walks only the arguments that have such a string, since most have none.
func (r restorer) body(body *hclsyntax.Body) {
	for _, block := range body.Blocks {
		r.body(block.Body)
	}
	for _, attribute := range body.Attributes {
		if _, hasAny := r.firstIn(attribute.SrcRange); hasAny {
			_ = hclsyntax.VisitAll(attribute.Expr, r.node)
		}
	}
}

func (r restorer) node(node hclsyntax.Node) hcl.Diagnostics {
	template, isTemplate := node.(*hclsyntax.TemplateExpr)
	if !isTemplate {
		return nil
	}
	whole := &template.SrcRange
	if p, hasAny := r.firstIn(*whole); hasAny && p.end == whole.End.Byte {
		whole.Start = shifted(whole.Start, p.start-whole.Start.Byte)
		inner := hcl.Range{Filename: whole.Filename, Start: shifted(whole.Start, 1), End: shifted(whole.End, -1)}
		template.Parts = []hclsyntax.Expression{textLiteral(inner.SliceBytes(r.text), inner)}
	}
	return nil
}
