package view

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfk8slint/tfk8slint/lint/internal/eval"
)

// Body is the contents of one block, with dynamic blocks expanded. An object that stands where
// a block could, as in JSON or in helm 3's kubernetes = { ... }, reads the same. A nil Body is empty.
type Body eval.Body

func (b *Body) inner() *eval.Body { return (*eval.Body)(b) }

// Blocks returns the nested blocks of a type, in order.
func (b *Body) Blocks(blockType string) []*Body {
	return convert(b.inner().Blocks(blockType), func(nested *eval.Body) *Body { return (*Body)(nested) })
}

// Attr returns an argument, or the zero Value when it is not set.
func (b *Body) Attr(name string) Value { return Value(b.inner().Attr(name)) }

// Block returns the first nested block of a type, or nil.
func (b *Body) Block(blockType string) *Body { return (*Body)(b.inner().Block(blockType)) }

// Names returns the arguments and the types of nested blocks that are written, in name order.
func (b *Body) Names() []string { return b.inner().Names() }

// Open reports whether the body may hold more than Names lists.
func (b *Body) Open() bool { return b.inner().Open() }

// Undecided reports whether the block is there only if something unknown to us says so.
func (b *Body) Undecided() bool { return b.inner().Undecided() }

// Syntax returns the block as it is written, which may be a dynamic block, or nil for an object.
// The caller must not change it.
func (b *Body) Syntax() *hclsyntax.Block { return b.inner().Syntax() }

// Source returns the object that the body is made of, or the element that a dynamic block made it from.
func (b *Body) Source() Value { return Value(b.inner().Source()) }

// Range returns the block's header, or the object's expression.
func (b *Body) Range() hcl.Range { return b.inner().Range() }

// NameRange returns where an argument, key or nested block is named, or else the body's own range.
func (b *Body) NameRange(name string) hcl.Range { return b.inner().NameRange(name) }

// Origins returns where anything in the block's arguments is unknown from.
func (b *Body) Origins() []Origin { return Origins(b.inner().Origins()) }
