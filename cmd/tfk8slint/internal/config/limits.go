package config

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

const (
	maxSize    = 256 << 10
	maxNesting = 16
	// maxLiteral bounds a string or number, which the parser reads in quadratic time.
	maxLiteral = 1024
)

// checkTokens refuses, before parsing, whatever could make the parser recurse deeply or run long.
// A stack overflow there cannot be recovered from. Settings are plain values, so no operator,
// call or template needs to get through.
func (d *decoder) checkTokens() {
	tokens, _ := hclsyntax.LexConfig(d.source, d.name, hcl.InitialPos) // The parser reports the same errors.
	closers := map[hclsyntax.TokenType]hclsyntax.TokenType{
		hclsyntax.TokenOBrace: hclsyntax.TokenCBrace,
		hclsyntax.TokenOBrack: hclsyntax.TokenCBrack,
	}
	var open []hclsyntax.TokenType
	literal := 0
	for _, token := range tokens {
		if token.Type != hclsyntax.TokenQuotedLit {
			literal = 0
		}
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack:
			open = append(open, closers[token.Type])
			if len(open) > maxNesting {
				d.fail(token.Range, "the configuration is nested deeper than the limit of %d", maxNesting)
			}
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack:
			if last := len(open) - 1; last >= 0 && open[last] == token.Type {
				open = open[:last]
			}
		case hclsyntax.TokenQuotedLit, hclsyntax.TokenNumberLit:
			literal += len(token.Bytes)
			if literal > maxLiteral {
				d.fail(token.Range, "this value is longer than the limit of %d bytes", maxLiteral)
			}
		case hclsyntax.TokenIdent, hclsyntax.TokenEqual, hclsyntax.TokenComma, hclsyntax.TokenOQuote, hclsyntax.TokenCQuote,
			hclsyntax.TokenComment, hclsyntax.TokenNewline, hclsyntax.TokenEOF:
		case hclsyntax.TokenQuotedNewline:
			d.fail(token.Range, "this string has no closing quote")
		default:
			d.fail(token.Range, `unexpected %q: a setting is name = value, where the value is a "string", a number, true, false or a [list]`, token.Bytes[:min(len(token.Bytes), 16)])
		}
		if len(d.mistakes) > 0 {
			return
		}
	}
}
