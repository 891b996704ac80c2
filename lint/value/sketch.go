package value

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfk8slint/tfk8slint/lint/source"
)

// A sketch is text with a placeholder for each hole, which is a part that is unknown.
// A placeholder is a plain word, so that it survives string functions, YAML and JSON. It spells its hole's
// identity in 16 hexadecimal digits, so that two sketches are equal when their texts are certain to be.
const (
	holeStart    = "zqhole"
	holeLength   = len(holeStart) + 16
	holeAlphabet = "zqhol0123456789abcdef"
)

// Sketch returns a value as text, with a placeholder for each part that is unknown.
func (o *Ops) Sketch(v Value) string {
	if spelt, known := v.Text(); known {
		return spelt
	}
	v = o.ForgetSides(v)
	if v.hasSketch() {
		return v.n.unknown.Sketch
	}
	o.holes[v.Identity()] = v
	return Hole(v.Identity())
}

// Hole returns the word that stands for an unknown in a sketch.
func Hole(identity uint64) string { return fmt.Sprintf("%s%016x", holeStart, identity) }

func (v Value) hasSketch() bool { return v.Is(Unknown) && v.n.unknown.Sketch != "" }

// Pieces splits a string into its known runs and unknown parts, in order.
func (o *Ops) Pieces(v Value) []Value { return o.splitSketch(o.Sketch(v)) }

// splitSketch splits a sketch into known text and holes.
func (o *Ops) splitSketch(sketch string) []Value {
	var pieces []Value
	for {
		before, hole, after, found := o.cutAtHole(sketch)
		if before != "" {
			pieces = append(pieces, OfText(before))
		}
		if !found {
			return pieces
		}
		pieces = append(pieces, hole)
		sketch = after
	}
}

// cutAtHole is strings.Cut at the first placeholder of a sketch.
func (o *Ops) cutAtHole(sketch string) (before string, hole Value, after string, found bool) {
	from := 0
	for {
		offset := strings.Index(sketch[from:], holeStart)
		start := from + offset
		end := start + holeLength
		if offset < 0 || end > len(sketch) {
			return sketch, Value{}, "", false
		}
		identity, _ := strconv.ParseUint(sketch[start+len(holeStart):end], 16, 64)
		if hole, isOurs := o.holes[identity]; isOurs {
			return sketch[:start], hole, sketch[end:], true
		}
		from = start + 1 // The text only looks like a placeholder.
	}
}

// unsketch is the inverse of Sketch.
func (o *Ops) unsketch(sketch string) Value {
	if !HasHole(sketch) {
		return OfText(sketch)
	}
	pieces := o.splitSketch(sketch)
	if len(pieces) == 1 {
		return pieces[0]
	}
	return o.Concatenate(pieces, nil)
}

// WithSketch gives an unknown its partly known text.
func (v Value) WithSketch(sketch string) Value {
	return v.amend(func(n *node) {
		n.unknown.Sketch = sketch
		n.unknown.Primitive = cty.String
		n.size = sizeOfText(sketch)
	})
}

// Unsketched turns a piece that was cut from a sketch back into a value, with the piece's lines.
func (o *Ops) Unsketched(piece Value) Value {
	v := o.unsketch(piece.n.text)
	isLoneHole := !v.Is(String) && len(piece.n.text) <= holeLength
	if isLoneHole {
		return v
	}
	return v.withLines(piece.n.lines)
}

// IsPartlyKnown is true for a sketch that has both holes and known text.
func IsPartlyKnown(sketch string) bool {
	return len(sketch) > holeLength && HasHole(sketch)
}

// MayMatchHole is true for text that could be found inside a placeholder.
func MayMatchHole(text string) bool { return strings.Trim(text, holeAlphabet) == "" }

// HasHole is true for text that a sketch with unknown parts has been written into.
func HasHole(text string) bool { return strings.Contains(text, holeStart) }

// HasHoleIn reports whether a file has been generated from a value that is not all known.
func HasHoleIn(file *source.File) bool { return bytes.Contains(file.Bytes, []byte(holeStart)) }

// IsOneHole reports whether nothing is known of a generated file.
func IsOneHole(text []byte) bool {
	return len(text) == holeLength && bytes.HasPrefix(text, []byte(holeStart))
}

// FillHoles gives a literal of a generated file the unknown parts that its generator left holes for.
func (o *Ops) FillHoles(literal Value) Value {
	if len(o.holes) == 0 || !literal.Is(String) || !HasHole(literal.Str()) {
		return literal
	}
	return o.Unsketched(literal).WrittenAt(literal.written)
}
